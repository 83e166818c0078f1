#include "scene/terrain.h"

#include "core/fail.h"
#include "core/noise.h"
#include "ground/rect.h"
#include "scene/landforms.h"
#include "scene/paint.h"

namespace scree {
namespace {

constexpr double max_generated_side = 8193; // samples

Result<HeightMap> generate(const TerrainDef& def) {
    const double cells = std::ceil(def.size / def.cell);
    if (std::isnan(cells) || cells < 1 || cells >= max_generated_side)
        return fail(
            ErrorCode::over_limit,
            "terrain.size of {:g} m in cells of {:g} m makes {:g} samples a side, and the limit is 2 to {}",
            def.size, def.cell, cells + 1, max_generated_side);
    const int side = static_cast<int>(cells) + 1;
    HeightMap map{.columns = side, .rows = side, .cell_x = def.cell, .cell_z = def.cell};
    map.heights.resize(static_cast<std::size_t>(side) * side);
    if (def.kind != TerrainKind::flat) {
        const Rect all{0, 0, side, side};
        const Block<float> heights(map.heights.data(), all);
        for_each(all, [&](int x, int z) {
            const DVec2 point = def.origin + DVec2{x * def.cell, z * def.cell};
            heights(x, z) = static_cast<float>(landform_height(def, point));
        });
    }
    return map;
}

void apply_patch(Terrain& terrain, SoilPatch patch, std::uint64_t seed) {
    patch.center = patch.center - terrain.origin;
    HeightMap& map = terrain.map;
    const Rect all{0, 0, map.columns, map.rows};
    const Block<float> heights(map.heights.data(), all);
    const Block<std::uint8_t> soils(terrain.soils.data(), all);
    const auto column = [&](double x) {
        return static_cast<int>(std::clamp<double>(x / map.cell_x, 0, map.columns - 1));
    };
    const auto row = [&](double z) {
        return static_cast<int>(std::clamp<double>(z / map.cell_z, 0, map.rows - 1));
    };
    const double level = heights(column(patch.center.x), row(patch.center.z));

    // The levelling eases off over a second radius.
    const double reach = 2 * patch.radius;
    const Rect near{column(patch.center.x - reach), row(patch.center.z - reach),
                    column(patch.center.x + reach) + 1, row(patch.center.z + reach) + 1};
    for_each(near, [&](int x, int z) {
        const DVec2 offset = (DVec2{x * map.cell_x, z * map.cell_z} - patch.center) * (1 / patch.radius);
        const double distance = length(offset);
        if (distance < 2 && distance < 1 + 0.22 * fractal_noise(offset * 1.3, 5, seed))
            soils(x, z) = static_cast<std::uint8_t>(patch.soil);
        const double t = std::clamp(2 - distance, 0.0, 1.0);
        heights(x, z) += static_cast<float>((level - heights(x, z)) * patch.flatten * t * t * (3 - 2 * t));
    });
}

} // namespace

Result<Terrain> make_terrain(const SceneDef& scene) {
    const TerrainDef& def = scene.terrain;
    const std::vector<SoilPatch>& patches = scene.patches;
    auto map = def.kind == TerrainKind::file ? read_height_map(def.file, def.options) : generate(def);
    SCREE_TRY(map);
    Terrain terrain{std::move(*map)};
    if (def.kind != TerrainKind::file)
        terrain.origin = def.origin;
    if (!patches.empty() || !scene.paint.empty())
        terrain.soils.resize(terrain.map.heights.size());
    SCREE_TRY(paint_soils(terrain.map, scene.paint, def.seed, terrain.soils));
    for (std::size_t i = 0; i < patches.size(); ++i)
        apply_patch(terrain, patches[i], def.seed + i + 1);
    return terrain;
}

} // namespace scree
