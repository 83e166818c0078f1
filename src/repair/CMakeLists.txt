scree_layer(repair USES csg PUBLIC_HEADERS repair.h)
