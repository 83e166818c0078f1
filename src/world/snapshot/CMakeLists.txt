target_sources(scree_world PRIVATE stored_solid.cpp)
