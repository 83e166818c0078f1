// A spinning lidar on ground that has been driven over and blasted.
#include "figures.h"
#include "support/random.h"

#include <scree/convex.h>
#include <scree/world.h>

namespace scree::bench {
namespace {

enum class Site : std::uint8_t { map, rubble, planet };

constexpr float wheel_radius = 0.47f;

World make_world(Site site) {
    if (site == Site::planet)
        return ok(World::create({.planet = ok(Planet::create())}));
    constexpr int side = 513;
    std::vector<float> heights(std::size_t{side} * side);
    for (int i = 0; i < side * side; ++i) {
        const double x = i % side;
        const double z = (i - x) / side;
        heights[i] =
            static_cast<float>(3 * std::sin(x / 31) * std::cos(z / 23) + 0.3 * std::sin(x / 3 + z / 5));
    }
    return ok(World::create(
        {.ground = {.columns = side, .rows = side, .heights = heights, .origin = {-256, 0, -256}}}));
}

/// Twelve trucks' tracks of 100 m that cross near the middle, 40 craters, and perhaps 500 stones.
void deform(World& world, const Pose& frame, bool stones) {
    test::Random random(1);
    const auto ground_at = [&](DVec3 local) {
        return world.ground().surface_at(from_local(frame, local))->position;
    };
    const DVec3 up = rotate(frame.rotation, DVec3{0, 1, 0});
    for (int track = 0; track < 12; ++track) {
        const Quat turn = axis_angle({0, 1, 0}, random.real(0, 6.3));
        const double aside = random.real(-15, 15);
        const auto hub = [&](double across, int step) {
            return Pose{ground_at(rotate(turn, DVec3{aside + across, 0, step * 0.1 - 50})) +
                            up * wheel_radius,
                        frame.rotation * turn};
        };
        for (int step = 0; step < 1000; ++step) {
            for (const double across : {-0.9, 0.9})
                ok(world.press(
                    WheelImprint{{wheel_radius, 0.3f}, hub(across, step), hub(across, step + 1), 8000}));
            ok(world.step(1.0 / 60));
        }
    }
    for (int i = 0; i < 40; ++i)
        ok(world.apply(
            Crater{ground_at({random.real(-40, 40), 0, random.real(-40, 40)}), random.single(1, 3), 0.8f}));
    const Solid stone = ok(convex_solid({.blocks = {{.shape = Cuboid{{0.2f, 0.15f, 0.25f}}}}}));
    for (int i = 0; stones && i < 500; ++i)
        ok(world.add_solid({.solid = stone,
                            .pose = {ground_at({random.real(-40, 40), 0, random.real(-40, 40)})},
                            .stress = false}));
    for (int step = 0; step < 300; ++step)
        ok(world.step(1.0 / 60));
}

/// 64 beams from 25° down to 2° up, fired 1,024 times in a turn, from 2 m up, to 120 m.
void lidar(benchmark::State& state, Site site) {
    World world = make_world(site);
    Pose frame;
    if (const Planet* planet = world.planet())
        frame =
            planet->frame_of(patch_at(direction_of({radians(46.5), radians(8.0)}), planet->physics_level()));
    deform(world, frame, site == Site::rubble);
    const DVec3 eye =
        world.ground().surface_at(frame.position)->position + rotate(frame.rotation, DVec3{0, 2, 0});

    std::vector<Ray> rays(std::size_t{64} * 1024);
    for (int i = 0; i < std::ssize(rays); ++i) {
        const int column = i / 64;
        const Quat aim = frame.rotation * axis_angle({0, 1, 0}, radians(360.0 / 1024 * column)) *
                         axis_angle({1, 0, 0}, radians(25 - 27.0 / 63 * (i % 64)));
        rays[i] = {eye, rotate(aim, Vec3{0, 0, 1}), 120};
    }
    std::vector<WorldRayHit> hits(rays.size());
    while (state.KeepRunning())
        ok(world.cast_rays(rays, hits));

    const auto on_marks = std::ranges::count_if(hits, [&](const WorldRayHit& hit) {
        return hit && world.ground().surface_at(hit.position)->change != 0;
    });
    state.counters["share_on_marks"] = static_cast<double>(on_marks) / static_cast<double>(hits.size());
    report_rate(state, "rays", static_cast<double>(rays.size()) * static_cast<double>(state.iterations()));
}

BENCHMARK_CAPTURE(lidar, map, Site::map)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(lidar, rubble, Site::rubble)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(lidar, planet, Site::planet)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace scree::bench
