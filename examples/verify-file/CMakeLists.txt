add_executable(verify-file EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(verify-file PRIVATE ecbench-tuned)
