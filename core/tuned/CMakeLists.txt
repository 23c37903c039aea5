set(dispatch derive.cpp open.cpp pieces.cpp steps.cpp)

# Without the pieces of core/piece.hpp. Its users link a core too.
add_library(ecbench-tuned-lean STATIC EXCLUDE_FROM_ALL ${dispatch})
ecbench_use_core_headers(ecbench-tuned-lean)
target_compile_definitions(ecbench-tuned-lean PRIVATE ECBENCH_ON_DEMAND)
set_target_properties(ecbench-tuned-lean PROPERTIES UNITY_BUILD ${ECBENCH_UNITY})

add_library(ecbench-tuned STATIC EXCLUDE_FROM_ALL ${dispatch} inverse.cpp lanes/engine.cpp schemes/signers.cpp
            sums/sums.cpp)
target_link_libraries(ecbench-tuned PUBLIC ecbench-core)

file(READ tuned.hpp header)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS tuned.hpp)
string(REGEX MATCH "std::string_view, ([0-9]+)> curve_names" header "${header}")
math(EXPR last_curve "${CMAKE_MATCH_1} - 1")

function(ecbench_single_instances chains flags)
  foreach(curve RANGE ${last_curve})
    set(source ${CMAKE_CURRENT_BINARY_DIR}/single/${curve}-${chains}.cpp)
    configure_file(single/instance.cpp.in ${source} @ONLY)
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "${flags}")
    target_sources(ecbench-tuned PRIVATE ${source})
  endforeach()
endfunction()

ecbench_single_instances(Portable "${ECBENCH_OPTIONS_portable}")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  ecbench_single_instances(Adx "${ECBENCH_OPTIONS_adx}")
endif()

add_subdirectory(lanes)
