scree_layer(cave USES field ground soil
    SOURCES caves.cpp)
