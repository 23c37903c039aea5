ecbench_test_program(test-field ecbench-core)
