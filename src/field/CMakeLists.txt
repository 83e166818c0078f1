scree_layer(field USES solid PUBLIC_HEADERS field.h)
