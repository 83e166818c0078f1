scree_layer(ground USES core PUBLIC_HEADERS ground.h SOURCES ground.cpp)
