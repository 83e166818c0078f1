cmake_minimum_required(VERSION 3.25)
project(scree VERSION 0.1.0 DESCRIPTION "Deformable worlds in real time" LANGUAGES CXX)

option(SCREE_TESTS "Build the tests, benchmarks and examples" ${PROJECT_IS_TOP_LEVEL})
option(SCREE_PRECOMPILE "Precompile other libraries' headers (GCC and Clang)" OFF)
option(SCREE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(SCREE_FUZZ "Build the fuzz targets with libFuzzer (Clang)" OFF)
set(SCREE_SANITIZE "" CACHE STRING "Sanitizers for GCC or Clang, such as address,undefined or thread")

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
include(cmake/layers.cmake)
include(cmake/sanitizers.cmake)

foreach(layer core ground solid soil planet convex field voxel cave csg repair world c io jolt scene)
    add_subdirectory(src/${layer})
endforeach()
add_subdirectory(apps/scree)

if(SCREE_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
    add_subdirectory(examples)
endif()

if(SCREE_PRECOMPILE)
    include(cmake/precompile.cmake)
endif()
