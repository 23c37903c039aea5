if(ECBENCH_KERNEL)
  ecbench_test_program(test-peers ecbench-experiments)
  add_dependencies(test-peers ecbench-peers)
endif()
