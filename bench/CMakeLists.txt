find_package(benchmark CONFIG REQUIRED)

add_executable(scree_bench drive_bench.cpp main.cpp voxel_bench.cpp wheel_bench.cpp)
target_link_libraries(scree_bench PRIVATE scree::scene scree_reference benchmark::benchmark)
scree_compile_options(scree_bench)
