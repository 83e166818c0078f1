// The built-in scenes of implicit surfaces and voxels.
#include "io/solids_def.h"
#include "scene_runs.h"
#include "support/results.h"

#include <set>

namespace scree::test {
namespace {

SceneDef built_in(const char* name, const std::vector<std::string>& overrides = {}) {
    return ok(with_overrides(ok(read_scene(name)), overrides));
}

/// The same on one thread and on two.
Scene run_twice(const SceneDef& def, double seconds) {
    Scene scene = run(def, seconds);
    const Scene other = run(def, seconds, 2);
    EXPECT_EQ(scene.world().hash(), other.world().hash());
    EXPECT_EQ(scene.physics_hash(), other.physics_hash());
    return scene;
}

const SolidState& state_of(const Scene& scene, std::string_view name) {
    return *scene.world().solid(scene.solid(name));
}

DVec3 center_of(const SolidState& state) {
    return from_local(state.pose, state.solid.mass_properties().center);
}

/// A solid and what has come off it, the largest first.
std::vector<const SolidState*> pieces_of(const Scene& scene, std::string_view name) {
    std::vector<const SolidState*> pieces;
    for (const SolidId id : scene.world().solids())
        if (scene.world().solid(id)->user_data == state_of(scene, name).user_data)
            pieces.push_back(scene.world().solid(id));
    std::ranges::stable_sort(pieces, std::greater(), [](const SolidState* p) { return p->solid.volume(); });
    return pieces;
}

/// From the camera, through the point where a planet's centre first was.
Ray ray_at(const Scene& scene, std::string_view name) {
    const DVec3 eye{0, 0, 38};
    return {eye, to_float(state_of(scene, name).pose.position + DVec3{0.01, 0.02, 0} - eye)};
}

std::set<std::string> laid_bare(const Scene& scene, std::string_view name) {
    std::set<std::string> names;
    for (const Mesh surface = state_of(scene, name).solid.surface(); const Facet facet : surface.facets)
        names.insert(scene.world().material(facet.material).name);
    return names;
}

SceneDef coarse_planets() {
    return built_in("planets", {"solids.terra.cell=0.5", "solids.cubia.cell=0.5", "solids.ares.cell=0.7",
                                "solids.boreas.cell=0.5"});
}

TEST(Planets, ShotsPassThroughAndShowTheLayersAndHalvesDriftApart) {
    Scene scene = run_twice(coarse_planets(), 1.5);
    EXPECT_FALSE(scene.world().cast_ray_at_solids(ray_at(scene, "cubia")));
    EXPECT_FALSE(scene.world().cast_ray_at_solids(ray_at(scene, "ares")));
    for (const char* name : {"terra", "cubia", "ares", "boreas"})
        for (const char* layer : {"crust", "mantle", "outer core", "core"})
            EXPECT_TRUE(laid_bare(scene, name).contains(layer)) << name << " " << layer;

    const auto gap = [&] {
        const auto halves = pieces_of(scene, "terra");
        EXPECT_GT(halves.at(1)->solid.volume(), 0.7 * halves[0]->solid.volume());
        return length(center_of(*halves[0]) - center_of(*halves[1]));
    };
    const double before = gap();
    run_for(scene, 1);
    EXPECT_GT(gap(), before + 1);

    // By another method, they are still two, where they were.
    const double apart = gap();
    const DVec3 half = center_of(*pieces_of(scene, "terra")[0]);
    EXPECT_EQ(ok(scene.switch_method({half + DVec3{0, -20, 0}, {0, 1, 0}})), "voxel");
    EXPECT_NEAR(gap(), apart, 0.5);
}

TEST(Planets, SwitchingKeepsTheHoles) {
    Scene scene = run(coarse_planets(), 1);
    const Ray tunnel = ray_at(scene, "cubia");
    const Ray flank{state_of(scene, "cubia").pose.position + DVec3{0.1, -20, 0.1}, {0, 1, 0}};
    const double volume = state_of(scene, "cubia").solid.volume();
    for (const std::string method : {"height_map", "csg", "implicit", "voxel"}) {
        EXPECT_EQ(ok(scene.switch_method(flank)), method);
        run_for(scene, 0.05);
        const SolidState& planet = state_of(scene, "cubia");
        EXPECT_NEAR(planet.solid.volume() / volume, 1, 0.1) << method;
        EXPECT_FALSE(planet.solid.contains({})) << method;
        EXPECT_FALSE(planet.solid.contains(-normalized(to_double(tunnel.direction)) * 2)) << method;
        EXPECT_FALSE(scene.world().cast_ray_at_solids(tunnel)) << method;
        EXPECT_TRUE(laid_bare(scene, "cubia").contains("core")) << method;
    }
}

TEST(Blobs, TheLiquidRunsDownAndTheMetaballsMergeAndTheWallBends) {
    Scene scene = run_twice(built_in("blobs", {"solids.stream.spring.until=1", "solids.stream.refresh=4",
                                               "solids.metaballs.refresh=4", "solids.wall.refresh=4"}),
                            1.25);
    const double spring = state_of(scene, "stream").pose.position.y;
    const double leaning = state_of(scene, "wall").solid.mass_properties().center.x;
    std::set<int> metaballs;
    for (int i = 0; i < 10; ++i) {
        metaballs.insert(state_of(scene, "metaballs").solid.piece_count());
        run_for(scene, 0.25);
    }
    EXPECT_GT(metaballs.size(), 1);
    EXPECT_LT(*metaballs.begin(), 3); // Of five.
    EXPECT_GT(state_of(scene, "wall").solid.mass_properties().center.x, leaning + 1);

    run_for(scene, 3);
    const DVec3 liquid = center_of(state_of(scene, "stream"));
    EXPECT_LT(liquid.y, spring - 3);
    EXPECT_NEAR(liquid.y, scene.world().ground().surface_at(liquid).value().position.y, 0.6);
}

TEST(Blobs, ABadSpringIsNamed) {
    for (const auto& [change, words] : {std::pair{"solids.stream.spring.rate=500", "the limit is 1000"},
                                        std::pair{"solids.stream.spring.radius=0", "spring.radius"},
                                        std::pair{"solids.stream.copies=[{}]", "copies"}})
        EXPECT_TRUE(fails_with(with_overrides(built_in("blobs"), std::array{std::string(change)}), words));
}

TEST(Voxels, TheTempleStandsUntilItIsBlastedAndThenVoxelsFlyAndItsRoofFalls) {
    EXPECT_EQ(run(built_in("voxels", {"hits=[]"}), 0.5).world().solid_totals().loose, 0);

    const Scene blasted = run_twice(built_in("voxels"), 6.5);
    const SolidState& roof = *pieces_of(blasted, "temple").at(1);
    const DVec3 stood = from_local(state_of(blasted, "temple").pose, roof.solid.mass_properties().center);
    EXPECT_TRUE(roof.loose);
    EXPECT_GT(roof.solid.volume(), 80);
    EXPECT_GT(stood.y, 7);
    EXPECT_LT(center_of(roof).y, stood.y - 1);
    EXPECT_GT(std::ranges::count_if(blasted.recent_crumbs(),
                                    [](const TimedCrumb& timed) {
                                        return timed.crumb.size == 0.2f && length(timed.crumb.velocity) > 1;
                                    }),
              1000);
    EXPECT_EQ(blasted.bodies_lost(), 0);
}

} // namespace
} // namespace scree::test
