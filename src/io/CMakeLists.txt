scree_layer(io USES world repair
    PUBLIC_HEADERS descriptions.h height_map.h mesh_file.h save_file.h vox_file.h
    SOURCES assets.cpp files.cpp temporary_file.cpp)
add_subdirectory(maps)
add_subdirectory(meshes)
add_subdirectory(vox)
add_subdirectory(descriptions)
add_subdirectory(saves)
