find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

add_library(scree_test_support INTERFACE)
target_include_directories(scree_test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(scree_test_support INTERFACE GTest::gtest_main rapidcheck)

# scree_tests(NAME SOURCES file... LINK target...) makes the program NAME_tests, with the label NAME.
function(scree_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(${name}_tests ${arg_SOURCES})
    target_link_libraries(${name}_tests PRIVATE scree_test_support ${arg_LINK})
    scree_compile_options(${name}_tests)
    # Tests spend their time in the library, and build in half the time without the optimiser.
    target_compile_options(${name}_tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
    # A fixed seed makes the property tests repeat.
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST
                         PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 LABELS ${name})
endfunction()

foreach(folder core ground solid soil planet convex field voxel csg repair cave world stored snapshot stream c
               maps meshes vox descriptions jolt scene resume saves recording cli render sandbox setup fuzz
               docs package)
    add_subdirectory(${folder})
endforeach()
