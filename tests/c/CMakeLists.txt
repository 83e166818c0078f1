add_library(scree_c99_script STATIC c99_script.c)
target_link_libraries(scree_c99_script PRIVATE scree::c)
scree_c_compile_options(scree_c99_script)

# Every function of the header, so that none escapes the test of null arguments.
get_target_property(functions scree_c SCREE_FUNCTIONS)
list(TRANSFORM functions REPLACE ".+" "VISIT(\\0)")
list(JOIN functions "\n" lines)
file(CONFIGURE OUTPUT every_function.inc CONTENT "${lines}\n")

scree_tests(c SOURCES ground_test.cpp null_test.cpp refusal_test.cpp solid_test.cpp state_test.cpp
    LINK scree::c scree_c99_script)
target_include_directories(c_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

find_package(Python3 3.9 COMPONENTS Interpreter)
if(Python3_FOUND AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME c.abi COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/abi_test.py
             ${PROJECT_SOURCE_DIR}/include/scree/scree.h $<TARGET_FILE:scree_c_shared> ${CMAKE_NM})
endif()
