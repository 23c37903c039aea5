find_library(GMP_LIBRARY gmp REQUIRED)
find_library(GMPXX_LIBRARY gmpxx REQUIRED)
find_library(NTL_LIBRARY ntl REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)

file(GLOB sources CONFIGURE_DEPENDS *.cpp field/*.cpp field/*/*.cpp curve/*.cpp scalar/*.cpp scalar/*/*.cpp
     scheme/*.cpp backend/*.cpp)
add_library(ecbench-core STATIC ${sources})
target_include_directories(ecbench-core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(ecbench-core PUBLIC ${NTL_LIBRARY} ${GMPXX_LIBRARY} ${GMP_LIBRARY} OpenSSL::Crypto)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/tuned/CMakeLists.txt)
  add_subdirectory(tuned)
endif()
