// Scenes that are saved or rolled back at every step, beside a twin that runs straight.
#include "resume/fingerprint.h"
#include "resume/playground.h"
#include "support/files.h"
#include "support/random.h"

#include <scree/descriptions.h>

#include <gtest/gtest.h>

#include <functional>

namespace scree::test {
namespace {

constexpr double dt = 1.0 / 60;

SceneDef bare_earth() {
    return with(ok(read_scene("earth")), {"roads=[]", "zones=[]", R"(soils=["mud"])"});
}

std::filesystem::path write_wedge(const TempFolder& folder) {
    return folder.write("wedge.obj",
                        "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
}

/// Through bytes, so that the restored world shares no tile and no mesh with the living one.
SceneSnapshot unshared_snapshot_of(const Scene& scene) {
    SceneSnapshot snapshot = snapshot_of(scene);
    snapshot.world = ok(Snapshot::from_bytes(snapshot.world.to_bytes()));
    return snapshot;
}

/// What both twins are given before a step.
using Script = std::function<void(Scene&, int step)>;

/// A scene that runs straight, and a twin to which something that must not matter is done before every step.
class Twins {
public:
    using Detour = void (Twins::*)();

    explicit Twins(const SceneDef& def) : straight(ok(Scene::create(def))), twin_(ok(Scene::create(def))) {}

    void run(int steps, Detour detour, const Script& script = [](Scene&, int) {}) {
        for (int step = 0; step < steps; ++step) {
            script(straight, step);
            script(twin_, step);
            (this->*detour)();
            ok(straight.step(dt));
            ok(twin_.step(dt));
            ASSERT_EQ(fingerprint_of(twin_), fingerprint_of(straight)) << "after step " << step;
            const SolidTotals totals = straight.world().solid_totals();
            steps_with_hits_waiting += int{totals.hits_waiting > 0};
            steps_settling += int{totals.settling > 0};
        }
    }

    void none() {}
    void save_and_load() { twin_ = saved_and_loaded(twin_); }
    /// For a scene that takes long to make.
    void restore_from_bytes() { go_astray_and_back_to(unshared_snapshot_of(twin_)); }
    void roll_back() { go_astray_and_back_to(snapshot_of(twin_)); }

    Scene straight;
    int steps_with_hits_waiting = 0, steps_settling = 0;

private:
    void go_astray_and_back_to(const SceneSnapshot& snapshot) {
        const Pose above = twin_.to_world({random_.real(10, 14), 30, random_.real(10, 14)});
        if (random_.whole(0, 3) == 0)
            ok(twin_.shoot({above.position, rotate(above.rotation, Vec3{0, -1, 0})}, 0.8));
        for (int vehicle = 0; vehicle < std::ssize(twin_.def().vehicles); ++vehicle)
            twin_.drive(vehicle, {.throttle = random_.single(-1, 1), .steer = 1, .blade = 1});
        for (int steps = random_.whole(0, 2); steps > 0; --steps)
            ok(twin_.step(2 * dt));
        if (random_.whole(0, 29) == 0)
            twin_.reset_ground();
        ok(restore(twin_, snapshot));
    }

    Scene twin_;
    Random random_{1};
};

void check_collapse(Twins::Detour detour) {
    Twins twins(falling_tower());
    twins.run(370, detour); // Past the second review of the pieces that linger.
    const SolidTotals totals = twins.straight.world().solid_totals();
    EXPECT_GT(twins.steps_with_hits_waiting, 3);
    EXPECT_GT(twins.steps_settling, 10);
    EXPECT_GT(totals.bonds_broken, 0);
    EXPECT_GT(totals.loose, 10);
    EXPECT_LT(twins.straight.prop_pose(0).position.y, 3);
    EXPECT_GT(twins.straight.world().ground().volumes().removed, 0); // By the rubble.
}

TEST(Collapse, SavedAndLoadedAtEveryStepGivesTheSameHashes) {
    check_collapse(&Twins::save_and_load);
}

TEST(Collapse, RolledBackAtEveryStepGivesTheSameHashes) {
    check_collapse(&Twins::roll_back);
}

TEST(Collapse, OfEachMethodRestoredAtEveryStepGivesTheSameHashes) {
    for (const std::string method : {"csg", "implicit", "voxel"}) {
        SCOPED_TRACE(method);
        Twins twins(with(falling_tower(), {"solids.tower.method=" + method, "solids.tower.cell=0.2"}));
        twins.run(100, &Twins::restore_from_bytes);
        EXPECT_GT(twins.straight.world().solid_totals().loose, 0);
    }
}

TEST(Playground, SavedAndLoadedAtEveryStepGivesTheSameHashes) {
    Twins twins(playground());
    twins.run(120, &Twins::save_and_load);
    for (int vehicle = 0; vehicle < 3; ++vehicle)
        EXPECT_GT(twins.straight.distance(vehicle), 0.05) << vehicle;
}

TEST(Playground, RolledBackStraightAfterAnyInputGivesTheSameHashes) {
    const TempFolder folder;
    const std::filesystem::path wedge = write_wedge(folder);
    const Ray at_the_wedge{{30.1, 9, 40.1}};
    Twins twins(playground());
    twins.run(130, &Twins::roll_back, [&](Scene& scene, int step) {
        switch (step) {
        case 10: ok(scene.drop_model(wedge, at_the_wedge)); break;
        case 20: ok(scene.replace_vehicle(0, ok(read_vehicle("buggy")))); break;
        case 30: scene.command_wheels(2, std::vector<WheelCommand>(6, {2.0f, 0, 0.3f})); break;
        case 40: scene.walk(0, {{1, -1}}); break;
        case 50: EXPECT_NE(ok(scene.switch_method({{29.6, 9, 39.6}})), ""); break;
        case 60: ok(scene.shoot({{24, 9, 24}}, 1.5)); break;
        case 70: scene.recover_vehicle(1); break;
        case 80: ok(scene.set_soil(0, ok(read_soil("snow")))); break;
        case 90: scene.drive(0, {.brake = 1, .handbrake = 1}); break;
        case 120: scene.reset_ground(); break;
        default: break;
        }
    });
}

TEST(Playground, GoesBackAndOnOverAReplacedVehicleAndADroppedModel) {
    const TempFolder folder;
    Scene scene = ok(Scene::create(playground()));
    std::vector<std::pair<SceneSnapshot, Fingerprint>> moments;
    const auto note = [&] {
        const SceneSnapshot snapshot = snapshot_of(scene);
        ok(scene.step(0.25));
        moments.emplace_back(snapshot, fingerprint_of(scene));
    };
    note();
    ok(scene.replace_vehicle(0, ok(read_vehicle("lorry"))));
    note();
    ok(scene.drop_model(write_wedge(folder), {{30, 9, 40}}));
    ok(scene.replace_vehicle(1, ok(read_vehicle("buggy"))));
    note();
    Scene fresh = ok(Scene::create(playground()));
    for (const int moment : {2, 0, 1, 2, 1}) {
        for (Scene* each : {&scene, &fresh}) {
            ok(restore(*each, moments[moment].first));
            ok(each->step(0.25));
            EXPECT_EQ(fingerprint_of(*each), moments[moment].second) << moment;
        }
    }
}

TEST(Tunnel, RestoredAtEveryStepOfDiggingAndDrivingGivesTheSameHashes) {
    Twins twins(
        with({.terrain = {.size = 64, .grading = {{{{0, 36}, {64, 36}}, 9, 14, 4}}}},
             {R"(soils=["hard-clay"])",
              R"(tunnels=[{"points": [[30, 0, 23], [30, 0, 49]], "width": 4, "height": 3.2, "speed": 14}])",
              R"(props=[{"position": [30.5, 26.5], "mass": 20}])",
              R"(vehicles=[{"base": "truck", "position": [30, 21.5], "heading": 180,
                                    "driver": {"script": [{"time": 0, "throttle": 1}]}}])"}));
    twins.run(150, &Twins::restore_from_bytes);
    const DVec3 truck = twins.straight.vehicle(0).pose.position;
    EXPECT_TRUE(twins.straight.world().ground().contains({truck.x, 4, truck.z}));
    EXPECT_NEAR(truck.y, 0, 0.3);
}

TEST(Planet, RestoredAtEveryStepWhileBodiesFreezeAndThawGivesTheSameHashes) {
    Twins twins(with(falling_tower(bare_earth()),
                     {R"(vehicles=[
        {"base": "truck", "position": [0, 0], "driver": {"straight": true}},
        {"base": "buggy", "position": [-8, 0], "driver": {"script": [{"time": 0, "throttle": 1}]}}])",
                      R"(walkers=[{"position": [4, 4], "route": [[4, 20]]}])", "player=vehicle"}));
    const LatLon home = twins.straight.def().terrain.planet.start;
    const SceneSnapshot start = snapshot_of(twins.straight);
    std::vector<DVec3> crate;
    twins.run(90, &Twins::restore_from_bytes, [&](Scene& scene, int step) {
        if (step == 40)
            ok(scene.teleport(0, {-home.latitude, home.longitude + 2}));
        if (step == 60)
            ok(scene.teleport(0, home));
        if (&scene == &twins.straight)
            crate.push_back(scene.prop_pose(0).position);
    });
    EXPECT_EQ(twins.straight.origin_shifts(), 2);
    EXPECT_EQ(crate.at(41), crate.at(59));
    EXPECT_NE(crate.at(60), crate.back());

