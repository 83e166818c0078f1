scree_layer(soil USES ground
    PUBLIC_HEADERS soil.h
    SOURCES heap_rings.cpp imprint.cpp press_samples.cpp soil.cpp soil_table.cpp wheel_imprint.cpp)
scree_use_highway(scree_soil)
