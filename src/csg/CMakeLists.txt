scree_layer(csg USES convex PUBLIC_HEADERS csg.h)
