// Saves of version 1, which every later release must open. fixtures/make.sh made them from fixtures/scenes.
#include "scene/saves/scene_save.h"
#include "support/files.h"
#include "support/results.h"

#include <map>
#include <numbers>

namespace scree::test {
namespace {

namespace fs = std::filesystem;

const fs::path fixtures = fs::path(SCREE_SAVE_FIXTURES) / "v1";

double change_at(const Scene& scene, double x, double z) {
    return scene.world().ground().surface_at(scene.to_world({x, 0, z}).position).value().change;
}

WorldRayHit cast(const Scene& scene, DVec3 from, Vec3 direction) {
    return scene.world().cast_ray({from, direction});
}

void expect_ruts(const Scene& scene) {
    EXPECT_GT(scene.distance(0), 1);
    EXPECT_LT(change_at(scene, 32.85, 40), -0.005);
    EXPECT_LT(change_at(scene, 45, 20), -0.1);
    EXPECT_LT(change_at(scene, 20, 45), -0.1);
    EXPECT_EQ(change_at(scene, 10, 10), 0);
    EXPECT_NEAR(scene.prop_pose(0).position.x, 20, 0.5);
}

void expect_planet(const Scene& scene) {
    ASSERT_NE(scene.world().planet(), nullptr);
    EXPECT_GT(scene.distance(0), 1);
    EXPECT_LT(change_at(scene, 12, 0), -0.1);
    EXPECT_EQ(change_at(scene, -12, 0), 0);
}

void expect_caves(const Scene& scene) {
    EXPECT_NEAR(cast(scene, {32, -3, 32}, {0, -1, 0}).position.y, -4, 0.15);
    EXPECT_NEAR(cast(scene, {32, -3, 32}, {0, 1, 0}).position.y, -2, 0.15);
    EXPECT_NEAR(cast(scene, {32, 5, 32}, {0, -1, 0}).position.y, 0, 0.01);
}

void expect_planet_cave(const Scene& scene) {
    const Pose inside = scene.to_world({0, -5, 0});
    for (const float way : {-1.0f, 1.0f}) {
        const WorldRayHit wall = cast(scene, inside.position, rotate(inside.rotation, Vec3{0, way, 0}));
        EXPECT_NEAR(length(wall.position - inside.position), 1, 0.15);
    }
}

void expect_pierced(const Scene& scene) {
    EXPECT_FALSE(scene.world().cast_ray_at_solids({{0, 5, 0}, {0, -1, 0}}));
    EXPECT_NEAR(cast(scene, {5, 0, 0}, {-1, 0, 0}).position.x, 2, 0.1);
}

void expect_vox(const Scene& scene) {
    const Solid& cube = scene.world().solid(scene.solid("cube"))->solid;
    EXPECT_EQ(cube.method(), Method::voxel);
    EXPECT_NEAR(cube.volume(), 7, 1e-6);
}

void expect_queued(const Scene& scene) {
    EXPECT_EQ(scene.world().solid_totals().hits_waiting, 2);
    EXPECT_FALSE(cast(scene, {31, 2, 40}, {0, 0, -1}));
    EXPECT_TRUE(cast(scene, {33, 2, 40}, {0, 0, -1}));
}

template <Method method>
void expect_wall(const Scene& scene) {
    EXPECT_EQ(scene.world().solid(scene.solid("wall"))->solid.method(), method);
    EXPECT_FALSE(cast(scene, {32, 1, 40}, {0, 0, -1}));
    EXPECT_NEAR(cast(scene, {33.1, 1, 40}, {0, 0, -1}).position.z, 32.25, 0.07);
}

void expect_height_map(const Scene& scene) {
    EXPECT_EQ(scene.world().solid(scene.solid("ball"))->solid.method(), Method::height_map);
    EXPECT_NEAR(cast(scene, {0, 5, 0}, {0, -1, 0}).position.y, 1.3, 0.15);
    EXPECT_NEAR(cast(scene, {5, 0, 0}, {-1, 0, 0}).position.x, 2, 0.05);
}

void expect_debris(const Scene& scene) {
    EXPECT_GT(scene.world().solid_totals().loose, 3);
}

void expect_vehicles(const Scene& scene) {
    ASSERT_EQ(scene.def().vehicles.size(), 5);
    EXPECT_EQ(scene.def().vehicles[3].def.running_gear, RunningGear::tracks);
    EXPECT_EQ(scene.def().vehicles[4].def.running_gear, RunningGear::rocker_bogie);
    EXPECT_TRUE(scene.vehicle(3).blade);
    for (int i = 0; i < 5; ++i) {
        EXPECT_GT(scene.vehicle(i).speed, 0.1) << i;
        EXPECT_NEAR(scene.vehicle(i).pose.position.x, 12 + 10 * i, 1) << i;
    }
}

void expect_figures(const Scene& scene) {
    EXPECT_NEAR(scene.walker(0).pose.position.z, 40 - 1.4, 0.5);
    ASSERT_EQ(scene.figures().size(), 2);
    EXPECT_NEAR(scene.figures()[1][0].pose.position.y, 8 - 9.81 / 2, 0.7);
}

void expect_assets(const Scene& scene) {
    EXPECT_EQ(scene.map().columns, 5);
    EXPECT_GT(scene.overlay().width, 0);
    EXPECT_LT(change_at(scene, 8, 24), -0.1);
    const double eighth_of_a_ball = std::numbers::pi / 6 / 8; // The cutter has facets, and is a little less.
    EXPECT_NEAR(scene.world().solid_totals().removed / eighth_of_a_ball, 0.9, 0.1);
    const WorldRayHit lid = cast(scene, {16, 200, 16}, {0, -1, 0});
    EXPECT_NE(scene.image(scene.world().material(lid.material).texture), nullptr);
}

void expect_crater(const Scene& scene) {
    EXPECT_LT(change_at(scene, 32, 32), -0.1);
    EXPECT_EQ(change_at(scene, 10, 10), 0);
}

void expect_spring(const Scene& scene) {
    EXPECT_NE(scene.world().solid(scene.solid("spring")), nullptr);
    EXPECT_NEAR(cast(scene, {32, 9, 32}, {0, -1, 0}).position.y, 4, 0.1);
}

const std::map<std::string, void (*)(const Scene&)> contents_of{
    {"assets", expect_assets},
    {"caves", expect_caves},
    {"convex", expect_wall<Method::convex>},
    {"csg", expect_wall<Method::csg>},
    {"debris", expect_debris},
    {"figures", expect_figures},
    {"height_map", expect_height_map},
    {"implicit", expect_wall<Method::implicit>},
    {"moon", expect_crater},
    {"mountains", expect_crater},
    {"pierced", expect_pierced},
    {"planet", expect_planet},
    {"planet_cave", expect_planet_cave},
    {"queued", expect_queued},
    {"ruts", expect_ruts},
    {"shore", expect_crater},
    {"spring", expect_spring},
    {"vehicles", expect_vehicles},
    {"vox", expect_vox},
    {"voxel", expect_wall<Method::voxel>},
};

/// What the program reported as it wrote the save.
struct Recorded {
    explicit Recorded(const std::string& name) {
        std::ifstream file(fixtures / (name + ".txt"));
        std::string key;
        file >> key >> seconds >> std::hex >> key >> hash >> key >> physics_hash;
    }
    double seconds = -1;
    std::uint64_t hash = 0, physics_hash = 0;
};

/// Only the saved moment is compared exactly. What follows depends on the simulation, which may change.
class Version1 : public testing::TestWithParam<std::string> {
protected:
    void check_and_run_on(Scene& scene) const {
        EXPECT_NEAR(scene.time(), recorded.seconds, 1e-6);
        EXPECT_EQ(scene.world().hash(), recorded.hash);
        contents_of.at(GetParam())(scene);
        for (int i = 0; i < 60; ++i)
            ok(scene.step(1.0 / 60));
        EXPECT_EQ(scene.bodies_lost(), 0);
        EXPECT_EQ(scene.world().solid_totals().hits_waiting, 0);
    }

