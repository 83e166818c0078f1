scree_layer(io USES world PUBLIC_HEADERS descriptions.h height_map.h SOURCES files.cpp)
add_subdirectory(maps)
add_subdirectory(descriptions)
