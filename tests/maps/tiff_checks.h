// What the tests of TIFF files share.
#pragma once

#include "map_checks.h"
#include "tiff_fixture.h"

namespace scree::test {

inline std::string bytes_of(const std::vector<TiffImage>& images, const char* mode = "w") {
    const TempFolder folder;
    write_tiff(folder / "map.tif", images, mode);
    return contents(folder / "map.tif");
}

inline HeightMap read(const TiffImage& image, const HeightMapOptions& options = {}) {
    return ok(read_bytes_as("map.tif", bytes_of({image}), options));
}

/// Cells of 2 x 3 units, with a corner at (5000, 7000).
inline TiffImage projected(std::vector<std::uint16_t> keys, std::vector<double> numbers = {}) {
    keys.insert(keys.begin(), {1024, 0, 1, 1});
    return {.pixel_scale = {2, 3, 0},
            .tie_points = {0, 0, 0, 5000, 7000, 0},
            .geo_numbers = std::move(numbers),
            .geo_keys = keys};
}

} // namespace scree::test
