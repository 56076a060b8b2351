cmake_minimum_required(VERSION 3.22)
project(HerdSim VERSION 1.0.0 LANGUAGES C)

option(HERD_TESTS "Build the unit tests and benchmarks" OFF)
option(HERD_WERROR "Treat warnings as errors" OFF)
set(HERD_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Library.cmake)

add_subdirectory(common)
add_subdirectory(terrain)
add_subdirectory(proto)
add_subdirectory(server/sim)

if(HERD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
