add_executable(example_ruts ruts.cpp)
target_link_libraries(example_ruts PRIVATE scree::world)
scree_compile_options(example_ruts)
add_test(NAME example.ruts COMMAND example_ruts)
set_tests_properties(example.ruts PROPERTIES PASS_REGULAR_EXPRESSION "The rut is 6 cm deep")

# Its sockets and its second process are POSIX's.
if(UNIX)
    add_executable(example_multiplayer multiplayer.cpp)
    target_link_libraries(example_multiplayer PRIVATE scree::world)
    scree_compile_options(example_multiplayer)
    add_test(NAME example.multiplayer COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:example_multiplayer>
                                              -P ${CMAKE_CURRENT_SOURCE_DIR}/same_hashes.cmake)
endif()
