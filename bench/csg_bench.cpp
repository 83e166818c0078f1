// Mesh CSG: the carving cases, a dense sphere, and how both grow. Every hit includes its new meshes.
#include "cases.h"
#include "csg/models.h"
#include "figures.h"

#include <ctime>

namespace scree::bench {
namespace {

double cpu_ms() {
    return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

/// Returns the mean time of one.
double apply_hits(Solid& solid, const Mesh& cutter, std::span<const CaseHit> hits) {
    const double start = cpu_ms();
    for (const CaseHit& hit : hits)
        ok(solid.apply(hit.removal(cutter)));
    return (cpu_ms() - start) / static_cast<double>(hits.size());
}

void report_size(benchmark::State& state, const Solid& solid) {
    state.counters["triangles"] = static_cast<double>(solid.surface().indices.size()) / 3;
    state.counters["MB"] = static_cast<double>(solid.bytes()) / 1e6;
}

/// Reports the hundredth of the hits that ends a tenth of the way through, and the last hundredth.
void carve_wall(benchmark::State& state, const Mesh& cutter, std::span<const CaseHit> hits) {
    const CsgDef wall{.mesh = case_mesh("wall.obj")};
    const std::size_t step = hits.size() / 100;
    double early = 0;
    double late = 0;
    Solid solid;
    while (state.KeepRunning()) {
        solid = ok(csg_solid(wall));
        apply_hits(solid, cutter, hits.first(9 * step));
        early += apply_hits(solid, cutter, hits.subspan(9 * step, step));
        apply_hits(solid, cutter, hits.subspan(10 * step, 89 * step));
        late += apply_hits(solid, cutter, hits.last(step));
    }
    state.counters["early_ms"] = {early, benchmark::Counter::kAvgIterations};
    state.counters["late_ms"] = {late, benchmark::Counter::kAvgIterations};
    state.counters["late/early"] = late / early;
    report_size(state, solid);
}

void wall_case(benchmark::State& state, const char* cutter, const char* hits) {
    if (have_cases())
        carve_wall(state, case_mesh(cutter), case_hits(hits));
    else
        state.SkipWithMessage("SCREE_TEST_DATA is not set");
}

/// The mean of the ten hits of wall_face that end with the `last`, as the peers report it.
void ten_hits(benchmark::State& state, std::size_t last) {
    if (!have_cases()) {
        state.SkipWithMessage("SCREE_TEST_DATA is not set");
        return;
    }
    const Mesh cutter = case_mesh("icosphere80.obj");
    const std::vector<CaseHit> hits = case_hits("wall_face.csv");
    while (state.KeepRunning()) {
        Solid solid = ok(csg_solid({.mesh = case_mesh("wall.obj")}));
        apply_hits(solid, cutter, std::span(hits).first(last - 10));
        state.SetIterationTime(apply_hits(solid, cutter, std::span(hits).subspan(last - 10, 10)) / 1000);
    }
}

/// Ten times the hits of wall_face, each of a tenth of the area, so that they overlap as much.
void ten_thousand_hits(benchmark::State& state) {
    if (!have_cases()) {
        state.SkipWithMessage("SCREE_TEST_DATA is not set");
        return;
    }
    test::Random random(1);
    std::vector<CaseHit> hits;
    for (int round = 0; round < 10; ++round)
        for (const CaseHit& hit : case_hits("wall_face.csv"))
            hits.push_back({{random.real(0, 20), random.real(0, 6), 0.5}, hit.radius / std::sqrt(10.0f)});
    carve_wall(state, case_mesh("icosphere80.obj"), hits);
}

void import_sphere(benchmark::State& state, int cuts) {
    const CsgDef sphere{.mesh = test::fine_sphere(1, cuts)};
    Solid solid;
    while (state.KeepRunning()) {
        state.PauseTiming();
        solid = {};
        state.ResumeTiming();
        solid = ok(csg_solid(sphere));
    }
    report_size(state, solid);
}

/// On a sphere of radius 1 m, with a cutter of this radius.
void hit_sphere(benchmark::State& state, int cuts, float radius) {
    Solid solid = ok(csg_solid({.mesh = test::fine_sphere(1, cuts)}));
    const Mesh cutter = mesh_of(Sphere{1});
    test::Random random(1);
    while (state.KeepRunning())
        ok(solid.apply(CaseHit{normalized(test::random_point(random, 1)), radius}.removal(cutter)));
}

constexpr auto milliseconds = benchmark::kMillisecond;

BENCHMARK_CAPTURE(ten_hits, early, 100)
    ->Name("csg/hits-91-100/scree")
    ->UseManualTime()
    ->Iterations(5)
    ->Unit(milliseconds);
BENCHMARK_CAPTURE(ten_hits, late, 1000)
    ->Name("csg/hits-991-1000/scree")
    ->UseManualTime()
    ->Iterations(5)
    ->Unit(milliseconds);
BENCHMARK_CAPTURE(wall_case, face, "icosphere80.obj", "wall_face.csv")
    ->Name("csg/wall_face/scree")
    ->Iterations(5)
    ->Unit(milliseconds);
BENCHMARK_CAPTURE(wall_case, through, "icosphere80.obj", "wall_through.csv")
    ->Name("csg/wall_through/scree")
    ->Iterations(1)
    ->Unit(milliseconds);
BENCHMARK_CAPTURE(wall_case, coplanar, "cube.obj", "wall_coplanar.csv")
    ->Name("csg/wall_coplanar/scree")
    ->Iterations(1)
    ->Unit(milliseconds);
BENCHMARK(ten_thousand_hits)->Name("csg/wall-10000-hits/scree")->Iterations(1)->Unit(milliseconds);
BENCHMARK_CAPTURE(import_sphere, dense, 32)
    ->Name("csg/import-81920/scree")
    ->Iterations(3)
    ->Unit(milliseconds);
BENCHMARK_CAPTURE(import_sphere, denser, 101)
    ->Name("csg/import-816080/scree")
    ->Iterations(1)
    ->Unit(milliseconds);
BENCHMARK_CAPTURE(hit_sphere, dense, 32, 0.1f)
    ->Name("csg/hit-81920/scree")
    ->Iterations(100)
    ->Unit(milliseconds);
// The cutter covers as many triangles as it does on the other.
BENCHMARK_CAPTURE(hit_sphere, denser, 101, 0.0316f)
    ->Name("csg/hit-816080/scree")
    ->Iterations(100)
    ->Unit(milliseconds);

} // namespace
} // namespace scree::bench
