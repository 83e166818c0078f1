find_package(fmt CONFIG REQUIRED)
find_package(tl-expected CONFIG REQUIRED)

scree_layer(core
    PUBLIC_HEADERS body.h edit.h events.h executor.h graph.h image.h material.h math.h mesh.h result.h
                   shape.h vehicle.h wheel.h
    SOURCES field_checker.cpp graph.cpp hull.cpp material.cpp noise.cpp trig.cpp vehicle.cpp)
target_link_libraries(scree_core PUBLIC tl::expected fmt::fmt)
