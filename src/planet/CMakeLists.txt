scree_layer(planet USES core
    PUBLIC_HEADERS planet.h
    SOURCES global_map.cpp landmarks.cpp patch_map.cpp patch_lod.cpp patch_mesh.cpp patches.cpp
        planet.cpp point_block.cpp relief.cpp roads.cpp)
scree_use_highway(scree_planet)
