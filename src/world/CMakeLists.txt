scree_layer(world USES soil solid PUBLIC_HEADERS world.h SOURCES earthworks.cpp stroke_runner.cpp world.cpp)
