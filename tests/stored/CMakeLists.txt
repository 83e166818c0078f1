scree_tests(stored SOURCES cells_test.cpp sampled_test.cpp LINK scree::world)
