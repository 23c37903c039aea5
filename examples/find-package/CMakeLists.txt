cmake_minimum_required(VERSION 3.20)
project(find-package-example LANGUAGES CXX)

find_package(ecbench REQUIRED)
add_executable(multiply multiply.cpp)
target_link_libraries(multiply PRIVATE ecbench::core)

# Present if the component `tuned` was installed too.
if(TARGET ecbench::tuned)
  add_executable(verify-file ../verify-file/main.cpp)
  target_link_libraries(verify-file PRIVATE ecbench::tuned)
endif()
