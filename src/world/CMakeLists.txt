scree_layer(world USES soil PUBLIC_HEADERS world.h SOURCES earthworks.cpp stroke_runner.cpp world.cpp)
