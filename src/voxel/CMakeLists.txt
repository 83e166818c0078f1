scree_layer(voxel USES solid PUBLIC_HEADERS voxel.h)
