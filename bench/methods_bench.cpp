// Every method on the same work: the 1,000 hits of wall_face, with its cutter. docs/methods.md has the table.
#include "cases.h"
#include "figures.h"
#include "solid/shapes.h"

#include <scree/convex.h>
#include <scree/csg.h>
#include <scree/field.h>
#include <scree/voxel.h>
#include <scree/world.h>

namespace scree::bench {
namespace {

constexpr double true_volume = 40.471375; // m³, from Manifold.
constexpr float cell = 0.025f;
constexpr Cuboid wall{{10, 3, 0.25f}};
constexpr Pose wall_pose{{10, 3, 0.25}};

Solid wall_of(Method method) {
    if (method == Method::convex)
        return ok(convex_solid({{{wall, wall_pose}}}));
    if (method == Method::csg)
        return ok(csg_solid({.mesh = case_mesh("wall.obj")}));
    if (method == Method::implicit)
        return ok(field_solid({Field::shape(wall, wall_pose), cell}));
    return ok(voxel_solid({.source = wall, .pose = wall_pose, .cell = cell}));
}

/// One iteration is one hit.
void report(benchmark::State& state, double volume, std::size_t bytes) {
    state.counters["error_%"] = 100 * (volume / true_volume - 1);
    state.counters["MB"] = static_cast<double>(bytes) / 1e6;
}

void solid(benchmark::State& state, Method method) {
    if (!have_cases()) {
        state.SkipWithMessage("SCREE_TEST_DATA is not set");
        return;
    }
    const Mesh cutter = case_mesh("icosphere80.obj");
    const std::vector<CaseHit> hits = case_hits("wall_face.csv");
    Solid carved = wall_of(method);
    for (std::size_t i = 0; state.KeepRunning(); ++i)
        ok(carved.apply(hits[i].removal(cutter)));
    const Mesh surface = carved.surface();
    report(state, volume_of(surface), carved.bytes());
    state.counters["triangles"] = static_cast<double>(surface.indices.size()) / 3;
}

/// The wall lies on its back as the ground, and the time includes the meshes of the tiles that change.
void height_map(benchmark::State& state) {
    if (!have_cases()) {
        state.SkipWithMessage("SCREE_TEST_DATA is not set");
        return;
    }
    const Mesh cutter = case_mesh("icosphere80.obj");
    const std::vector<CaseHit> hits = case_hits("wall_face.csv");
    World world =
        ok(World::create({.ground = {.columns = 21, .rows = 7, .origin = {0, 0.5, -6}, .soil_cell = cell}}));
    const Pose on_its_back{{}, axis_angle({1, 0, 0}, radians(-90.0))};
    Mesh mesh;
    for (std::size_t i = 0; state.KeepRunning(); ++i) {
        Edit edit = hits[i].removal(cutter);
        edit.pose = from_local(on_its_back, edit.pose);
        ok(world.apply(edit));
        for (const TileId tile : ok(world.step(0)).tiles)
            ok(world.ground().tile_mesh(tile, mesh));
    }
    report(state, 60 - world.ground().volumes().removed, world.ground().bytes());
}

constexpr auto milliseconds = benchmark::kMillisecond;
BENCHMARK(height_map)->Name("methods/height map")->Iterations(1000)->Unit(milliseconds);
BENCHMARK_CAPTURE(solid, , Method::voxel)->Name("methods/voxels")->Iterations(1000)->Unit(milliseconds);
BENCHMARK_CAPTURE(solid, , Method::implicit)->Name("methods/implicit")->Iterations(1000)->Unit(milliseconds);
BENCHMARK_CAPTURE(solid, , Method::csg)->Name("methods/mesh CSG")->Iterations(1000)->Unit(milliseconds);
BENCHMARK_CAPTURE(solid, , Method::convex)
    ->Name("methods/convex cells")
    ->Iterations(1000)
    ->Unit(milliseconds);

} // namespace
} // namespace scree::bench
