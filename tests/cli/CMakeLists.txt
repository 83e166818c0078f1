find_package(nlohmann_json CONFIG REQUIRED)

scree_tests(cli SOURCES program_test.cpp report_test.cpp LINK scree::io scree_report nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE SCREE_PROGRAM="$<TARGET_FILE:scree>")
add_dependencies(cli_tests scree)
