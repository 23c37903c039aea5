ecbench_test_program(test-tuned ecbench-tuned)
if(EXISTS ${PROJECT_SOURCE_DIR}/core/tuned/lanes/CMakeLists.txt)
  target_compile_definitions(test-tuned PRIVATE ECBENCH_HAS_LANES)
endif()
# Source options come after the target's -O0.
set_source_files_properties(fields.cpp PROPERTIES COMPILE_OPTIONS "${ECBENCH_TUNED_ASSEMBLY_FLAGS}")
