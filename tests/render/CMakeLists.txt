scree_tests(render SOURCES
    cave_picture_test.cpp
    machine_looks_test.cpp
    models_test.cpp
    planet_picture_test.cpp
    renderer_test.cpp
    scenery_test.cpp
    screenshot_test.cpp
    solids_test.cpp
    spray_test.cpp
    LINK scree::render)
