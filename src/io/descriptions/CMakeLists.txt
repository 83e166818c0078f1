find_package(nlohmann_json CONFIG REQUIRED)

file(GLOB content CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/content/*/*.json)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/built_in.inc)
add_custom_command(OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DCONTENT=${PROJECT_SOURCE_DIR}/content -DOUTPUT=${embedded}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_content.cmake
    DEPENDS ${content} embed_content.cmake
    COMMENT "Embedding the built-in soils, materials, vehicles and scenes"
    VERBATIM)
add_custom_target(scree_content DEPENDS ${embedded})
add_dependencies(scree_io scree_content)

set(sources
    block_file.cpp built_in.cpp control_line.cpp description.cpp field_file.cpp fields.cpp json.cpp
    material_file.cpp node.cpp overrides.cpp planet_file.cpp
    scene_checks.cpp scene_file.cpp soil_file.cpp solid_checks.cpp solid_file.cpp spelling.cpp
    vehicle_file.cpp vehicle_model.cpp)
target_sources(scree_io PRIVATE ${sources})
# Nothing here is hot, and the tables of keys take much longer to compile at -O3.
set_source_files_properties(${sources} TARGET_DIRECTORY scree_io PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
set_source_files_properties(built_in.cpp TARGET_DIRECTORY scree_io PROPERTIES
    INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(scree_io PRIVATE nlohmann_json::nlohmann_json)
