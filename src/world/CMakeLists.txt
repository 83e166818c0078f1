scree_layer(world USES soil PUBLIC_HEADERS world.h SOURCES stroke_runner.cpp world.cpp)
