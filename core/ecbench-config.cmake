include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ecbench-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ecbench-tuned.cmake OPTIONAL)
