find_package(fmt CONFIG REQUIRED)
find_package(tl-expected CONFIG REQUIRED)
find_package(zstd CONFIG REQUIRED)

scree_layer(core
    PUBLIC_HEADERS body.h edit.h events.h executor.h graph.h image.h material.h math.h mesh.h result.h
                   shape.h vehicle.h wheel.h
    SOURCES archive.cpp compression.cpp field_checker.cpp graph.cpp hull.cpp material.cpp noise.cpp trig.cpp vehicle.cpp)
target_link_libraries(scree_core PUBLIC tl::expected fmt::fmt
                      PRIVATE $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
