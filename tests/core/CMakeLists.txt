scree_tests(core SOURCES archive_test.cpp core_test.cpp LINK scree::core)
