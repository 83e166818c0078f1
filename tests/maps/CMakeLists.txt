find_package(PNG REQUIRED)
find_package(TIFF REQUIRED)
scree_tests(
    maps
    SOURCES change_grid_test.cpp esri_ascii_test.cpp geotiff_place_test.cpp geotiff_test.cpp png_test.cpp
            raw_test.cpp real_maps_test.cpp tiff_fixture.cpp voids_test.cpp
    LINK scree::io PNG::PNG TIFF::TIFF)
