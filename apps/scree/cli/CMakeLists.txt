find_package(CLI11 CONFIG REQUIRED)
find_package(Threads REQUIRED)

# Apart from the program, so that tests can link them.
add_library(scree_report STATIC escape.cpp plot.cpp progress.cpp report.cpp step_times.cpp)
target_include_directories(scree_report PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(scree_report PUBLIC scree::core Threads::Threads)
scree_compile_options(scree_report)

add_executable(scree
    boolean.cpp carve.cpp carve_tools.cpp content.cpp drive.cpp drive_planet.cpp flags.cpp info.cpp
    lockstep.cpp main.cpp mesh_files.cpp mesh_flags.cpp outputs.cpp play.cpp readings.cpp replay.cpp
    resume.cpp run.cpp scene_flags.cpp scene_report.cpp simulation.cpp soak.cpp soil_bin.cpp step_log.cpp)
target_link_libraries(scree PRIVATE scree::sandbox scree_report CLI11::CLI11)
target_compile_definitions(scree PRIVATE SCREE_VERSION="${PROJECT_VERSION}")
scree_compile_options(scree)
# CLI11 runs once, and takes most of a minute to optimise.
set_source_files_properties(flags.cpp PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

# The schemas are compiled in as lists of characters, since MSVC limits the length of a string.
set(schemas "")
foreach(kind scene vehicle soil material)
    set(file ${PROJECT_SOURCE_DIR}/schemas/${kind}.schema.json)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} hex HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters ${hex})
    string(APPEND schemas "{\"${kind}\", {${characters}}},\n")
endforeach()
file(GENERATE OUTPUT schemas.inc CONTENT "${schemas}")
set_source_files_properties(content.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
