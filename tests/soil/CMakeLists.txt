# Optimised, because the benchmarks time it too.
add_library(scree_reference STATIC reference_ground.cpp)
target_include_directories(scree_reference PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(scree_reference PUBLIC scree::soil)
scree_compile_options(scree_reference)

scree_tests(soil
    SOURCES bekker_test.cpp blade_test.cpp body_imprint_test.cpp edit_test.cpp reference_test.cpp rut_test.cpp
            slump_test.cpp
    LINK scree::world scree_reference)
