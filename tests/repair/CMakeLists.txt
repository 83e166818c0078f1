scree_tests(repair SOURCES repair_test.cpp LINK scree::repair)
