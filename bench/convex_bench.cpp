// Convex cells: one exact cut beside voro++'s inexact one, the patterns on a wall, and building.
#include "cases.h"
#include "convex/knife.h"
#include "figures.h"
#include "support/random.h"

#include <scree/convex.h>
#include <scree/world.h>

#include <voro++/cell.hh>

namespace scree::bench {
namespace {

constexpr double dt = 1.0 / 60;

/// Those of an icosahedron's faces.
std::vector<DVec3> cell_normals() {
    constexpr double phi = std::numbers::phi;
    std::vector<DVec3> normals;
    for (const double a : {-1.0, 1.0})
        for (const double b : {-1.0, 1.0})
            for (const DVec3 normal : {DVec3{a, b, 1}, DVec3{a, b, -1}, DVec3{0, a / phi, b * phi},
                                       DVec3{a / phi, b * phi, 0}, DVec3{b * phi, 0, a / phi}})
                normals.push_back(normalized(normal));
    return normals;
}

/// Twenty faces, about 1 m from the origin and a little crooked, so that three meet at each of 36 vertices.
/// Then more cuts near its middle than a branch predictor can learn.
struct CutCase {
    struct Plane {
        DVec3 normal;
        double distance;
    };
    std::vector<Plane> faces, cuts;

    CutCase() {
        test::Random random(1);
        const auto any = [&] { return DVec3{random.real(-1, 1), random.real(-1, 1), random.real(-1, 1)}; };
        for (const DVec3 normal : cell_normals())
            faces.push_back({normalized(normal + any() * 0.1), random.real(0.95, 1.05)});
        while (cuts.size() < 4096)
            cuts.push_back({normalized(any()), random.real(-0.05, 0.05)});
    }
};

// Both leave the cell as it was, and make another of what is behind the plane.

void exact_cut(benchmark::State& state, bool scalar) {
    const CutCase given;
    convex::PlaneTable planes(0x1p-22);
    convex::Knife knife;
    knife.scalar = scalar;
    convex::Polytope cell;
    cell.fill(planes);
    for (const auto& [normal, distance] : given.faces)
        knife.clip(planes, cell, planes.add(normal, normal * distance));
    std::vector<convex::PlaneId> cuts;
    cuts.reserve(given.cuts.size());
    for (const auto& [normal, distance] : given.cuts)
        cuts.push_back(planes.add(normal, normal * distance));

    convex::Polytope half;
    for (std::size_t i = 0; state.KeepRunning(); i = (i + 1) % cuts.size()) {
        if (knife.measure(planes, cell, cuts[i]).crosses())
            knife.keep(planes, cell, cuts[i], half);
        benchmark::DoNotOptimize(half);
    }
    state.counters["faces"] = static_cast<double>(cell.faces.size());
    report_rate(state, "cuts", static_cast<double>(state.iterations()));
}

void voro_cut(benchmark::State& state) {
    const CutCase given;
    const auto cut = [](voro::voronoicell& cell, const CutCase::Plane& plane) {
        return cell.plane(plane.normal.x, plane.normal.y, plane.normal.z, 2 * plane.distance);
    };
    voro::voronoicell cell;
    cell.init(-16, 16, -16, 16, -16, 16);
    for (const CutCase::Plane& face : given.faces)
        cut(cell, face);

    voro::voronoicell half;
    for (std::size_t i = 0; state.KeepRunning(); i = (i + 1) % given.cuts.size()) {
        half = cell;
        benchmark::DoNotOptimize(cut(half, given.cuts[i]));
    }
    state.counters["faces"] = cell.number_of_faces();
    report_rate(state, "cuts", static_cast<double>(state.iterations()));
}

/// Ten hits of wall_face, each in a step of its own, on a wall that is clamped along its foot and has had all
/// the hits before them. The step finds what is loose and meshes what has changed. Stress is timed elsewhere.
void wall_hits(benchmark::State& state, Pattern pattern, std::size_t first) {
    const std::vector<CaseHit> hits = case_hits("wall_face.csv");
    if (hits.empty()) {
        state.SkipWithMessage("SCREE_TEST_DATA is not set");
        return;
    }
    World world = ok(World::create());
    const auto strike = [&](std::size_t i) {
        ok(world.apply(Hit{.position = hits[i].position,
                           .direction = {0, 0, -1},
                           .pattern = pattern,
                           .radius = hits[i].radius}));
        benchmark::DoNotOptimize(ok(world.step(dt)));
    };
    const std::array foot{Box{{0, -1, 0}, {20, 0.01, 0.5}}};
    while (state.KeepRunningBatch(10)) {
        state.PauseTiming();
        world.reset();
        ok(world.add_solid({.solid = ok(convex_solid({{{Cuboid{{10, 3, 0.25f}}, {{10, 3, 0.25}}}}})),
                            .on_ground = false,
                            .anchors = foot,
                            .stress = false,
                            .breakup = 1}));
        for (std::size_t i = 0; i < first; ++i)
            strike(i);
        state.ResumeTiming();
        for (std::size_t i = first; i < first + 10; ++i)
            strike(i);
    }
}

ConvexDef brick_wall() {
    ConvexDef def;
    for (int row = 0; row < 48; ++row)
        for (int column = 0; column < 80; ++column)
            def.blocks.push_back(
                {Cuboid{{0.1f, 0.05f, 0.05f}}, {{0.2 * column + 0.1 * (row % 2), 0.1 * row, 0}}});
    return def;
}

void build_bricks(benchmark::State& state) {
    const ConvexDef def = brick_wall();
    while (state.KeepRunning())
        benchmark::DoNotOptimize(ok(convex_solid(def)));
}

/// With a solid for each shard.
void shatter_slab(benchmark::State& state) {
    const Solid slab = ok(convex_solid({{{Cuboid{{2, 1.5f, 0.15f}}}}}));
    Hit hit{.position = {0, 0, 0.15}, .direction = {0, 0, -1}, .pattern = Pattern::shatter, .radius = 0.6f};
    for (; state.KeepRunning(); ++hit.seed) {
        Solid struck = slab;
        ok(struck.apply(hit));
        benchmark::DoNotOptimize(struck.split());
    }
}

constexpr auto microseconds = benchmark::kMicrosecond;
BENCHMARK_CAPTURE(exact_cut, simd, false)->Name("convex/cut/scree")->Unit(microseconds);
BENCHMARK_CAPTURE(exact_cut, scalar, true)->Name("convex/cut/scalar")->Unit(microseconds);
BENCHMARK(voro_cut)->Name("convex/cut/voro++")->Unit(microseconds);
BENCHMARK_CAPTURE(wall_hits, early, Pattern::punch, 90)
    ->Name("convex/punch-91-100/scree")
    ->Iterations(200)
    ->Unit(microseconds);
BENCHMARK_CAPTURE(wall_hits, late, Pattern::punch, 990)
    ->Name("convex/punch-991-1000/scree")
    ->Iterations(100)
    ->Unit(microseconds);
BENCHMARK_CAPTURE(wall_hits, ball, Pattern::ball, 990)
    ->Name("convex/ball-991-1000/scree")
    ->Iterations(10)
    ->Unit(microseconds);
BENCHMARK(shatter_slab)->Name("convex/shatter/scree")->Unit(microseconds);
BENCHMARK(build_bricks)->Name("convex/build-3840-bricks/scree")->Unit(microseconds);

} // namespace
} // namespace scree::bench
