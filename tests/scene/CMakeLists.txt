scree_tests(scene SOURCES soil_bin_test.cpp
            scene_test.cpp LINK scree::scene)
target_sources(scene_tests PRIVATE figure_test.cpp scenery_test.cpp)
