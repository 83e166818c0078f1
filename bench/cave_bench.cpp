// Digging a tunnel, meshing it, and queries in it and far from it.
#include "figures.h"

#include <scree/world.h>

namespace scree::bench {
namespace {

constexpr int bites = 60;

/// A ridge 12 m high along z = 0, whose feet are at z = -60 and 60.
World ridge() {
    constexpr int side = 513;
    std::vector<float> heights(std::size_t{side} * side);
    for (int i = 0; i < side * side; ++i) {
        const double x = i % side;
        const double z = (i - x) / side - 256;
        heights[i] =
            static_cast<float>(std::clamp(60 - std::abs(z), 0.0, 12.0) + 0.3 * std::sin(x / 3 + z / 5));
    }
    return ok(World::create(
        {.ground = {.columns = side, .rows = side, .heights = heights, .origin = {-256, 0, -256}}}));
}

/// Takes a tunnel that is 5 m wide and high 2 m further, from the middle of the ridge outward.
void bite(World& world, int index, double x = 0) {
    const double z = index % 2 == 0 ? index + 1 : -index;
    ok(world.apply(Edit{Cuboid{{2.5f, 2.5f, 1.3f}}, {{x + 0.05 * z, 2.9, z}, axis_angle({0, 1, 0}, 0.05)}}));
    ok(world.step(1.0 / 60));
}

World tunnelled(std::initializer_list<double> places) {
    World world = ridge();
    for (const double x : places)
        for (int i = 0; i < bites; ++i)
            bite(world, i, x);
    return world;
}

void cave_dig(benchmark::State& state) {
    World world = ridge();
    int index = 0;
    while (state.KeepRunning()) {
        if (index == bites)
            world.reset();
        index %= bites;
        bite(world, index++);
    }
}

/// One iteration is one block that has walls.
void cave_mesh(benchmark::State& state) {
    const World world = tunnelled({0});
    const auto level = static_cast<int>(state.range(0));
    Mesh mesh;
    std::vector<CaveId> blocks = world.ground().caves();
    std::erase_if(blocks, [&](CaveId block) {
        return world.ground().cave_mesh(block, 0, mesh) && mesh.indices.empty();
    });
    std::size_t meshed = 0;
    std::size_t triangles = 0;
    while (state.KeepRunning()) {
        ok(world.ground().cave_mesh(blocks[meshed++ % blocks.size()], level, mesh));
        triangles += mesh.facets.size();
    }
    state.counters["triangles"] = static_cast<double>(triangles) / static_cast<double>(meshed);
}

void cave_wheel(benchmark::State& state) {
    const World world = tunnelled({0});
    int step = 0;
    while (state.KeepRunning())
        benchmark::DoNotOptimize(
            world.ground().cast_wheel({{0.47f, 0.3f}, {{0, 1.2, 0.01 * (step++ % 1000)}}}));
}

/// 64 beams from 25° down to 2° up, fired 256 times in a turn, to 120 m.
void cave_lidar(benchmark::State& state, std::initializer_list<double> tunnels, DVec3 eye) {
    const World world = tunnelled(tunnels);
    std::vector<Ray> rays(std::size_t{64} * 256);
    for (int i = 0; i < std::ssize(rays); ++i) {
        const int column = i / 64;
        const Quat aim = axis_angle({0, 1, 0}, radians(360.0 / 256 * column)) *
                         axis_angle({1, 0, 0}, radians(25 - 27.0 / 63 * (i % 64)));
        rays[i] = {eye, rotate(aim, Vec3{0, 0, 1}), 120};
    }
    std::vector<WorldRayHit> hits(rays.size());
    while (state.KeepRunning())
        ok(world.cast_rays(rays, hits));
    report_rate(state, "rays", static_cast<double>(rays.size()) * static_cast<double>(state.iterations()));
}

BENCHMARK(cave_dig)->Unit(benchmark::kMicrosecond);
BENCHMARK(cave_mesh)->DenseRange(0, Ground::max_cave_level)->Unit(benchmark::kMicrosecond);
BENCHMARK(cave_wheel)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(cave_lidar, no_caves, {}, {0, 2, -70})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(cave_lidar, far_from_one, {200}, {0, 2, -70})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(cave_lidar, between_two, {-200, 200}, {0, 2, -70})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(cave_lidar, at_the_mouth, {3}, {0, 2, -70})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(cave_lidar, inside, {0}, {0, 2.4, 0})->Unit(benchmark::kMillisecond);

} // namespace
} // namespace scree::bench
