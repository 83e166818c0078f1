find_package(benchmark CONFIG REQUIRED)

add_executable(scree_bench demolition_bench.cpp drive_bench.cpp field_bench.cpp main.cpp repair_bench.cpp stress_bench.cpp
                           voxel_bench.cpp wheel_bench.cpp)
target_link_libraries(scree_bench PRIVATE scree::scene scree_reference benchmark::benchmark)
scree_compile_options(scree_bench)

# voro++ has no CMake package.
find_library(VORO_LIBRARY voro++ REQUIRED)
find_path(VORO_INCLUDE_DIR voro++/cell.hh REQUIRED)
target_sources(scree_bench PRIVATE convex_bench.cpp)
target_include_directories(scree_bench SYSTEM PRIVATE ${VORO_INCLUDE_DIR})
target_link_libraries(scree_bench PRIVATE scree::convex ${VORO_LIBRARY})

target_sources(scree_bench PRIVATE csg_bench.cpp)
target_link_libraries(scree_bench PRIVATE scree::csg)
