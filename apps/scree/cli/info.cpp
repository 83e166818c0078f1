#include "cli/mesh_files.h"
#include "cli/simulation.h"
#include "core/fail.h"
#include "io/files.h"
#include "io/saves/save_names.h"

#include <scree/save_file.h>
#include <scree/vox_file.h>

namespace scree {
namespace {

Result<Report> mesh_info(const std::filesystem::path& file) {
    const auto contents = read_mesh(file);
    SCREE_TRY(contents);
    for (const std::string& warning : contents->warnings)
        warn(warning);
    const auto found = inspect(contents->mesh);
    if (!found)
        return fail_in(display(file), found.error());
    Report report;
    report.count("triangles", found->triangles);
    report.flag("closed", found->closed);
    report.count("shells", found->shells);
    report.number("volume_m3", found->volume);
    report.words("flaws", describe(*found));
    report.count("vertices", found->vertices);
    report.count("boundary_edges", found->boundary_edges);
    report.count("misoriented_edges", found->misoriented_edges);
    report.count("nonmanifold_edges", found->nonmanifold_edges);
    report.count("crossing_pairs", found->crossing_pairs);
    return report;
}

Result<Report> vox_info(const std::filesystem::path& file) {
    const auto summary = summarize_vox(file);
    SCREE_TRY(summary);
    Report report;
    report.count("models", summary->models);
    report.count("voxels", summary->voxels);
    return report;
}

/// It needs none of the save's assets.
Result<Report> save_info(const std::filesystem::path& file) {
    const auto save = SaveFile::read(file);
    SCREE_TRY(save);
    const auto hash = save->world_hash();
    if (!hash)
        return fail_in(display(file), hash.error());
    Report report;
    report.count("format_version", SaveFile::format_version);
    report.hash("hash", *hash);
    std::vector<Report> chunks;
    for (const SaveChunk& chunk : save->chunks()) {
        Report& row = chunks.emplace_back();
        row.word("name", chunk.name);
        row.count("version", chunk.version);
        row.count("bytes", chunk.bytes.size());
    }
    report.table("chunks", chunks);
    return report;
}

Result<Report> map_info(const std::filesystem::path& file, const HeightMapOptions& options) {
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

} // namespace

Result<Report> info_command(const std::filesystem::path& file, const HeightMapOptions& options) {
    const Progress progress("Reading");
    if (is_save_file(file))
        return save_info(file);
    if (is_mesh_file(file))
        return mesh_info(file);
    return is_vox_file(file) ? vox_info(file) : map_info(file, options);
}

} // namespace scree
