scree_tests(csg SOURCES boolean_test.cpp csg_solid_test.cpp LINK scree::csg)
target_include_directories(csg_tests PRIVATE ${PROJECT_SOURCE_DIR}/bench)
