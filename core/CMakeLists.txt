file(GLOB_RECURSE common CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER common EXCLUDE REGEX "^tuned/")
if(NOT TARGET ecbench::cln)
  list(REMOVE_ITEM common backend/cln.cpp)
endif()
set(backends ${common})
set(field_support ${common})
list(FILTER backends INCLUDE REGEX "^backend/")
list(FILTER field_support INCLUDE REGEX "^field/.*/")
list(REMOVE_ITEM common ${backends} ${field_support})

add_library(ecbench-common OBJECT ${common})
ecbench_use_core_headers(ecbench-common)
target_precompile_headers(ecbench-common PRIVATE <algorithm> <gmpxx.h> <map> <memory> <optional> <span> <vector>
                          scalar/method.hpp)

# Without the pieces of core/piece.hpp.
add_library(ecbench-core-lean STATIC EXCLUDE_FROM_ALL ${backends} $<TARGET_OBJECTS:ecbench-common>)
ecbench_use_core_headers(ecbench-core-lean)
target_compile_definitions(ecbench-core-lean PRIVATE ECBENCH_ON_DEMAND)

# These share their headers' parse. None runs inside the clock, so they are optimised little too.
if(ECBENCH_UNITY)
  set_target_properties(ecbench-common ecbench-core-lean PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(counts.cpp piece.cpp curve/models.cpp curve/selection.cpp curve/validation.cpp
                              curve/endomorphism.cpp scalar/splitter.cpp
                              backend/catalogue.cpp backend/cln.cpp backend/gmp.cpp backend/gmp_mpn.cpp
                              backend/layout.cpp backend/ntl.cpp backend/own.cpp backend/plugin_field.cpp
                              PROPERTIES UNITY_GROUP untimed)
  file(GLOB sums scalar/sums/*.cpp)
  set_source_files_properties(${sums} curve/ladder.cpp curve/shared_additions.cpp PROPERTIES UNITY_GROUP sums)
  foreach(target ecbench-common ecbench-core-lean)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_untimed_cxx.cxx
                                PROPERTIES COMPILE_OPTIONS "${ECBENCH_OPTIONS_untimed}")
  endforeach()
  # These two groups share a parse as well. The second stands apart, since the peers link it.
  set_source_files_properties(field/square_roots.cpp scheme/bip340.cpp scheme/ed25519.cpp scheme/hash.cpp
                              scheme/signer.cpp scheme/xdh.cpp PROPERTIES UNITY_GROUP schemes)
  set_source_files_properties(scheme/reference.cpp scheme/schemes.cpp scheme/standard_curves.cpp
                              PROPERTIES UNITY_GROUP untimed_standards)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/ecbench-common.dir/Unity/unity_untimed_standards_cxx.cxx
                              PROPERTIES COMPILE_OPTIONS "${ECBENCH_OPTIONS_untimed}")
endif()

# With them.
add_library(ecbench-core STATIC ${backends} ${field_support} $<TARGET_OBJECTS:ecbench-common>)
ecbench_use_core_headers(ecbench-core)
add_library(ecbench::core ALIAS ecbench-core)
set_target_properties(ecbench-core PROPERTIES EXPORT_NAME core)
set_source_files_properties(field/montgomery/adx.cpp PROPERTIES COMPILE_OPTIONS "${ECBENCH_OPTIONS_montgomery-adx}")

# ARGN are the word sizes.
function(ecbench_own_pieces family backend)
  foreach(word ${ARGN})
    set(source ${CMAKE_CURRENT_BINARY_DIR}/own/${family}-${word}.cpp)
    configure_file(backend/own_factories.cpp.in ${source} @ONLY)
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "${ECBENCH_OPTIONS_${backend}-${word}}")
    target_sources(ecbench-core PRIVATE ${source})
  endforeach()
endfunction()

ecbench_own_pieces(Dcf dcf 32 64)
ecbench_own_pieces(Montgomery montgomery 32 64)
ecbench_own_pieces(Classical classical 32 64)
ecbench_own_pieces(Twin classical 32 64)
ecbench_own_pieces(DcfComba dcf-comba 32 64)
ecbench_own_pieces(Plugin montgomery 64)

add_subdirectory(tuned)
set_target_properties(ecbench-tuned PROPERTIES EXPORT_NAME tuned)

# The CMake package. A Python wheel has no use for it.
if(NOT SKBUILD)
  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ecbench)
  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(ecbench-config-version.cmake COMPATIBILITY AnyNewerVersion)
  if(NOT backends IN_LIST ECBENCH_AHEAD)
    # A build of the kernel alone has not made the library.
    install(CODE "execute_process(COMMAND [[${CMAKE_COMMAND}]] --build [[${PROJECT_BINARY_DIR}]] --target ecbench-core
                                  COMMAND_ERROR_IS_FATAL ANY)" COMPONENT core)
  endif()
  install(TARGETS ecbench-core EXPORT ecbench-targets COMPONENT core)
  install(EXPORT ecbench-targets NAMESPACE ecbench:: DESTINATION ${package_folder} COMPONENT core)
  install(FILES ecbench-config.cmake dependencies.cmake ${CMAKE_CURRENT_BINARY_DIR}/ecbench-config-version.cmake
          DESTINATION ${package_folder} COMPONENT core)
  install(DIRECTORY ./ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ecbench/core COMPONENT core
          FILES_MATCHING PATTERN *.hpp PATTERN *.h)
  install(FILES backend/ecbench_plugin.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ecbench COMPONENT core)
  # Only on request, as the default build leaves it out.
  install(TARGETS ecbench-tuned EXPORT ecbench-tuned ARCHIVE COMPONENT tuned EXCLUDE_FROM_ALL)
  install(EXPORT ecbench-tuned NAMESPACE ecbench:: DESTINATION ${package_folder} COMPONENT tuned EXCLUDE_FROM_ALL)
endif()
