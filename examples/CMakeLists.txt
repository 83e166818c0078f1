# scree_example(NAME library...) builds NAME.cpp, and runs it as a test. Each checks its own result.
function(scree_example name)
    add_executable(example_${name} ${name}.cpp)
    target_link_libraries(example_${name} PRIVATE ${ARGN})
    scree_compile_options(example_${name})
    add_test(NAME example.${name} COMMAND example_${name})
endfunction()

scree_example(ruts scree::world)
scree_example(wall scree::world)
if(TARGET scree::jolt)
    scree_example(jolt_world scree::jolt)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/bullet.cmake)
if(TARGET scree_bullet)
    scree_example(bullet_world scree::world scree_bullet)
endif()

add_executable(example_plain_c plain_c.c)
if(SCREE_SANITIZE) # The program must then be linked as C++, for that part of the sanitizer's runtime.
    target_link_libraries(example_plain_c PRIVATE scree::c)
else()
    target_link_libraries(example_plain_c PRIVATE scree::c_shared)
endif()
scree_c_compile_options(example_plain_c)
add_test(NAME example.plain_c COMMAND example_plain_c)

# Python cannot load a library that was built with a sanitizer.
find_package(Python3 3.9 COMPONENTS Interpreter)
if(Python3_FOUND AND NOT SCREE_SANITIZE)
    add_test(NAME example.crater
        COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/crater.py $<TARGET_FILE:scree_c_shared>)
endif()

# Its sockets and its second process are POSIX's.
if(UNIX)
    add_executable(example_multiplayer multiplayer.cpp)
    target_link_libraries(example_multiplayer PRIVATE scree::world)
    scree_compile_options(example_multiplayer)
    add_test(NAME example.multiplayer COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:example_multiplayer>
                                              -P ${CMAKE_CURRENT_SOURCE_DIR}/same_hashes.cmake)
endif()
