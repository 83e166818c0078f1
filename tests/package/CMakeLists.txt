# What other compilers' builds of it must print.
add_executable(scree_hashes hashes.cpp)
target_include_directories(scree_hashes PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(scree_hashes PRIVATE scree::world)
scree_compile_options(scree_hashes)