    // And across the planet in one go, both ways.
    Scene& scene = twins.straight;
    ok(scene.teleport(0, {-home.latitude, home.longitude + 2}));
    const SceneSnapshot away = snapshot_of(scene);
    ok(scene.step(0.1));
    const Fingerprint expected = fingerprint_of(scene);
    ok(restore(scene, start));
    EXPECT_EQ(fingerprint_of(scene), fingerprint_of(ok(Scene::create(scene.def()))));
    ok(restore(scene, away));
    ok(scene.step(0.1));
    EXPECT_EQ(fingerprint_of(scene), expected);
}

TEST(Planet, ATunnelRestoredAtEveryStepGivesTheSameHashes) {
    Twins twins(with(ok(read_scene("expedition")),
                     {"solids=[]", "hits=[]", "shots=[]", "props=[]", "tunnels[0].time=0",
                      "tunnels[0].speed=60", "vehicle.position=[0,-76]", "vehicle.heading=0",
                      "vehicle.driver.route=[]", R"(vehicle.driver.script=[{"time": 0, "throttle": 1}])"}));
    const auto roofed = [&] {
        const Ground& ground = twins.straight.world().ground();
        const DVec3 truck = twins.straight.vehicle(0).pose.position;
        return ground.contains(truck + ground.up(truck) * 5.5) && !ground.contains(truck + ground.up(truck));
    };
    twins.run(50, &Twins::restore_from_bytes);
    while (!roofed() && twins.straight.time() < 6 && !HasFailure())
        twins.run(20, &Twins::none);
    twins.run(20, &Twins::restore_from_bytes);
    EXPECT_TRUE(roofed());
}

} // namespace
} // namespace scree::test
