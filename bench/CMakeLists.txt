find_package(benchmark CONFIG REQUIRED)
# voro++ has no CMake package.
find_library(VORO_LIBRARY voro++ REQUIRED)
find_path(VORO_INCLUDE_DIR voro++/cell.hh REQUIRED)

add_executable(scree_bench
    cave_bench.cpp
    convex_bench.cpp
    csg_bench.cpp
    demolition_bench.cpp
    drive_bench.cpp
    expedition_bench.cpp
    field_bench.cpp
    lidar_bench.cpp
    main.cpp
    methods_bench.cpp
    peer_bench.cpp
    planet_bench.cpp
    repair_bench.cpp
    replay_bench.cpp
    resume_bench.cpp
    save_bench.cpp
    snapshot_bench.cpp
    stored_solid_bench.cpp
    stream_bench.cpp
    stress_bench.cpp
    voxel_bench.cpp
    wheel_bench.cpp)
target_include_directories(scree_bench SYSTEM PRIVATE ${VORO_INCLUDE_DIR})
target_link_libraries(scree_bench PRIVATE scree::scene scree_reference benchmark::benchmark ${VORO_LIBRARY})
scree_compile_options(scree_bench)
