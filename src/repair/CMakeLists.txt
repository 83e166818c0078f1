scree_layer(repair USES csg)
