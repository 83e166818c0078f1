find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
target_link_libraries(scree_io PRIVATE PNG::PNG TIFF::TIFF)
target_sources(
    scree_io
    PRIVATE change_blocks.cpp
            change_grid.cpp
            epsg_units.cpp
            esri_ascii.cpp
            esri_ascii_writer.cpp
            geo_keys.cpp
            georeference.cpp
            geotiff.cpp
            geotiff_writer.cpp
            height_map.cpp
            map_format.cpp
            png_heights.cpp
            png_image.cpp
            png_pixels.cpp
            prj.cpp
            raster.cpp
            raw_grid.cpp
            sidecars.cpp
            tiff_band.cpp
            tiff_file.cpp
            voids.cpp
            words.cpp)
