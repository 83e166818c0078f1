scree_layer(convex USES solid
    PUBLIC_HEADERS convex.h
    SOURCES exact.cpp)
