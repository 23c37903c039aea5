# The flags for each lane type, as a target to link; tests and experiments that hold lane code use them too.
# Lane code passes vectors only to itself, so gcc's notes on their calling convention do not apply.
add_library(ecbench-lanes-model INTERFACE)
target_compile_options(ecbench-lanes-model INTERFACE -Wno-psabi)
set(lane_types model)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND lane_types avx2 ifma)
  add_library(ecbench-lanes-avx2 INTERFACE)
  target_compile_options(ecbench-lanes-avx2 INTERFACE -mavx2 -DECBENCH_LANES_AVX2)
  add_library(ecbench-lanes-ifma INTERFACE)
  target_compile_options(ecbench-lanes-ifma INTERFACE -mavx512ifma -mavx512dq -mavx512vl -mavx512bw
                                                      -DECBENCH_LANES_IFMA)
endif()
set(ECBENCH_LANE_TYPES ${lane_types} CACHE INTERNAL "")

# Adds `source` to `target` once for each lane type, as the object library `target`-`type`.
# It is optimised in every build type: an inline function of the standard library that stayed a function could
# be chosen by the linker for callers on CPUs without the instruction set.
function(ecbench_lane_source target source)
  foreach(type ${ECBENCH_LANE_TYPES})
    add_library(${target}-${type} OBJECT EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${target}-${type} PRIVATE ecbench-core ecbench-lanes-${type})
    target_compile_options(${target}-${type} PRIVATE $<IF:$<BOOL:${ECBENCH_SANITIZE}>,-O1,-O2>)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}-${type}>)
  endforeach()
endfunction()

target_sources(ecbench-tuned PRIVATE open.cpp)
ecbench_lane_source(ecbench-tuned instance.cpp)
