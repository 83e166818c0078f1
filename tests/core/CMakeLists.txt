scree_tests(core SOURCES core_test.cpp LINK scree::core)
