find_package(GTest REQUIRED)
add_custom_target(ecbench-tests)

# For the Python tests that sweep every back end: it shares its pieces with the C++ tests.
if(ECBENCH_KERNEL AND NOT ECBENCH_SANITIZE)
  ecbench_kernel(ecbench-kernel-ahead backends tuned)
  set_target_properties(ecbench-kernel-ahead PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(ecbench-tests ecbench-kernel-ahead)
endif()

# One test program from every source file of the calling folder.
function(ecbench_test_program name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(${name} PRIVATE GTest::gtest_main ${ARGN})
  # Assertions expand to much code, and nothing here is timed.
  target_compile_options(${name} PRIVATE -O0)
  # So GoogleTest's headers are parsed once. A file with options of its own stays apart.
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${ECBENCH_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  add_dependencies(ecbench-tests ${name})
endfunction()

file(GLOB programs CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(program ${programs})
  cmake_path(GET program PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
