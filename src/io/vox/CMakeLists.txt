target_sources(scree_io PRIVATE palette.cpp vox_chunks.cpp vox_reader.cpp vox_writer.cpp)
