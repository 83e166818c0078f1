target_sources(scree_io PRIVATE asset_list.cpp save_file.cpp stored_defs.cpp world_chunks.cpp)
# A description is small, and its lists of fields take much longer to compile at -O3.
set_source_files_properties(stored_defs.cpp TARGET_DIRECTORY scree_io PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
