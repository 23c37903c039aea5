# The standard curves come from the kernel's curve files.
if(TARGET ecbench-experiments)
  ecbench_test_program(core-tests ecbench-experiments)
endif()
