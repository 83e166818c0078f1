scree_layer(solid USES core
    PUBLIC_HEADERS solid.h
    SOURCES
        connectivity.cpp
        hits.cpp
        matter.cpp
        measures.cpp
        part_hulls.cpp
        rays.cpp
        shapes.cpp
        solid.cpp
        structure.cpp)
