scree_tests(world
    SOURCES earthworks_test.cpp rays_test.cpp solids_test.cpp world_test.cpp
    LINK scree::world)

# It replaces operator new, as the sanitizers do.
if(NOT SCREE_SANITIZE)
    scree_tests(allocation SOURCES allocation_test.cpp LINK scree::world)
endif()
