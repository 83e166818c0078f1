scree_layer(csg USES convex
    PUBLIC_HEADERS csg.h
    SOURCES
        arrangement.cpp
        body.cpp
        boolean.cpp
        box_tree.cpp
        brep.cpp
        cell_tree.cpp
        collapser.cpp
        crossing.cpp
        csg_building.cpp
        csg_matter.cpp
        csg_pieces.cpp
        csg_queries.cpp
        cutter.cpp
        drafter.cpp
        ear_clipper.cpp
        finisher.cpp
        geometry.cpp
        grid.cpp
        kernel.cpp
        line_sweep.cpp
        mesher.cpp
        seam.cpp
        soup.cpp
        stitcher.cpp
        wall.cpp)
