add_subdirectory(render)
add_subdirectory(sandbox)
add_subdirectory(cli)
