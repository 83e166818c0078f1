scree_tests(solid SOURCES structure_test.cpp LINK scree::solid)
