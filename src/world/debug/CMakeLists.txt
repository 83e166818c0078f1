target_sources(scree_world PRIVATE bond_lines.cpp debug.cpp tile_lines.cpp)
