scree_tests(scene
    SOURCES demolition_test.cpp expedition_test.cpp figure_test.cpp gallery_test.cpp planet_test.cpp
            scene_test.cpp scenery_test.cpp soak_test.cpp soil_bin_test.cpp solids_test.cpp
    LINK scree::scene)
