scree_tests(scene
    SOURCES figure_test.cpp scene_test.cpp scenery_test.cpp soil_bin_test.cpp
    LINK scree::scene)
