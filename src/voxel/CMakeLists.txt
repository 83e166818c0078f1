scree_layer(voxel USES solid)
