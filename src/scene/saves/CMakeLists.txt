target_sources(scree_scene PRIVATE background_saver.cpp scene_save.cpp)
