scree_layer(soil USES ground
    PUBLIC_HEADERS soil.h
    SOURCES bekker_tire.cpp contact_patch.cpp cut_furrow.cpp wheel_contact.cpp
            heap_rings.cpp imprint.cpp press_samples.cpp soil.cpp soil_table.cpp wheel_imprint.cpp)
target_sources(scree_soil PRIVATE bearing.cpp blade.cpp body_imprint.cpp excavator.cpp quantized_shape.cpp
                                  shape_columns.cpp slump.cpp)
scree_use_highway(scree_soil)
