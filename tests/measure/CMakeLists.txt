if(ECBENCH_KERNEL)
  ecbench_test_program(test-measure ecbench-experiments)
endif()
