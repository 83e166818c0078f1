target_sources(scree_scene PRIVATE scene_record.cpp scene_snapshot.cpp solids_memory.cpp)
