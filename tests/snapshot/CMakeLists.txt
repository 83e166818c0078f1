add_library(scree_scenarios STATIC scenarios.cpp)
target_include_directories(scree_scenarios PUBLIC ..)
target_link_libraries(scree_scenarios PUBLIC scree::world)
scree_compile_options(scree_scenarios)

scree_tests(snapshot
    SOURCES bytes_test.cpp fixture_test.cpp resume_test.cpp snapshot_test.cpp
    LINK scree_scenarios)
target_compile_definitions(snapshot_tests PRIVATE SCREE_TESTS_FOLDER="${PROJECT_SOURCE_DIR}/tests")
