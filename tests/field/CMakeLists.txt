scree_tests(field SOURCES field_test.cpp polygonize_test.cpp radial_test.cpp solid_test.cpp LINK scree::field)
target_include_directories(field_tests PRIVATE ${PROJECT_SOURCE_DIR}/bench)
