cmake_minimum_required(VERSION 3.25)

find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    unset(CMAKE_CXX_COMPILER_LAUNCHER CACHE)
endif()

project(Tilewright VERSION 0.1.0 DESCRIPTION "A tile-world engine" LANGUAGES CXX)

option(TILEWRIGHT_APPS "Build the command, and the player and editor where SDL2 and Qt 6 are found" ${PROJECT_IS_TOP_LEVEL})
option(TILEWRIGHT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TILEWRIGHT_BENCH "Build the benchmarks" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(src)
if(TILEWRIGHT_APPS)
    add_subdirectory(apps)
    add_subdirectory(examples)
endif()
if(TILEWRIGHT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(TILEWRIGHT_BENCH)
    add_subdirectory(bench)
endif()
