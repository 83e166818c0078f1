scree_tests(convex SOURCES building_test.cpp damage_test.cpp exact_test.cpp LINK scree::convex)
target_include_directories(convex_tests PRIVATE ${PROJECT_SOURCE_DIR}/bench)
