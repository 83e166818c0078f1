find_package(assimp CONFIG REQUIRED)
find_package(JPEG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
target_link_libraries(scree_io PRIVATE assimp::assimp JPEG::JPEG nlohmann_json::nlohmann_json)
target_sources(
    scree_io
    PRIVATE glb_writer.cpp
            hits_file.cpp
            import.cpp
            jpeg_image.cpp
            mesh_file.cpp
            mesh_writers.cpp
            model.cpp
            model_mesh.cpp
            sidecar_files.cpp
            table_numbers.cpp
            vet_gltf.cpp
            vet_obj.cpp
            vet_ply.cpp
            vet_size.cpp
            vet_stl.cpp
            vetted.cpp)
# JSON is slow to optimise, and these handle little of it.
set_source_files_properties(glb_writer.cpp vet_gltf.cpp TARGET_DIRECTORY scree_io PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
