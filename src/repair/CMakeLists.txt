scree_layer(repair USES csg
    PUBLIC_HEADERS repair.h
    SOURCES
        box_tree.cpp
        crossings.cpp
        doubles.cpp
        edges.cpp
        flat_fill.cpp
        holes.cpp
        inspect.cpp
        outward.cpp
        repair.cpp
        seams.cpp
        shells.cpp
        surface.cpp
        thicken.cpp)
