scree_tests(world SOURCES allocation_test.cpp world_test.cpp LINK scree::world)
target_sources(world_tests PRIVATE earthworks_test.cpp)
