# The installed package reads this file too, since its headers and libraries need the same compiler.
set(tilewright_least_gcc 16)
if(MINGW)
    set(tilewright_least_gcc 15) # Cross-compilers lag behind.
endif()
if((CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS tilewright_least_gcc) OR
   (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22))
    message(FATAL_ERROR "Tilewright needs GCC ${tilewright_least_gcc} or Clang 22, but ${CMAKE_CXX_COMPILER} is version "
                        "${CMAKE_CXX_COMPILER_VERSION}. Name a newer one in CXX, and configure with --fresh.")
endif()
