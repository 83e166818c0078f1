find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
target_link_libraries(scree_io PRIVATE PNG::PNG TIFF::TIFF)
target_sources(scree_io PRIVATE png_image.cpp png_pixels.cpp)
