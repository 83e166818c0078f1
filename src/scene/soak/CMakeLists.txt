target_sources(scree_scene PRIVATE audit.cpp random_driver.cpp random_editor.cpp soak.cpp)
