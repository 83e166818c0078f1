scree_layer(ground USES core
    PUBLIC_HEADERS ground.h
    SOURCES absorber.cpp base_map.cpp cave_queries.cpp cave_triangles.cpp cave_view.cpp cave_wheel.cpp
            field_image.cpp field_pages.cpp field_restore.cpp footing.cpp grid.cpp ground.cpp ground_def.cpp
            height_bounds.cpp height_field.cpp hot_tiles.cpp map_sheets.cpp memory_cap.cpp offset_sheets.cpp
            packed_tile.cpp plot.cpp ray_bundle.cpp ray_cast.cpp ray_march.cpp region_edits.cpp
            surface_cast.cpp surface_mesh.cpp tile_coding.cpp tile_level.cpp tile_prediction.cpp
            tile_views.cpp triangles.cpp wheel_cast.cpp wheel_reach.cpp window.cpp)
scree_use_highway(scree_ground)
