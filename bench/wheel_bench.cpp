// One wheel of 0.47 x 0.30 m under 6 kN, for one 60 Hz step at 2 m/s, with heaping. It always rolls on fresh
// ground, at 30 degrees to the lattice, so the time includes making tiles and packing them.
#include "figures.h"
#include "soil/reference_ground.h"

#include <scree/descriptions.h>
#include <scree/world.h>

namespace scree::bench {
namespace {

constexpr double dt = 1.0 / 60;
constexpr int side = 48; // m
constexpr int steps_per_lane = 900, lanes = 12;

WheelImprint imprint(int step) {
    const Quat heading = axis_angle({0, 1, 0}, radians(30.0));
    const std::div_t place = std::div(step, steps_per_lane);
    const auto pose = [&](int along) {
        return Pose{DVec3{2 + 2.5 * place.quot, 0.47, 2} + rotate(heading, DVec3{0, 0, 2 * dt * along}),
                    heading};
    };
    return {.wheel = {0.47f, 0.3f},
            .from = pose(place.rem),
            .to = pose(place.rem + 1),
            .load = 6000,
            .longitudinal_slip = 0.4f};
}

/// Calls `press` with each imprint, and `renew` off the clock whenever the ground is used up.
template <class Renew, class Press>
void roll(benchmark::State& state, const Renew& renew, const Press& press) {
    std::vector<WheelImprint> imprints(steps_per_lane * lanes);
    for (int step = 0; WheelImprint& each : imprints)
        each = imprint(step++);
    for (std::size_t step = 0; state.KeepRunning(); step = (step + 1) % imprints.size()) {
        if (step == 0) {
            state.PauseTiming();
            renew();
            state.ResumeTiming();
        }
        press(imprints[step]);
    }
}

void library(benchmark::State& state, double cell, bool scalar) {
    World world = ok(World::create(
        {.ground = {.columns = side + 1, .rows = side + 1, .soil_cell = cell}, .scalar = scalar}));
    roll(
        state, [&] { world.reset(); },
        [&](const WheelImprint& next) {
            ok(world.press(next));
            benchmark::DoNotOptimize(ok(world.step(dt)));
        });
    state.SetLabel(std::string(world.simd()));
}

/// The contact query, with its forces, and then the furrow.
void bekker(benchmark::State& state, double cell, bool scalar) {
    Soil sand = ok(read_soil("dry-sand"));
    sand.model = SoilModel::bekker;
    World world = ok(World::create({.ground = {.columns = side + 1, .rows = side + 1, .soil_cell = cell},
                                    .soils = {sand},
                                    .scalar = scalar}));
    WheelContact contact;
    double sunk = 0;
    roll(
        state, [&] { world.reset(); },
        [&](WheelImprint next) {
            const Vec3 velocity = to_float((next.to.position - next.from.position) / dt);
            next.from.position.y -= sunk;
            next.to.position.y -= sunk;
            contact = world
                          .contact({.wheel = next.wheel,
                                    .pose = next.to,
                                    .load = next.load,
                                    .velocity = velocity,
                                    .spin = (2 + next.longitudinal_slip) / next.wheel.radius,
                                    .dt = static_cast<float>(dt),
                                    .churn = contact.churn})
                          .value();
            sunk += contact.distance;
            next.to.position.y -= contact.distance;
            next.seated = true;
            ok(world.press(next));
            benchmark::DoNotOptimize(ok(world.step(dt)));
        });
    state.SetLabel(std::string(world.simd()));
}

void reference(benchmark::State& state, double cell) {
    const int samples = static_cast<int>(side / cell);
    std::optional<test::ReferenceGround> ground;
    roll(
        state, [&] { ground.emplace(samples, samples, cell, std::vector<float>(samples * samples), Soil()); },
        [&](const WheelImprint& next) { ground->press(next, dt); });
}

const bool registered = [] {
    for (const auto& [size, cell] : {std::pair<std::string, double>{"5cm/", 0.05}, {"2cm/", 0.02}}) {
        for (auto* added :
             {benchmark::RegisterBenchmark("wheel/graphs/" + size + "scree", library, cell, false),
              benchmark::RegisterBenchmark("wheel/graphs/" + size + "scree without SIMD", library, cell,
                                           true),
              benchmark::RegisterBenchmark("wheel/graphs/" + size + "the scalar reference", reference, cell),
              benchmark::RegisterBenchmark("wheel/bekker/" + size + "scree", bekker, cell, false),
              benchmark::RegisterBenchmark("wheel/bekker/" + size + "scree without SIMD", bekker, cell,
                                           true)})
            added->Unit(benchmark::kMicrosecond);
    }
    return true;
}();

} // namespace
} // namespace scree::bench
