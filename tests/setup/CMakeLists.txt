# ./run sets up Linux only.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    find_package(Threads REQUIRED)
    scree_tests(setup SOURCES run_script_test.cpp LINK Threads::Threads)
    target_compile_definitions(setup_tests PRIVATE SCREE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()
