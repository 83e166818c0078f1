target_sources(scree_world PRIVATE imprint_input.cpp input.cpp)
