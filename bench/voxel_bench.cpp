// Greedy meshing of a block of terrain, and hits on a large solid.
#include <scree/voxel.h>
#include <scree/world.h>

#include "cases.h"
#include "core/noise.h"
#include "figures.h"
#include "support/random.h"
#include "voxel/grid.h"
#include "voxel/quad_mesh.h"

namespace scree::bench {
namespace {

/// Rough hills in a cube, with two cells of turf and five of soil over rock. The cell is 1 m.
Solid terrain(int side, double height, double relief) {
    std::vector<float> heights;
    for (int z = 0; z < side; ++z)
        for (int x = 0; x < side; ++x)
            heights.push_back(
                static_cast<float>(height + relief * fractal_noise({x / 48.0, z / 48.0}, 4, 7)));
    const auto sample = [&](std::span<const Vec3> points, std::span<float> values,
                            std::span<MaterialId> materials) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            values[i] =
                points[i].y - heights[static_cast<int>(points[i].z) * side + static_cast<int>(points[i].x)];
            materials[i] = static_cast<MaterialId>((values[i] < -2 ? 1 : 0) + (values[i] < -7 ? 1 : 0));
        }
    };
    return ok(voxel_solid({.source = VoxelField{{{}, DVec3{1, 1, 1} * side}, sample}, .cell = 1}));
}

/// A ball where a ray from above lands.
Hit hit_from_above(const Solid& solid, int side, float radius, test::Random& random) {
    const DVec3 above{random.real(0, side), side + 1.0, random.real(0, side)};
    return {.position = solid.cast_ray({above}).value_or(SurfaceHit{}).position, .radius = radius};
}

enum class Output : std::uint8_t { quads, meshes };

/// From the voxels as a solid keeps them, which is bit masks and materials, to packed quads or to `Mesh`es.
void greedy_mesh(benchmark::State& state, int craters, Output output) {
    Solid solid = terrain(62, 36, 20);
    test::Random random(1);
    for (int i = 0; i < craters; ++i)
        ok(solid.apply(hit_from_above(solid, 62, random.single(4, 8), random)));

    const voxel::Grid& grid = *voxel::Grid::of(solid);
    std::unique_ptr<voxel::Occlusion> occlusion;
    std::vector<voxel::Quad> quads;
    std::vector<Mesh> meshes(grid.chunks().size());
    for ([[maybe_unused]] auto _ : state) {
        quads.clear();
        for (PartId part = 0; part < grid.chunks().size(); ++part) {
            if (!grid.chunks()[part].block)
                continue;
            const std::size_t first = quads.size();
            find_quads(grid.exposure_of(part, occlusion), false, quads);
            if (output == Output::meshes)
                meshes[part] = mesh_of(std::span(quads).subspan(first), grid.chunks()[part], 1, nullptr);
        }
        benchmark::DoNotOptimize(quads.data());
    }
    state.counters["quads"] = static_cast<double>(quads.size());
}

/// One step of a world: the edit, crumbs, lumps, bonds, connectivity and new meshes. It is renewed every 500
/// hits.
void radius_8_hit(benchmark::State& state, bool buried) {
    constexpr int side = 256;
    const Solid whole = terrain(side, 236, 20);
    const std::array<Box, 1> base{{{{0, 0, 0}, {side, 1, side}}}};
    World world = ok(World::create({}));
    std::vector<Hit> hits;
    Solid rehearsal = whole;
    test::Random random(1);
    while (hits.size() < 500) {
        hits.push_back(hit_from_above(rehearsal, side, 8, random));
        hits.back().position.y -= buried ? random.real(16, 200) : 0;
        ok(rehearsal.apply(hits.back()));
    }

    std::size_t next = 0;
    std::size_t parts = 0;
    for ([[maybe_unused]] auto _ : state) {
        if (next % hits.size() == 0) {
            state.PauseTiming();
            world.reset();
            ok(world.add_solid({.solid = as_solid(matter_of(whole)->clone()),
                                .on_ground = false,
                                .anchors = base,
                                .stress = false}));
            ok(world.step(1.0f / 60));
            state.ResumeTiming();
        }
        ok(world.apply(hits[next++ % hits.size()]));
        parts += ok(world.step(1.0f / 60)).parts.size();
    }
    state.counters["parts"] = {static_cast<double>(parts), benchmark::Counter::kAvgIterations};
}

/// All 1,000 hits, with the icosphere as the cutter, at a cell of 25 mm.
void wall_face(benchmark::State& state) {
    if (!have_cases()) {
        state.SkipWithMessage("SCREE_TEST_DATA is not set");
        return;
    }
    const Mesh mesh = case_mesh("wall.obj");
    const Mesh cutter = case_mesh("icosphere80.obj");
    const std::vector<CaseHit> hits = case_hits("wall_face.csv");
    const Solid whole = ok(voxel_solid({.source = MeshShape{&mesh}, .cell = 0.025}));
    Solid wall;
    for ([[maybe_unused]] auto _ : state) {
        wall = whole;
        for (const CaseHit& hit : hits)
            ok(wall.apply(hit.removal(cutter)));
    }
    state.counters["volume_m3"] = wall.volume();
}

BENCHMARK_CAPTURE(greedy_mesh, , 0, Output::quads)
    ->Name("voxel/terrain_quads/scree")
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(greedy_mesh, , 30, Output::quads)
    ->Name("voxel/cratered_quads/scree")
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(greedy_mesh, , 0, Output::meshes)
    ->Name("voxel/terrain_meshes/scree")
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(greedy_mesh, , 30, Output::meshes)
    ->Name("voxel/cratered_meshes/scree")
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(radius_8_hit, , true)
    ->Name("voxel/radius_8_buried/scree")
    ->Unit(benchmark::kMicrosecond)
    ->Iterations(2000);
BENCHMARK_CAPTURE(radius_8_hit, , false)
    ->Name("voxel/radius_8_hit/scree")
    ->Unit(benchmark::kMicrosecond)
    ->Iterations(2000);
BENCHMARK(wall_face)->Name("voxel/wall_face/scree")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace scree::bench
