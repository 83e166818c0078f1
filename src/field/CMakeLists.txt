scree_layer(field USES solid)
