#include "io/maps/change_grid.h"

#include "core/fail.h"
#include "io/files.h"
#include "io/maps/change_blocks.h"
#include "io/maps/words.h"

namespace scree {
namespace {

namespace fs = std::filesystem;

/// Even a zero takes two bytes of text.
constexpr std::uint64_t max_ascii_samples = 1'000'000'000;
/// Even a tile that is left out takes eight bytes of index.
constexpr std::uint64_t max_tiff_tiles = std::uint64_t{1} << 22;

/// Where the samples of `region` lie in the map's coordinates. Without any, east is x and north is -z.
Georeference place(const Region& region, const Lattice& lattice, const HeightMap& map) {
    Georeference result = map.georeference ? *map.georeference : Georeference{};
    const Placement source = result.placement;
    const DVec2 cell = map.georeference ? DVec2{map.cell_x, map.cell_z} : DVec2{1, 1};
    const auto to_map = [&](DVec2 step) {
        return source.column_step * (step.x / cell.x) + source.row_step * (step.z / cell.z);
    };
    result.placement = {source.first, to_map(lattice.column_step), to_map(lattice.row_step)};
    result.placement.first = result.placement.at(region.x, region.z);
    if (!map.georeference)
        result.placement.first = result.placement.first + to_map(horizontal(lattice.origin));
    return result;
}

Result<> export_esri_ascii(const fs::path& file, const Ground& ground, const Region& region,
                           const Georeference& georeference) {
    if (region.size() > max_ascii_samples)
        return fail(ErrorCode::over_limit,
                    "{}: the changed area has {} x {} samples, and the limit for .asc is {} in all. Export a "
                    ".tif, in which unchanged ground takes almost no room",
                    display(file), region.columns, region.rows, max_ascii_samples);
    if (georeference.placement.is_rotated())
        return fail(ErrorCode::invalid_value,
                    "{}: an .asc cannot be rotated from north, as this map is. Export a .tif", display(file));
    const fs::path prj = fs::path(file).replace_extension(".prj");
    // The grid takes its name last, so it is never there without its .prj.
    return write_whole(file, [&](const fs::path& temporary) -> Result<> {
        SCREE_TRY(write_esri_ascii(temporary, ChangeBlocks(ground, region), georeference.placement));
        return georeference.system.prj.empty() ? Result<>() : write_whole(prj, georeference.system.prj);
    });
}

Result<> export_geotiff(const fs::path& file, const Ground& ground, const Region& region,
                        const Georeference& georeference) {
    const std::uint64_t across = ChangeBlocks::blocks_for(region.columns);
    if (across * ChangeBlocks::blocks_for(region.rows) > max_tiff_tiles)
        return fail(
            ErrorCode::over_limit,
            "{0}: the changed area has {1} x {2} samples, and the limit is {3} tiles of {4} x {4}. Use "
            "larger soil cells",
            display(file), region.columns, region.rows, max_tiff_tiles, ChangeBlocks::side);
    return write_whole(file, [&](const fs::path& temporary) {
        return write_geotiff(temporary, ChangeBlocks(ground, region), georeference);
    });
}

} // namespace

Result<> check_change_grid_name(const fs::path& file) {
    const std::string extension = lower_case(display(file.extension()));
    if (extension != ".asc" && extension != ".tif" && extension != ".tiff")
        return fail(ErrorCode::invalid_value, "{}: the name of a change grid must end in .asc, .tif or .tiff",
                    display(file));
    return {};
}

Result<> write_change_grid(const fs::path& file, const Ground& ground, const HeightMap& map) {
    SCREE_TRY(check_change_grid_name(file));
    Region region = ground.changed_region();
    if (region.size() == 0)
        region = {.level = 0, .columns = 2, .rows = 2};
    const Georeference georeference = place(region, ground.lattice(0), map);
    if (lower_case(display(file.extension())) == ".asc")
        return export_esri_ascii(file, ground, region, georeference);
    return export_geotiff(file, ground, region, georeference);
}

} // namespace scree
