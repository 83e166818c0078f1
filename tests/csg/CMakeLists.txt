scree_tests(csg SOURCES boolean_test.cpp csg_solid_test.cpp sliver_test.cpp LINK scree::csg scree::repair)
target_include_directories(csg_tests PRIVATE ${PROJECT_SOURCE_DIR}/bench)
