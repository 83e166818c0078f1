scree_layer(convex USES solid)
