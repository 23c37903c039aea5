# The linker keeps one copy of a function that several objects define. If that were the copy in a SIMD object, it
# would crash its other callers on an older CPU. So each function that OBJECT exports must name its lane type.
execute_process(COMMAND ${NM} --defined-only ${OBJECT} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(TOLOWER "${symbols}" lowered)
if(NOT lowered MATCHES "4${TYPE}")
  message(FATAL_ERROR "${OBJECT} holds no ${TYPE} code")
endif()
if(symbols MATCHES "_GLOBAL__sub_I")
  message(SEND_ERROR "${OBJECT} has a static initialiser, which would run on every CPU")
endif()

string(REGEX MATCHALL " [TW] [^\n]+" functions "${symbols}")
foreach(function ${functions})
  string(TOLOWER "${function}" lowered)
  # clang's stub only calls std::terminate.
  if(NOT lowered MATCHES "4${TYPE}|__clang_call_terminate")
    message(SEND_ERROR "compiled for ${TYPE}, but open to other callers:${function}")
  endif()
endforeach()
