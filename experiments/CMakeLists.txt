find_package(yaml-cpp REQUIRED)
find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

# yaml-cpp's target has a namespace only from 0.8 on.
set(yaml_target yaml-cpp)
if(TARGET yaml-cpp::yaml-cpp)
  set(yaml_target yaml-cpp::yaml-cpp)
endif()

# The curve files become string literals, so that the kernel works away from the checkout.
file(GLOB curve_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/configs/curves/*.yaml)
set(curve_literals "")
foreach(name ${curve_files})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${name})
  file(READ ${PROJECT_SOURCE_DIR}/${name} text)
  string(APPEND curve_literals "{\"${name}\", R\"yaml(${text})yaml\"},\n")
endforeach()
file(CONFIGURE OUTPUT curve_files.inc CONTENT "@curve_literals@" @ONLY)

function(ecbench_kernel_part target type)
  add_library(${target} ${type} ${ARGN})
  ecbench_use_core_headers(${target})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${target} PUBLIC ${yaml_target} benchmark::benchmark nlohmann_json::nlohmann_json
                                         CLI11::CLI11 ${CMAKE_DL_LIBS})
  # Parsing the libraries' headers for each file would take most of the build.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ECBENCH_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

file(GLOB measuring CONFIGURE_DEPENDS engine/*.cpp measure/*.cpp model/*.cpp modules/*.cpp)
file(GLOB untimed CONFIGURE_DEPENDS catalogue/*.cpp catalogue/formulas/*.cpp check/*.cpp commands/*.cpp input/*.cpp
     modules/on_demand/*.cpp plan/*.cpp schedule/*.cpp spec/*.cpp)
# A link to catalogue/libraries.cpp, under the name that the manual of release 0.1.0 gives the list of peers.
list(FILTER measuring EXCLUDE REGEX "/engine/loader\\.cpp$")
list(FILTER untimed EXCLUDE REGEX "/main\\.cpp$")

ecbench_kernel_part(ecbench-untimed OBJECT ${untimed})
target_compile_options(ecbench-untimed PRIVATE $<IF:$<BOOL:${ECBENCH_SANITIZE}>,-O0,${ECBENCH_OPTIONS_untimed}>)

# A change to this part's object code, or to core's, has every study timed anew.
ecbench_kernel_part(ecbench-measuring OBJECT ${measuring})
if(ECBENCH_SANITIZE)
  # The arithmetic is elsewhere, and optimising this with the sanitizers' checks takes minutes.
  target_compile_options(ecbench-measuring PRIVATE -O0)
endif()

# All of the kernel but `main`. Its users link a tuned and a core after it, with or without their pieces.
include(build_facts.cmake)
ecbench_kernel_part(ecbench-experiments STATIC build.cpp embedded.cpp $<TARGET_OBJECTS:ecbench-measuring>
                    $<TARGET_OBJECTS:ecbench-untimed>)

# A kernel that has linked in the pieces of ARGN, out of `backends` and `tuned`.
function(ecbench_kernel target)
  set(tuned_library ecbench-tuned-lean)
  set(core_library ecbench-core-lean)
  foreach(part ${ARGN})
    if(NOT part MATCHES "^(backends|tuned)$" OR (part STREQUAL tuned AND NOT backends IN_LIST ARGN))
      message(FATAL_ERROR "ECBENCH_AHEAD is '${ARGN}'; it must be 'backends;tuned', 'backends' or empty")
    endif()
    set(core_library ecbench-core)
  endforeach()
  if("tuned" IN_LIST ARGN)
    set(tuned_library ecbench-tuned)
  endif()
  add_executable(${target} ${PROJECT_SOURCE_DIR}/experiments/commands/main.cpp)
  target_link_libraries(${target} PRIVATE ecbench-experiments ${tuned_library} ${core_library})
endfunction()

ecbench_kernel(ecbench-kernel ${ECBENCH_AHEAD})

# The name by which `ecbench-kernel modules` asks for tuned.
add_custom_target(ecbench-module-tuned)
add_dependencies(ecbench-module-tuned ecbench-kernel)

add_subdirectory(modules/peers)
