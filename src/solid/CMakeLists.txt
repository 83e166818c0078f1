scree_layer(solid USES core
    PUBLIC_HEADERS solid.h
    SOURCES
        bit_lumps.cpp
        cell_limit.cpp
        connectivity.cpp
        hits.cpp
        matter.cpp
        measures.cpp
        mesh_scan.cpp
        part_hulls.cpp
        rays.cpp
        shapes.cpp
        solid.cpp
        spring_network.cpp
        stress.cpp
        stress_progress.cpp
        structure.cpp
        structure_storage.cpp)
