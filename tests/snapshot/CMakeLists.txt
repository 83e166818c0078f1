scree_tests(snapshot
    SOURCES resume_test.cpp scenarios.cpp snapshot_test.cpp
    LINK scree::world)
