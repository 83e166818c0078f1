scree_layer(solid USES core
    PUBLIC_HEADERS solid.h
    SOURCES
        matter.cpp
        measures.cpp
        shapes.cpp
        solid.cpp
        structure.cpp)
