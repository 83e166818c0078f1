find_package(nlohmann_json CONFIG REQUIRED)

scree_tests(debug_lines SOURCES debug_lines_test.cpp LINK scree::scene)
scree_tests(recording SOURCES command_test.cpp file_test.cpp replay_test.cpp
    LINK scree::scene nlohmann_json::nlohmann_json)
target_compile_definitions(recording_tests PRIVATE SCREE_PROGRAM="$<TARGET_FILE:scree>"
                                                   SCREE_TESTS_FOLDER="${PROJECT_SOURCE_DIR}/tests")
add_dependencies(recording_tests scree)
