// The scene `expedition` as a busy game: eight vehicles, ten blasts a second and 500 loose pieces.
#include "busy_steps.h"
#include "io/descriptions/scene_file.h"
#include "io/solids_def.h"
#include "scene/scene.h"
#include "support/random.h"

#include <chrono>

namespace scree::bench {
namespace {

constexpr double dt = 1.0 / 60;
constexpr int vehicles = 8, live_pieces = 500, steps_between_blasts = 6;

/// The script's own truck goes through the outpost and the tunnel. The others drive circuits of the marsh.
SceneDef busy_scene() {
    SceneDef def = ok(read_scene("expedition"));
    for (int i = 1; i < vehicles; ++i) {
        SceneVehicle vehicle = def.vehicles[0];
        const auto on_circuit = [&](int eighths) {
            const double angle = radians(45.0 * eighths + 360.0 * i / (vehicles - 1));
            return DVec2{24 * std::cos(angle), -2 + 22 * std::sin(angle)};
        };
        vehicle.position = on_circuit(0) + DVec2{6, 0};
        vehicle.driver.route.clear();
        for (int eighths = 1; eighths < 80; ++eighths)
            vehicle.driver.route.push_back(on_circuit(eighths) + DVec2{6, 0});
        def.vehicles.push_back(vehicle);
    }
    auto solids = std::make_shared<SolidsDef>(solids_of(def));
    solids->budget.max_pieces = live_pieces;
    def.solids = solids;
    return def;
}

/// A shell of 1 m radius, from any side. It is aimed at one of the walls or the buildings.
void blast_somewhere(Scene& scene, test::Random& random) {
    const auto& solids = solids_of(scene.def()).solids;
    const auto pick = static_cast<std::size_t>(random.real(0, 2.0 * static_cast<double>(solids.size())));
    const double side = random.real(0, 1) < 0.5 ? -1 : 1;
    const DVec2 on_wall = random.real(0, 1) < 0.5 ? DVec2{random.real(-16, 16), -54 + 12 * side}
                                                  : DVec2{16 * side, random.real(-66, -42)};
    const DVec2 place = pick > 0 && pick < solids.size() ? solids[pick].placement.place.position +
                                                               DVec2{random.real(-2, 2), random.real(-2, 2)}
                                                         : on_wall;
    const DVec3 target = scene.world().planet()->ground_at(scene.to_world({place.x, 0, place.z}).position);
    const double bearing = radians(random.real(0, 360));
    const Pose site{target, scene.to_world({}).rotation};
    const DVec3 aim = from_local(site, DVec3{0, random.real(0, 3), 0});
    const DVec3 from = from_local(site, DVec3{12 * std::cos(bearing), 12, 12 * std::sin(bearing)});
    ok(scene.shoot({from, to_float(aim - from)}, 1));
}

/// Blasts bring the loose pieces up to the budget. The steps of the next ten seconds are timed by the clock
/// on the wall, while the blasts go on and the tunnel is dug.
void expedition(benchmark::State& state) {
    Scene scene = ok(Scene::create(busy_scene(), {.threads = static_cast<int>(state.range(0))}));
    test::Random random(1);
    int step = 0;
    const auto advance = [&] {
        const auto start = std::chrono::steady_clock::now();
        if (++step % steps_between_blasts == 0)
            blast_somewhere(scene, random);
        ok(scene.step(dt));
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    };
    while (scene.time() < 8 || (scene.world().solid_totals().loose < live_pieces && scene.time() < 60))
        advance();
    state.counters["from_s"] = scene.time();

    double moving = 0;
    report_steps(state, scene, [&] {
        const double taken = advance();
        for (int i = 0; i < vehicles; ++i)
            moving += std::abs(scene.vehicle(i).speed) > 0.5f ? 1 : 0;
        return taken;
    });
    state.counters["vehicles_moving"] = moving / static_cast<double>(state.iterations());
}

const bool registered =
    register_steps("expedition/8 vehicles, 10 blasts a second, 500 pieces/scree", expedition);

} // namespace
} // namespace scree::bench
