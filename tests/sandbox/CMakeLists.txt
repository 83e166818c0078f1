scree_tests(sandbox SOURCES camera_rig_test.cpp step_clock_test.cpp transport_test.cpp window_test.cpp
    LINK scree::sandbox)
target_compile_definitions(sandbox_tests PRIVATE SCREE_PROGRAM="$<TARGET_FILE:scree>")
add_dependencies(sandbox_tests scree)
