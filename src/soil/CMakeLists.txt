scree_layer(soil USES ground PUBLIC_HEADERS soil.h SOURCES soil.cpp)
