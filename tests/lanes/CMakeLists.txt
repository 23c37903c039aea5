add_subdirectory(${PROJECT_SOURCE_DIR}/examples/verify-file verify-file)

ecbench_test_program(test-lanes ecbench-tuned)
ecbench_lane_source(test-lanes probe/probe.cpp)
add_dependencies(test-lanes verify-file)
target_compile_definitions(test-lanes PRIVATE VERIFY_FILE="$<TARGET_FILE:verify-file>")

# The sanitizers stop small functions from being inlined, and their build is never shipped.
foreach(type ${ECBENCH_LANE_TYPES})
  if(NOT type STREQUAL model AND NOT ECBENCH_SANITIZE)
    add_test(NAME lanes-${type}-shares-no-code
             COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJECT=$<TARGET_OBJECTS:ecbench-tuned-${type}> -DTYPE=${type}
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/shared_code.cmake)
  endif()
endforeach()