    Recorded recorded{GetParam()};
    fs::path file = fixtures / (GetParam() + ".scree");
};

TEST_P(Version1, OpensAsItWasSavedAndRunsOn) {
    EXPECT_EQ(ok(ok(SaveFile::read(file)).world_hash()), recorded.hash);
    const SavedScene saved = ok(read_saved_scene(file));
    Scene scene = ok(resume(saved));
    if (resumes_exactly(saved.snapshot)) {
        EXPECT_EQ(scene.physics_hash(), recorded.physics_hash);
    }
    check_and_run_on(scene);
}

// Jolt's own state is of use only to the build that wrote it.
TEST_P(Version1, OpensUnderAnotherBuildOfJolt) {
    SaveFile chunks = ok(SaveFile::read(file));
    chunks.remove("scree.jolt");
    Scene scene = ok(resume(ok(from_chunks(chunks, file))));
    check_and_run_on(scene);
}

TEST_P(Version1, OpensAsAGamesWorldAlone) {
    Scene fresh = ok(Scene::create(ok(read_saved_scene(file)).def));
    ok(load_world(file, fresh.world()));
    EXPECT_EQ(fresh.world().hash(), recorded.hash);
}

TEST(Version1Saves, AreEachChecked) {
    for (const fs::directory_entry& scene : fs::directory_iterator(fixtures.parent_path() / "scenes"))
        EXPECT_TRUE(contents_of.contains(scene.path().stem().string())) << scene;
}

std::vector<std::string> fixture_names() {
    std::vector<std::string> names;
    names.reserve(contents_of.size());
    for (const auto& entry : contents_of)
        names.push_back(entry.first);
    return names;
}

INSTANTIATE_TEST_SUITE_P(Saves, Version1, testing::ValuesIn(fixture_names()),
                         [](const auto& test) { return test.param; });

} // namespace
} // namespace scree::test
