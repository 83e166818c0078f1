scree_layer(world USES cave convex csg field planet soil voxel
    PUBLIC_HEADERS debug.h snapshot.h stream.h world.h
    SOURCES anchoring.cpp collapse.cpp earthworks.cpp globe.cpp globe_cache.cpp globe_rays.cpp hit_queue.cpp
            loading.cpp solid_step.cpp solid_table.cpp solid_tree.cpp solid_world.cpp stroke_runner.cpp
            tract.cpp world.cpp world_inputs.cpp world_rays.cpp)
add_subdirectory(debug)
add_subdirectory(snapshot)
add_subdirectory(stream)
