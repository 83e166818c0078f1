find_package(Threads REQUIRED)
scree_tests(planet SOURCES globe_test.cpp patch_lod_test.cpp planet_test.cpp LINK scree::world Threads::Threads)
