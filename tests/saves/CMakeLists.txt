scree_tests(saves SOURCES crash_test.cpp fixture_test.cpp save_file_test.cpp scene_save_test.cpp LINK scree::scene)
target_compile_definitions(saves_tests PRIVATE SCREE_SAVE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
