scree_tests(scene SOURCES scene_test.cpp LINK scree::scene)
