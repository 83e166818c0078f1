// Repairing spheres of 81,920 triangles, and of four and sixteen times as many.
#include "figures.h"
#include "solid/shapes.h"
#include "support/plain_mesh.h"
#include "support/random.h"

#include <scree/repair.h>

namespace scree::bench {
namespace {

test::Triangles sphere(std::int64_t count) {
    test::Triangles triangles = test::triangles_of(mesh_of(Sphere{1}));
    while (std::ssize(triangles) < count) {
        triangles = test::quartered(triangles);
        for (test::Corners& corners : triangles)
            for (DVec3& corner : corners)
                corner = normalized(corner);
    }
    return triangles;
}

void repair_each(benchmark::State& state, const test::Triangles& triangles) {
    const Mesh mesh = test::soup_of(triangles);
    while (state.KeepRunning())
        benchmark::DoNotOptimize(ok(repair(mesh)));
}

void clean(benchmark::State& state) {
    repair_each(state, sphere(state.range()));
}

/// One triangle in a hundred is missing, one in ten is flipped, and one in ten has a corner adrift.
void damaged(benchmark::State& state) {
    test::Random random(1);
    test::Triangles triangles;
    for (test::Corners corners : sphere(state.range())) {
        if (random.whole(0, 9) == 0)
            std::swap(corners[0], corners[1]);
        if (random.whole(0, 9) == 0)
            corners[2].x += random.real(-1e-5, 1e-5);
        if (random.whole(0, 99) != 0)
            triangles.push_back(corners);
    }
    repair_each(state, triangles);
}

void sizes(benchmark::Benchmark* run) {
    run->Arg(81'920)->Arg(327'680)->Arg(1'310'720)->Unit(benchmark::kMillisecond);
}

BENCHMARK(clean)->Name("repair/clean_sphere/scree")->Apply(sizes);
BENCHMARK(damaged)->Name("repair/damaged_sphere/scree")->Apply(sizes);

} // namespace
} // namespace scree::bench
