// Real surveys and game terrain, against the figures in their manifest.
#include "map_checks.h"

#include "io/maps/georeference.h"

#include <algorithm>

namespace scree::test {
namespace {

/// The number after `key` in text such as "width=1000; height=1000".
double figure(const std::string& line, const std::string& key, std::size_t from = 0) {
    const std::size_t at = line.find(key, from);
    if (at == std::string::npos)
        throw std::runtime_error("the manifest has no " + key);
    return std::stod(line.substr(at + key.size()));
}

void expect_samples(const HeightMap& map, const std::string& line) {
    // For undeclared voids the manifest gives the figures twice: with them, then without.
    const std::size_t without = line.find("without_them");
    const bool undeclared = without != std::string::npos;
    EXPECT_EQ(map.columns, figure(line, "width="));
    EXPECT_EQ(map.rows, figure(line, "height="));
    EXPECT_NEAR(map.min, figure(line, "min=", undeclared ? without : 0), 1e-4);
    EXPECT_NEAR(map.max, figure(line, "max="), 1e-4);
    EXPECT_NEAR(map.mean, figure(line, "mean=", undeclared ? without : 0), 1e-4);
    EXPECT_EQ(map.voids, figure(line, undeclared ? "cells_at_-32768=" : "nodata_count="));

    const double row = figure(line, "max_at_row_col=");
    const double column = figure(line, ",", line.find("max_at_row_col="));
    EXPECT_EQ(map.heights[static_cast<std::size_t>(row * map.columns + column)], map.max);
    EXPECT_TRUE(std::ranges::all_of(map.heights, [&](float y) { return y >= map.min && y <= map.max; }));
    EXPECT_FALSE(warns_of(map, "byte-swapped"));
}

void expect_cells(const HeightMap& map, const std::string& line) {
    const bool has_cell = line.find("cell=none") == std::string::npos;
    const double x = has_cell ? figure(line, "cell=") : 1;
    const double z = has_cell ? figure(line, " x ", line.find("cell=")) : 1;
    if (line.find("unit=degree") == std::string::npos) {
        EXPECT_EQ(map.cell_x, x);
        EXPECT_EQ(map.cell_z, z);
        return;
    }
    const Placement& placement = map.georeference->placement;
    const DVec2 degree = degree_on_earth(placement.first.north - z * (map.rows - 1) / 2);
    EXPECT_NEAR(map.cell_x / (x * degree.x), 1, 1e-5);
    EXPECT_NEAR(map.cell_z / (z * degree.z), 1, 1e-5);
}

TEST(RealMaps, GiveTheFiguresInTheManifest) {
    if (data_folder().empty())
        GTEST_SKIP() << "SCREE_TEST_DATA is not set";
    std::ifstream manifest(data_folder() / "MANIFEST.tsv");
    int count = 0;
    for (std::string line; std::getline(manifest, line);) {
        if (!line.starts_with("heightmaps/"))
            continue;
        const std::string name = line.substr(0, line.find('\t'));
        SCOPED_TRACE(name);
        const HeightMap map = ok(read_height_map(data_folder() / name));
        expect_samples(map, line);
        expect_cells(map, line);
        ++count;
    }
    EXPECT_GT(count, 0);
}

} // namespace
} // namespace scree::test
