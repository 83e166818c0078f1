// An Earth-sized planet: starting on it, building its patches, shifting the origin, and covering distance.
#include "figures.h"
#include "io/descriptions/scene_file.h"
#include "io/resident_memory.h"
#include "scene/patch_preparer.h"
#include "scene/physics.h"
#include "scene/scene.h"
#include "scene/stage.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>

#include <chrono>

namespace scree::bench {
namespace {

constexpr float dt = 1.0f / 60;

SceneDef straight_drive(double speed) {
    const std::array<std::string, 2> overrides{"roads=[]", "vehicle.driver.straight=true"};
    SceneDef def = ok(with_overrides(ok(read_scene("earth")), overrides));
    def.vehicles[0].driver.speed = speed;
    return def;
}

/// Spread over the whole planet.
LatLon place_number(int number) {
    return {radians(number * 37 % 181 - 90.0), radians(number * 101.0)};
}

/// From a scene's description to the end of its first step.
void start(benchmark::State& state) {
    SceneDef def = straight_drive(5);
    std::optional<Scene> scene;
    for (int number = 0; state.KeepRunning(); ++number) {
        def.terrain.planet.start = place_number(number);
        ok(scene.emplace(ok(Scene::create(def, {.threads = 2}))).step(dt));
        state.PauseTiming();
        scene.reset();
        state.ResumeTiming();
    }
}

void heights(benchmark::State& state, bool scalar) {
    PlanetDef def;
    def.scalar = scalar;
    const Planet planet = ok(Planet::create(def));
    for (int number = 0; state.KeepRunning(); ++number)
        benchmark::DoNotOptimize(
            planet.map_of(patch_at(direction_of(place_number(number)), planet.physics_level())));
}

/// A game of its own, with its frame at the usual start.
struct PlanetGame {
    PlanetGame()
        : physics(2, 1024, 9.81),
          world(ok(World::create(
              {.executor = physics.executor(), .teleport_speed = 400, .planet = ok(Planet::create())}))),
          stage(world, ScenePlanet{}.start),
          adapter(ok(jolt::Adapter::create(physics.system(), world, {.frame = stage.to_world(DVec3{})}))) {}

    JPH::BodyID add_box(const Pose& pose) {
        return physics.system().GetBodyInterface().CreateAndAddBody(
            {new JPH::BoxShape({1, 0.5f, 2}), adapter.to_physics(pose.position),
             adapter.to_physics(pose.rotation), JPH::EMotionType::Dynamic, Physics::moving_layer},
            JPH::EActivation::Activate);
    }

    Physics physics;
    World world;
    Stage stage;
    jolt::Adapter adapter;
};

/// Back and forth between two patches, with every body awake.
void shift(benchmark::State& state) {
    PlanetGame game;
    for (int i = 0; i < 1000; ++i) {
        const std::div_t place = std::div(i, 32);
        game.add_box(game.stage.to_world(DVec3{5.0 * place.rem, 500, 5.0 * place.quot}));
    }
    ok(game.physics.update(dt));
    ok(game.adapter.step(dt));
    for (double east = 700; state.KeepRunning(); east = -east)
        if (!ok(game.adapter.follow(game.stage.to_world(DVec3{east, 0, 0}).position)))
            state.SkipWithError("the frame did not move");
}

/// Carries a body just over the ground, and four wheels on it, for 15 s by the clock on the wall.
void ground_speed(benchmark::State& state) {
    using Clock = std::chrono::steady_clock;
    constexpr int steps = 900;
    const double speed = static_cast<double>(state.range(0)) / 3.6;
    PlanetGame game;
    const auto pose_at = [&](int step, DVec3 offset) {
        const Pose pose = game.stage.to_world(DVec3{offset.x, 0, offset.z + speed * dt * step});
        return Pose{game.world.planet()->ground_at(pose.position) + normalized(pose.position) * offset.y,
                    pose.rotation};
    };
    const JPH::BodyID body = game.add_box(pose_at(0, {0, 1, 0}));
    PatchPreparer preparer(game.world);
    ok(game.world.prepare(patch_at(pose_at(0, {}).position, game.world.planet()->physics_level())));

    while (state.KeepRunning()) {
        const auto began = Clock::now();
        for (int step = 1; step <= steps; ++step) {
            const Pose pose = pose_at(step, {0, 1, 0});
            ok(game.adapter.follow(pose.position));
            preparer.look_ahead(pose.position, rotate(pose.rotation, to_float({0, 0, speed})));
            ok(game.adapter.place(body, pose));
            ok(game.physics.update(dt));
            for (const DVec3 hub :
                 {DVec3{-1, 0.4, -1.5}, DVec3{1, 0.4, -1.5}, DVec3{-1, 0.4, 1.5}, DVec3{1, 0.4, 1.5}})
                ok(game.world.press(
                    WheelImprint{.from = pose_at(step - 1, hub), .to = pose_at(step, hub), .load = 6000}));
            ok(game.adapter.step(dt));
            std::this_thread::sleep_until(began + std::chrono::duration<double>(step / 60.0));
        }
    }
    state.counters["waits"] = static_cast<double>(game.world.patch_cache().waits);
    state.counters["patches"] = static_cast<double>(game.world.patch_cache().built);
    state.counters["rut_m3"] = game.world.ground().volumes().removed;
}

void memory(benchmark::State& state) {
    while (state.KeepRunning()) {
        Scene scene = ok(Scene::create(straight_drive(20), {.threads = 2}));
        while (scene.distance(0) < 100'000 && scene.time() < 50'000)
            ok(scene.step(dt));
        state.counters["km"] = scene.distance(0) / 1000;
        state.counters["process_MB"] = resident_megabytes();
        state.counters["ruts_MB"] = static_cast<double>(scene.world().ground().bytes()) / 1e6;
        state.counters["bodies_lost"] = scene.bodies_lost();
        state.counters["recoveries"] = scene.recoveries(0);
    }
}

const bool registered = [] {
    constexpr auto ms = benchmark::kMillisecond;
    benchmark::RegisterBenchmark("planet/start to drivable/scree", start)
        ->Iterations(10)
        ->UseRealTime()
        ->Unit(ms);
    benchmark::RegisterBenchmark("planet/a patch's heights/scree", heights, false)->Iterations(20)->Unit(ms);
    benchmark::RegisterBenchmark("planet/a patch's heights/scalar", heights, true)->Iterations(20)->Unit(ms);
    benchmark::RegisterBenchmark("planet/origin shift of 1000 bodies/scree", shift)->Unit(ms);
    benchmark::RegisterBenchmark("planet/ground speed in km per hour/scree", ground_speed)
        ->Arg(300)
        ->Arg(1000)
        ->Iterations(1)
        ->Unit(ms);
    benchmark::RegisterBenchmark("planet/memory after 100 km/scree", memory)->Iterations(1)->Unit(ms);
    return true;
}();

} // namespace
} // namespace scree::bench
