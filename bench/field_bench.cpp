// Implicit surfaces, on one thread. Sizes are in cells.
#include "figures.h"
#include "solid/matter.h"
#include "support/random.h"

#include <scree/field.h>

#include <array>

namespace scree::bench {
namespace {

constexpr float planet_radius = 100, hole_radius = 8;

Field planet() {
    return Field::shape(Sphere{planet_radius});
}

Vec3 random_direction(test::Random& random) {
    for (;;)
        if (const Vec3 v{random.single(-1, 1), random.single(-1, 1), random.single(-1, 1)};
            dot(v, v) < 1 && dot(v, v) > 0.01f)
            return normalized(v);
}

/// From the formula to one mesh with normals, so the time includes sampling the field.
void mesh_sphere(benchmark::State& state, bool scalar) {
    double triangles = 0;
    while (state.KeepRunning())
        triangles +=
            static_cast<double>(ok(polygonize({planet(), 1}, {}, {.scalar = scalar})).mesh.indices.size()) /
            3;
    report_rate(state, "triangles", triangles);
}

/// A hole where a ray towards the middle lands.
Edit next_hole(const Solid& solid, test::Random& random, float radius) {
    for (;;) {
        const Vec3 out = random_direction(random);
        if (const std::optional<SurfaceHit> hit = solid.cast_ray({to_double(out * 2 * planet_radius), -out}))
            return {Sphere{radius}, {hit->position}};
    }
}

/// Times the 50 holes that follow some earlier ones, over and over, with their lumps, bonds and new meshes.
void dig(benchmark::State& state, float radius, int earlier) {
    test::Random random(1);
    Solid start = ok(field_solid({planet(), 1}));
    for (int i = 0; i < earlier; ++i)
        ok(start.apply(next_hole(start, random, radius)));
    Solid solid = start;
    std::array<Edit, 50> holes;
    std::size_t triangles = 0;
    for (Edit& hole : holes) {
        hole = next_hole(solid, random, radius);
        for (const PartId part : ok(solid.apply(hole)).parts)
            if (const Mesh* mesh = solid.parts()[part].mesh.get())
                triangles += mesh->facets.size();
    }
    state.counters["triangles remade"] = static_cast<double>(triangles) / holes.size();
    for (std::size_t i = 0; state.KeepRunning(); i = (i + 1) % holes.size()) {
        if (i == 0) {
            state.PauseTiming();
            solid = start;
            own_matter(solid);
            state.ResumeTiming();
        }
        benchmark::DoNotOptimize(ok(solid.apply(holes[i])));
    }
}

/// One frame of an animation: a new field, and a new solid with its meshes.
void bending_wall(benchmark::State& state) {
    for (int frame = 0; state.KeepRunning(); ++frame) {
        const float curvature = 0.01f + 0.0001f * static_cast<float>(frame % 100);
        const Field wall = Field::shape(Cuboid{{4, 30, 30}}).inflated(1).bent(curvature).twisted(0.01f);
        benchmark::DoNotOptimize(ok(field_solid({wall, 1, expanded({}, 32)})));
    }
}

void liquid(benchmark::State& state) {
    test::Random random(1);
    std::array<Blob, 200> blobs;
    for (Blob& blob : blobs)
        blob = {{random.single(5, 95), random.single(5, 25), random.single(5, 95)}, 3.5f};
    while (state.KeepRunning())
        benchmark::DoNotOptimize(ok(field_solid({Field::blobs(blobs, 5), 1})));
}

/// The pixels of a picture that a cratered planet fills, about three quarters of which hit it.
void trace(benchmark::State& state) {
    test::Random random(1);
    Solid solid = ok(field_solid({planet().layered(std::array{FieldLayer{1, 5}}), 1}));
    for (int i = 0; i < 200; ++i)
        ok(solid.apply(next_hole(solid, random, hole_radius)));
    constexpr int side = 256;
    for (int pixel = 0; state.KeepRunning(); pixel = (pixel + 1) % (side * side)) {
        const auto across = [](int i) { return 0.7f * (static_cast<float>(i) / side - 0.5f); };
        benchmark::DoNotOptimize(
            solid.cast_ray({{0, 0, 300}, {across(pixel % side), across(pixel / side), -1}}));
    }
    report_rate(state, "rays", static_cast<double>(state.iterations()));
}

BENCHMARK_CAPTURE(mesh_sphere, , false)->Name("field/mesh_sphere/scree")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mesh_sphere, , true)
    ->Name("field/mesh_sphere/scree without SIMD")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(dig, , hole_radius, 0)->Name("field/remove_ball/scree")->Unit(benchmark::kMicrosecond);
// Smaller, since ten thousand of the larger would leave nothing.
BENCHMARK_CAPTURE(dig, , 4, 0)->Name("field/first_hole/scree")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(dig, , 4, 9950)
    ->Name("field/ten_thousandth_hole/scree")
    ->Unit(benchmark::kMicrosecond)
    ->Iterations(2000);
BENCHMARK(bending_wall)->Name("field/bending_wall/scree")->Unit(benchmark::kMillisecond);
BENCHMARK(liquid)->Name("field/liquid/scree")->Unit(benchmark::kMillisecond);
BENCHMARK(trace)->Name("field/cast_ray/scree");

} // namespace
} // namespace scree::bench
