add_library(ecbench-tuned STATIC EXCLUDE_FROM_ALL inverse.cpp recognise.cpp)
target_link_libraries(ecbench-tuned PUBLIC ecbench-core)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/lanes/CMakeLists.txt)
  add_subdirectory(lanes)
endif()
