if(NOT TARGET ecbench-experiments)
  return()
endif()
ecbench_test_program(test-measure ecbench-experiments)
