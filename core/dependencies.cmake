# The libraries under core/, as imported targets: for this build, and again for users of the installed package.
option(ECBENCH_CLN "Build the cln back end if CLN is installed" ON)

function(ecbench_import name header)
  find_library(ECBENCH_${name}_LIBRARY ${name} ${ARGN})
  find_path(ECBENCH_${name}_HEADERS ${header} ${ARGN})
  if(ECBENCH_${name}_LIBRARY AND ECBENCH_${name}_HEADERS AND NOT TARGET ecbench::${name})
    add_library(ecbench::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(ecbench::${name} PROPERTIES IMPORTED_LOCATION ${ECBENCH_${name}_LIBRARY}
                                                      INTERFACE_INCLUDE_DIRECTORIES ${ECBENCH_${name}_HEADERS})
  endif()
endfunction()

ecbench_import(gmp gmp.h REQUIRED)
ecbench_import(gmpxx gmpxx.h REQUIRED)
ecbench_import(ntl NTL/ZZ_p.h REQUIRED)
if(ECBENCH_CLN)
  ecbench_import(cln cln/modinteger.h)
endif()
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
