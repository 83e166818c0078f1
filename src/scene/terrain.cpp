#include "scene/terrain.h"

#include "core/fail.h"
#include "core/noise.h"
#include "ground/rect.h"
#include "scene/landforms.h"
#include "scene/paint.h"
#include "world/snapshot/tasks.h"

#include <utility>

namespace scree {
namespace {

constexpr double max_generated_side = 8193; // samples

Result<HeightMap> generate(const TerrainDef& def, Executor* executor = nullptr) {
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
        const Block<float> heights(map.heights.data(), {0, 0, side, side});
        run_tasks(executor, side, [&](std::size_t row) {
            const int z = static_cast<int>(row);
            for (int x = 0; x < side; ++x) {
                const DVec2 point = def.origin + DVec2{x * def.cell, z * def.cell};
                heights(x, z) = static_cast<float>(landform_height(def, point));
            }
        });
    }
    return map;
}

/// Those of a square round a point, or else the nearest that the map has.
Rect samples_near(const HeightMap& map, DVec2 point, double reach) {
    const auto column = [&](double x) {
        return static_cast<int>(std::clamp<double>(x / map.cell_x, 0, map.columns - 1));
    };
    const auto row = [&](double z) {
        return static_cast<int>(std::clamp<double>(z / map.cell_z, 0, map.rows - 1));
    };
    return {column(point.x - reach), row(point.z - reach), column(point.x + reach) + 1,
            row(point.z + reach) + 1};
}

double distance_to_segment(DVec2 point, DVec2 from, DVec2 to) {
    const DVec2 way = to - from;
    const double along = from == to ? 0 : std::clamp(dot(point - from, way) / dot(way, way), 0.0, 1.0);
    return length(point - (from + way * along));
}

void apply_grading(Terrain& terrain, const Grading& grading) {
    HeightMap& map = terrain.map;
    const Block<float> heights(map.heights.data(), {0, 0, map.columns, map.rows});
    const double reach = grading.width / 2 + grading.bank;
    Rect near;
    for (const DVec2 point : grading.points)
        near = near | samples_near(map, point - terrain.origin, reach);
    for_each(near, [&](int x, int z) {
        const DVec2 here = terrain.origin + DVec2{x * map.cell_x, z * map.cell_z};
        double distance = reach;
        for (DVec2 from = grading.points[0]; const DVec2 to : grading.points)
            distance = std::min(distance, distance_to_segment(here, std::exchange(from, to), to));
        const double t = std::min((reach - distance) / grading.bank, 1.0);
        heights(x, z) += static_cast<float>((grading.height - heights(x, z)) * t * t * (3 - 2 * t));
    });
}

void apply_patch(Terrain& terrain, SoilPatch patch, std::uint64_t seed) {
    patch.center = patch.center - terrain.origin;
    HeightMap& map = terrain.map;
    const Rect all{0, 0, map.columns, map.rows};
    const Block<float> heights(map.heights.data(), all);
    const Block<std::uint8_t> soils(terrain.soils.data(), all);
    const Rect middle = samples_near(map, patch.center, 0);
    const double level = heights(middle.x0, middle.z0);

    // The levelling eases off over a second radius.
    const Rect near = samples_near(map, patch.center, 2 * patch.radius);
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

Result<Terrain> make_terrain(const SceneDef& scene, Executor* executor) {
    if (scene.sky.space) // A world must have some ground.
        return generate({.size = 2}).map([](HeightMap&& map) { return Terrain{std::move(map)}; });
    const TerrainDef& def = scene.terrain;
    const std::vector<SoilPatch>& patches = scene.patches;
    auto map =
        def.kind == TerrainKind::file ? read_height_map(def.file, def.options) : generate(def, executor);
    SCREE_TRY(map);
    Terrain terrain{std::move(*map)};
    if (def.kind != TerrainKind::file)
        terrain.origin = def.origin;
    for (const Grading& grading : def.grading)
        apply_grading(terrain, grading);
    if (!patches.empty() || !scene.paint.empty())
        terrain.soils.resize(terrain.map.heights.size());
    SCREE_TRY(paint_soils(terrain.map, scene.paint, def.seed, terrain.soils));
    for (std::size_t i = 0; i < patches.size(); ++i)
        apply_patch(terrain, patches[i], def.seed + i + 1);
    return terrain;
}

} // namespace scree
