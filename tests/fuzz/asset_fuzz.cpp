// Height maps, meshes, voxels and tables of hits. The first line is the file's name, whose extension picks
// the reader. A form feed on a line of its own starts a second file beside it, such as a .prj or a .mtl.
// Whatever is accepted must keep its reader's promises, and stand the next thing that is done with it.
#include <scree/height_map.h>
#include <scree/mesh_file.h>
#include <scree/repair.h>
#include <scree/vox_file.h>
#include <scree/world.h>

#include "io/meshes/hits_file.h"
#include "support/files.h"

namespace scree::test {
namespace {

namespace fs = std::filesystem;

void require(bool holds) {
    if (!holds)
        std::abort();
}

void use_map(const HeightMap& map) {
    require(map.heights.size() == static_cast<std::size_t>(map.columns) * map.rows);
    require(std::ranges::all_of(map.heights, [](float height) { return std::isfinite(height); }));
    require(map.cell_x > 0 && map.cell_z > 0 && std::isfinite(map.cell_x) && std::isfinite(map.cell_z));
    if (map.heights.size() < 10'000)
        std::ignore = World::create({.ground = map.ground_def()});
}

void use_mesh(const MeshFile& file) {
    const Mesh& mesh = file.mesh;
    require(!mesh.indices.empty() && mesh.indices.size() == 3 * mesh.facets.size());
    require(std::ranges::max(mesh.indices) < mesh.vertices.size());
    require(std::ranges::all_of(mesh.vertices, [](const Vertex& v) { return is_finite(v.position); }));
    if (mesh.facets.size() < 64)
        std::ignore = repair(mesh);
}

void use_voxels(const std::vector<Voxel>& voxels) {
    if (voxels.size() < 1000)
        std::ignore = voxel_solid({.source = std::span(voxels)});
}

void use_hits(const std::vector<CarveHit>& hits) {
    for (const CarveHit& hit : hits)
        require(is_finite(hit.position) && std::isfinite(hit.radius) && hit.radius > 0);
}

/// Gives the file, or nothing if its name would lead out of the folder.
fs::path unpack(std::string_view input, const TempFolder& folder) {
    const std::string_view name = input.substr(0, input.find('\n'));
    constexpr std::string_view letters = ".0123456789ENSWabcdefghijklmnopqrstuvwxyz";
    if (name.size() == input.size() || name.size() < 3 || name.size() > 32 ||
        name.find_first_not_of(letters) != std::string_view::npos)
        return {};
    return folder.write(name, input.substr(name.size() + 1));
}

void read(std::string_view input) {
    constexpr std::string_view divider = "\n\f\n";
    const TempFolder folder;
    const std::size_t end = input.find(divider);
    if (end != std::string_view::npos)
        unpack(input.substr(end + divider.size()), folder);
    const fs::path file = unpack(input.substr(0, end), folder);
    if (is_mesh_file(file))
        std::ignore = read_mesh(file).map(use_mesh);
    else if (file.extension() == ".vox")
        std::ignore = read_vox(file, {.hidden = input.size() % 2 == 0}).map(use_voxels);
    else if (file.extension() == ".csv")
        std::ignore = read_hits(file).map(use_hits);
    else if (!file.empty())
        std::ignore = read_height_map(file).map(use_map);
}

} // namespace
} // namespace scree::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    scree::test::read({reinterpret_cast<const char*>(data), size});
    return 0;
}

/// Assimp leaks a little when it gives up on a malformed STL file.
extern "C" const char* __lsan_default_suppressions() { // NOLINT: LeakSanitizer's name
    return "leak:libassimp";
}
