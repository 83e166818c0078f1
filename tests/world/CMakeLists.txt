scree_tests(world
    SOURCES allocation_test.cpp earthworks_test.cpp rays_test.cpp solids_test.cpp world_test.cpp
    LINK scree::world)
