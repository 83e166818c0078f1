target_sources(scree_jolt PRIVATE
    collider_lines.cpp contact_lines.cpp debug.cpp ground_lines.cpp vehicle_lines.cpp)
