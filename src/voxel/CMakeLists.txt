scree_layer(voxel USES solid
    PUBLIC_HEADERS voxel.h
    SOURCES
        bit_moments.cpp
        bits.cpp
        boxes.cpp
        build.cpp
        channel.cpp
        combine.cpp
        edits.cpp
        extract.cpp
        greedy.cpp
        grid.cpp
        lumps.cpp
        mesh_coat.cpp
        occlusion.cpp
        quad_mesh.cpp
        ray_cast.cpp
        remesh.cpp
        stencil.cpp
        storage.cpp
        surface.cpp
        voxel_list.cpp)
scree_use_highway(scree_voxel)
