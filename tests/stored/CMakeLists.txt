scree_tests(stored SOURCES sampled_test.cpp LINK scree::world)
