scree_layer(scene USES io jolt SOURCES scene.cpp)
