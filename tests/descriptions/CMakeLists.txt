scree_tests(descriptions
    SOURCES description_test.cpp json_test.cpp scene_file_test.cpp solid_file_test.cpp vehicle_model_test.cpp
    LINK scree::io)

find_package(Python3 3.9 COMPONENTS Interpreter)
execute_process(COMMAND ${Python3_EXECUTABLE} -c "import jsonschema" RESULT_VARIABLE missing ERROR_QUIET)
if(NOT missing OR DEFINED ENV{CI})
    add_executable(description_verdicts verdicts.cpp)
    target_link_libraries(description_verdicts PRIVATE scree::io)
    target_include_directories(description_verdicts PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    scree_compile_options(description_verdicts)
    add_test(NAME schemas COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/schema_test.py
                                  $<TARGET_FILE:description_verdicts>)
endif()
