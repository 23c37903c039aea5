# The curves come from the kernel's curve files, and it compiles the pieces of those that are not listed.
if(ECBENCH_KERNEL)
  add_library(tuned-specimens STATIC EXCLUDE_FROM_ALL specimens/specimens.cpp)
  target_link_libraries(tuned-specimens PUBLIC ecbench-experiments ecbench-tuned)
  target_compile_definitions(tuned-specimens PRIVATE AWKWARD_CURVES="${CMAKE_CURRENT_SOURCE_DIR}/specimens/awkward.yaml")
  target_compile_options(tuned-specimens PRIVATE -O0)
  ecbench_test_program(test-tuned tuned-specimens)
  # Source options come after the target's -O0.
  set_source_files_properties(fields.cpp PROPERTIES COMPILE_OPTIONS "${ECBENCH_OPTIONS_adx};-O2")
endif()
