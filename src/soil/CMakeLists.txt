scree_layer(soil USES ground
    PUBLIC_HEADERS soil.h
    SOURCES bearing.cpp bekker_tire.cpp blade.cpp body_imprint.cpp contact_patch.cpp cut_furrow.cpp
            excavator.cpp heap_rings.cpp imprint.cpp input_checks.cpp press_samples.cpp quantized_shape.cpp
            shape_columns.cpp slump.cpp soil.cpp soil_table.cpp wheel_contact.cpp wheel_imprint.cpp)
scree_use_highway(scree_soil)
