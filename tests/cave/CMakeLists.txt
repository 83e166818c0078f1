scree_tests(cave SOURCES carving_test.cpp rim_test.cpp stored_test.cpp LINK scree::world)
