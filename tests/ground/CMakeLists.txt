scree_tests(ground SOURCES cast_test.cpp packed_tile_test.cpp region_test.cpp surface_test.cpp tile_view_test.cpp
            LINK scree::world)
