scree_tests(scene SOURCES soil_bin_test.cpp
            scene_test.cpp LINK scree::scene)
