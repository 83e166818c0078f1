scree_layer(world USES soil PUBLIC_HEADERS world.h SOURCES world.cpp)
