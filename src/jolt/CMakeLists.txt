scree_layer(jolt USES world SOURCES adapter.cpp)
