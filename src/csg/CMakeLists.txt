scree_layer(csg USES convex)
