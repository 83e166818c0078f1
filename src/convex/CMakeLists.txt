scree_layer(convex USES solid
    PUBLIC_HEADERS convex.h
    SOURCES building.cpp closed_surface.cpp complex.cpp complex_cuts.cpp complex_merges.cpp convex.cpp
            convex_matter.cpp cutters.cpp decomposition.cpp distances.cpp exact.cpp knife.cpp lump_tree.cpp
            lump_tree_storage.cpp patterns.cpp planes.cpp polygon.cpp polytope.cpp shatter.cpp skins.cpp
            snapper.cpp stored_cells.cpp stored_matter.cpp)
scree_use_highway(scree_convex)
