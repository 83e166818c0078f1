target_sources(scree_jolt PRIVATE collider_lines.cpp contact_lines.cpp debug.cpp vehicle_lines.cpp)
