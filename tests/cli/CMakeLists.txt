find_package(nlohmann_json CONFIG REQUIRED)

scree_tests(cli
    SOURCES carve_test.cpp content_test.cpp program_test.cpp progress_test.cpp report_test.cpp
            robotics_test.cpp save_test.cpp soak_test.cpp soil_bin_test.cpp variations_test.cpp
    LINK scree::io scree_report nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE SCREE_PROGRAM="$<TARGET_FILE:scree>")
add_dependencies(cli_tests scree)

find_package(Python3 3.9 COMPONENTS Interpreter)
if(Python3_FOUND)
    add_test(NAME example.rover_control
        COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/examples/rover_control.py $<TARGET_FILE:scree>)
    # It measures memory, which a sanitizer multiplies.
    if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT SCREE_SANITIZE)
        add_test(NAME limits
            COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/limits_test.py $<TARGET_FILE:scree>)
    endif()
    set_tests_properties(example.rover_control PROPERTIES TIMEOUT 120)
endif()
