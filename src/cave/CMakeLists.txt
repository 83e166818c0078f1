scree_layer(cave USES ground soil
    SOURCES block.cpp block_map.cpp brush.cpp carving.cpp cave_events.cpp cave_rays.cpp cave_state.cpp
            cave_world.cpp claims.cpp simplify.cpp tetrahedra.cpp wall_mesh.cpp walls.cpp)
