#include "cli/simulation.h"
#include "core/fail.h"

namespace scree {

Result<Report> info_command(const std::filesystem::path& file, const HeightMapOptions& options) {
    const auto map = read_height_map(file, options);
    SCREE_TRY(map);
    for (const std::string& warning : map->warnings)
        warn(warning);
    Report report;
    report.count("width", map->columns);
    report.count("height", map->rows);
    report.number("cell_x_m", map->cell_x);
    report.number("cell_z_m", map->cell_z);
    report.number("min", map->min);
    report.number("max", map->max);
    report.number("mean", map->mean);
    report.count("voids", map->voids);
    return report;
}

} // namespace scree
