// The ground through C gives what it gives through C++.
#include "c99_script.h"
#include "twins.h"

namespace scree::test {
namespace {

const Quat turned = axis_angle({0, 1, 0}, 0.3);

TEST(CGround, CallsFromC99GiveTheSameHash) {
    Twins twins;
    ok(run_c99_script(twins.c));
    ok(twins.x.press(WheelImprint{.from = {{10, 0.4, 10}}, .to = {{10, 0.4, 11}}, .load = 5000}));
    ok(twins.x.apply(Edit{Capsule{0.75f, 0.25f}, {{15, 0, 15}}}));
    ok(twins.x.apply(Blast{.center = {20, 0, 20}, .rim = 0.25f}));
    ok(twins.x.step(0.125));
    EXPECT_EQ(hash_of(twins.c), twins.x.hash());
    EXPECT_NE(twins.x.hash(), twins.last_hash);
}

TEST(CGround, AMapOfOwnSoilsTakesTheSameRutsOnTheHostsThreads) {
    constexpr int columns = 40;
    constexpr int rows = 30;
    std::vector<float> heights(columns * rows);
    std::vector<std::uint8_t> soil_map(heights.size());
    std::vector<std::uint8_t> holes(heights.size());
    const std::vector<float> floors(heights.size(), 0.25f);
    for (std::size_t i = 0; i < heights.size(); ++i) {
        heights[i] = 0.01f * static_cast<float>(i % 7);
        soil_map[i] = i % columns < 20 ? 0 : 1;
    }
    holes[0] = 1;

    Soil sand{.name = "sand", .layers = {{{.name = "crust", .softness = 0.5f}, 0.1f}, {{}, 0.4f}}};
    sand.lateral_slip.displacement = {{0, 0.1f}, {4, 0.02f}};
    sand.berm = {{1, 3}, 0.3f, 0.1f, 0.5f};
    sand.standard_depth = 0.15f;
    auto crust = fresh(scree_material_init);
    crust.name = "crust";
    crust.softness = 0.5f;
    const std::array<ScreeSoilLayer, 2> layers{{{&crust, 0.1f}, {nullptr, 0.4f}}};
    const std::array<ScreeGraphPoint, 2> points{{{0, 0.1f}, {4, 0.02f}}};
    const std::array<float, 2> profile{1, 3};
    std::array soils{fresh(scree_soil_init), fresh(scree_soil_init)};
    soils[1].name = "sand";
    soils[1].layers = layers.data();
    soils[1].layer_count = 2;
    soils[1].lateral_slip.displacement = {points.data(), 2};
    soils[1].berm = {profile.data(), 2, 0.3f, 0.1f, 0.5f};
    soils[1].standard_depth = 0.15f;

    int tasks = 0;
    const ScreeExecutor threads = backward_executor(tasks);
    auto def = fresh(scree_world_def_init);
    def.columns = columns;
    def.rows = rows;
    def.heights = heights.data();
    def.soil_map = soil_map.data();
    def.floor_depths = floors.data();
    def.holes = holes.data();
    def.height_count = def.soil_map_count = def.floor_depth_count = def.hole_count = heights.size();
    def.origin = {100, 5, 200};
    def.column_step = {0.5, 0};
    def.row_step = {0.1, 0.6};
    def.soil_cell = 0.04;
    def.soils = soils.data();
    def.soil_count = 2;
    def.executor = &threads;
    Twins twins(
        def,
        {.ground =
             {columns, rows, heights, soil_map, floors, holes, {100, 5, 200}, {0.5, 0}, {0.1, 0.6}, 0.04},
         .soils = {Soil{}, sand}});

    auto imprint = fresh(scree_wheel_imprint_init);
    imprint.wheel = {0.5f, 0.35f};
    imprint.load = 7000;
    imprint.normal_speed = 0.5f;
    imprint.longitudinal_slip = 2;
    imprint.lateral_slip = 1;
    for (int frame = 0; frame < 5; ++frame) {
        for (int wheel = 0; wheel < 16; ++wheel) {
            const Pose from{{104.0 + wheel % 4 * 4.5, 5.5, 202.0 + (wheel >> 2) * 4 + 0.1 * frame}, turned};
            const Pose to{from.position + DVec3{0, 0, 0.1}, turned};
            imprint.from = c_pose(from);
            imprint.to = c_pose(to);
            ok(scree_world_press_wheel(twins.c, &imprint));
            ok(twins.x.press(WheelImprint{{0.5f, 0.35f}, from, to, 7000, 0.5f, 2, 1}));
        }
        twins.step_to_a_change();
    }
    EXPECT_GT(tasks, 0);

    auto read_back = fresh(scree_material_init);
    ok(scree_world_material(twins.c, SCREE_MAX_LAYERS, &read_back));
    EXPECT_STREQ(read_back.name, "crust");
    EXPECT_EQ(read_back.softness, 0.5f);
    ScreeSurface surface;
    EXPECT_EQ(scree_world_surface_at(twins.c, {100.2, 0, 200.1}, &surface), SCREE_NOTHING); // The hole.
}

TEST(CGround, WheelsAndBladesMeetTheSameForces) {
    Twins twins;
    auto cast = fresh(scree_wheel_cast_init);
    cast.start.position = {10, 1, 10};
    ScreeWheelHit hit;
    ASSERT_EQ(scree_world_cast_wheel(twins.c, &cast, &hit), SCREE_OK);
    EXPECT_NEAR(hit.distance, 1 - cast.wheel.radius, 1e-3);
    EXPECT_EQ(native(hit.normal), (Vec3{0, 1, 0}));

    auto query = fresh(scree_wheel_contact_query_init);
    query.pose = c_pose({{10, 0.4, 10}, turned});
    query.load = 4000;
    query.stiffness = 2e4f;
    query.velocity = {0.2f, 0, 1};
    query.spin = 4;
    query.dt = 0.02f;
    ScreeWheelContact contact;
    EXPECT_EQ(scree_world_wheel_contact(twins.c, &query, &contact), SCREE_NOTHING); // The soil has graphs.

    auto bekker = fresh(scree_bekker_init);
    bekker.cohesion = 2000;
    auto soil = fresh(scree_soil_init);
    soil.model = SCREE_SOIL_BEKKER;
    soil.bekker = &bekker;
    ok(scree_world_set_soil(twins.c, 0, &soil));
    ok(twins.x.set_soil(0, {.model = SoilModel::bekker, .bekker = Bekker{.cohesion = 2000}}));
    ASSERT_EQ(scree_world_wheel_contact(twins.c, &query, &contact), SCREE_OK);
    const WheelContact expected = *twins.x.contact(WheelContactQuery{.pose = {{10, 0.4, 10}, turned},
                                                                     .load = 4000,
                                                                     .stiffness = 2e4f,
                                                                     .velocity = {0.2f, 0, 1},
                                                                     .spin = 4,
                                                                     .dt = 0.02f});
    const auto forces = [](const auto& of) {
        return std::array{of.distance,
                          of.load,
                          of.sinkage,
                          of.traction,
                          of.free_traction,
                          of.max_traction,
                          of.resistance_ahead,
                          of.resistance_behind,
                          of.lateral_force,
                          of.max_lateral_force,
                          of.churn};
    };
    EXPECT_EQ(forces(contact), forces(expected));

    const BladeImprint sweep{{2, 0.8f}, {{20, 0.3, 20}}, {{20, 0.3, 20.2}}};
    auto c_sweep = fresh(scree_blade_imprint_init);
    c_sweep.blade = {2, 0.8f};
    c_sweep.from = c_pose(sweep.from);
    c_sweep.to = c_pose(sweep.to);
    ScreeBladeContact push;
    ASSERT_EQ(scree_world_blade_contact(twins.c, &c_sweep, 3, &push), SCREE_OK);
    EXPECT_EQ(native(push.force), twins.x.contact(sweep, 3)->force);
    ok(scree_world_press_blade(twins.c, &c_sweep));
    ok(twins.x.press(sweep));
    twins.step_to_a_change();
}

TEST(CGround, EveryShapePressesAndDigsTheSame) {
    const std::array<Vec3, 4> points{{{-1, -0.5f, 0}, {1, -0.5f, 0}, {0, -0.5f, 1}, {0, 1, 0}}};
    const std::array<ScreeVec3, 4> c_points{{{-1, -0.5f, 0}, {1, -0.5f, 0}, {0, -0.5f, 1}, {0, 1, 0}}};
    const std::array<std::pair<ScreeShape, Shape>, 5> shapes{{
        {{.kind = SCREE_SHAPE_SPHERE, .radius = 0.5f}, Sphere{0.5f}},
        {{.kind = SCREE_SHAPE_CAPSULE, .radius = 0.3f, .half_height = 0.2f}, Capsule{0.3f, 0.2f}},
        {{.kind = SCREE_SHAPE_CUBOID, .half_extents = {0.3f, 0.5f, 0.7f}}, Cuboid{{0.3f, 0.5f, 0.7f}}},
        {{.kind = SCREE_SHAPE_CYLINDER, .radius = 0.6f, .half_height = 0.5f}, Cylinder{0.6f, 0.5f}},
        {{.kind = SCREE_SHAPE_CONVEX_HULL, .points = c_points.data(), .point_count = 4}, ConvexHull{points}},
    }};
    Twins twins;
    for (double x = 10; const auto& [c_shape, shape] : shapes) {
        const Pose pose{{x += 5, 0.5, 10}, turned};
        auto body = fresh(scree_body_imprint_init);
        body.shape = c_shape;
        body.from = body.to = c_pose(pose);
        body.load = 2e4f;
        body.impact = 500;
        ok(scree_world_press_body(twins.c, &body));
        ok(twins.x.press(BodyImprint{shape, pose, pose, 2e4f, 500}));
        twins.step_to_a_change();

        auto edit = fresh(scree_edit_init);
        edit.shape = c_shape;
        edit.pose = c_pose({{x, 0, 20}, turned});
        ok(scree_world_apply_edit(twins.c, &edit));
        ok(twins.x.apply(Edit{shape, {{x, 0, 20}, turned}}));
        edit.operation = SCREE_OPERATION_ADD;
        edit.pose.position.z = 30;
        ok(scree_world_apply_edit(twins.c, &edit));
        ok(twins.x.apply(Edit{shape, {{x, 0, 30}, turned}, Operation::add}));
        twins.step_to_a_change();
        EXPECT_TRUE(std::ranges::equal(
            std::span(twins.c_events->moved, twins.c_events->moved_count), twins.events.moved,
            [](auto a, auto b) { return a.edit == b.edit && a.removed == b.removed && a.added == b.added; }));
    }
}

void apply_crater(Twins& twins, DVec3 center) {
    auto crater = fresh(scree_crater_init);
    crater.center = c_point(center);
    crater.radius = 3;
    crater.depth = 1.5f;
    ok(scree_world_apply_crater(twins.c, &crater));
    ok(twins.x.apply(Crater{center, 3, 1.5f}));
    twins.step_to_a_change();
}

template <class T>
void expect_same_values(const Twins& twins, Region region,
                        ScreeStatus (*c_read)(const ScreeWorld*, const ScreePatchId*, const ScreeRegion*, T*,
                                              size_t),
                        Result<> (Ground::*read)(const Region&, std::span<T>) const) {
    const ScreeRegion c_region{region.level, region.x, region.z, region.columns, region.rows};
    std::vector<T> found(region.size(), 77);
    std::vector<T> expected(region.size());
    ok(c_read(twins.c, nullptr, &c_region, found.data(), found.size()));
    ok((twins.x.ground().*read)(region, expected));
    EXPECT_EQ(found, expected);
}

TEST(CGround, ARendererReadsTheSameTiles) {
    Twins twins;
    apply_crater(twins, {20, 0, 24});
    const Ground& ground = twins.x.ground();
    ASSERT_EQ(twins.c_events->tile_count, twins.events.tiles.size());
    ASSERT_EQ(twins.c_events->ground_change_count, twins.events.ground_changes.size());
    EXPECT_EQ(native(twins.c_events->ground_changes[0].bounds.max),
              twins.events.ground_changes[0].bounds.max);
    EXPECT_EQ(twins.c_events->edit_count, 1U);

    const ScreeTileId* listed = nullptr;
    size_t count = 0;
    ok(scree_ground_tiles(twins.c, nullptr, twins.buffer, &listed, &count));
    ASSERT_EQ(count, ground.tiles().size());
    Mesh mesh;
    ScreeMesh c_mesh;
    for (const ScreeTileId tile : std::vector(listed, listed + count)) {
        ASSERT_EQ(scree_ground_tile_mesh(twins.c, nullptr, tile, twins.buffer, &c_mesh), SCREE_OK);
        ok(ground.tile_mesh({tile.level, tile.x, tile.z}, mesh));
        expect_same(c_mesh, mesh);
    }
    EXPECT_EQ(scree_ground_tile_mesh(twins.c, nullptr, {0, 100, 100}, twins.buffer, &c_mesh), SCREE_NOTHING);

    const ScreeBox box{{18, 0, 22}, {21, 0, 26}};
    ScreeRegion c_region;
    ok(scree_ground_region(twins.c, nullptr, &box, 2, &c_region));
    const Region region = ground.region_of({{18, 0, 22}, {21, 0, 26}}, 2);
    ok(scree_ground_surface_mesh(twins.c, nullptr, &c_region, twins.buffer, &c_mesh));
    ok(ground.surface_mesh(region, mesh));
    expect_same(c_mesh, mesh);
    expect_same_values(twins, region, scree_ground_read_heights, &Ground::read_heights);
    expect_same_values(twins, region, scree_ground_read_map_heights, &Ground::read_map_heights);
    expect_same_values(twins, region, scree_ground_read_change, &Ground::read_change);
    expect_same_values(twins, region, scree_ground_read_materials, &Ground::read_materials);
    expect_same_values(twins, region, scree_ground_read_holes, &Ground::read_holes);
    expect_same_values(twins, {0, 8, 8, 10, 10}, scree_ground_read_mask, &Ground::read_mask);

    ScreeLattice lattice;
    ok(scree_ground_lattice(twins.c, nullptr, 2, &lattice));
    EXPECT_DOUBLE_EQ(lattice.row_step.z, 0.2);
    ok(scree_ground_region(twins.c, nullptr, nullptr, SCREE_MAP_LEVEL, &c_region));
    EXPECT_EQ(c_region.columns, 257);
}

TEST(CGround, HeightsAndHolesAreReplacedAndReset) {
    Twins twins;
    const std::uint64_t untouched = twins.last_hash;
    const ScreeRegion region{SCREE_MAP_LEVEL, 4, 6, 3, 2};
    const std::array<float, 6> heights{1, 2, 3, 4, 5, 6};
    const std::array<std::uint8_t, 6> holes{0, 1, 0, 0, 0, 1};
    ok(scree_world_replace_heights(twins.c, &region, heights.data(), 6));
    ok(twins.x.replace_heights({map_level, 4, 6, 3, 2}, heights));
    twins.step_to_a_change();
    EXPECT_TRUE(twins.c_events->ground_changes[0].map);
    ok(scree_world_replace_holes(twins.c, &region, holes.data(), 6));
    ok(twins.x.replace_holes({map_level, 4, 6, 3, 2}, holes));
    twins.step_to_a_change();
    const ScreeBox box{{3.5, 0, 5.5}, {4.5, 0, 8}};
    ok(scree_world_reset(twins.c, &box));
    ok(twins.x.reset_ground({{3.5, 0, 5.5}, {4.5, 0, 8}}));
    twins.step_to_a_change();
    ok(scree_world_reset(twins.c, nullptr));
    EXPECT_EQ(hash_of(twins.c), untouched);
}

TEST(CGround, ACaveHasTheSameWalls) {
    Twins twins;
    auto dig = fresh(scree_edit_init);
    dig.shape.radius = 1.5f;
    dig.pose.position = {20, -5, 20};
    ok(scree_world_apply_edit(twins.c, &dig));
    ok(twins.x.apply(Edit{Sphere{1.5f}, {{20, -5, 20}}}));
    twins.step_to_a_change();

    const ScreeCaveId* listed = nullptr;
    size_t count = 0;
    ok(scree_world_caves(twins.c, twins.buffer, &listed, &count));
    ASSERT_GT(count, 0U);
    ASSERT_EQ(twins.c_events->cave_count, count);
    for (const ScreeCaveId block : std::span(twins.c_events->caves, count)) {
        ScreeMesh c_mesh;
        Mesh mesh;
        ASSERT_EQ(scree_world_cave_mesh(twins.c, block, 1, twins.buffer, &c_mesh), SCREE_OK);
        ok(twins.x.ground().cave_mesh({block.x, block.y, block.z}, 1, mesh));
        expect_same(c_mesh, mesh);

        std::vector<float> found(17 * 17 * 17);
        std::vector<float> expected(found.size());
        ScreeBox bounds;
        ok(scree_world_read_cave(twins.c, block, found.data(), found.size(), &bounds));
        ok(twins.x.ground().read_cave({block.x, block.y, block.z}, expected));
        EXPECT_EQ(found, expected);
        EXPECT_DOUBLE_EQ(bounds.min.y, block.y * 16 * 0.25);
    }
    ScreeBool inside = 1;
    ok(scree_world_in_ground(twins.c, {20, -5, 20}, &inside));
    EXPECT_FALSE(inside);
    ok(scree_world_in_ground(twins.c, {20, -1, 20}, &inside));
    EXPECT_TRUE(inside);
}

TEST(CGround, APlanetIsTheSameAndIsReadByItsCharts) {
    const std::array<ScreeLatLon, 2> way{{{0.5, 0.1}, {0.5, 0.101}}};
    auto road = fresh(scree_road_init);
    road.points = way.data();
    road.point_count = 2;
    road.width = 9;
    auto hill = fresh(scree_landmark_init);
    hill.place = way[0];
    hill.radius = 20;
    hill.rise = 6;
    auto zone = fresh(scree_soil_zone_init);
    zone.slope.min = 0.5f;
    auto planet_def = fresh(scree_planet_def_init);
    planet_def.inner_radius = 100'000;
    planet_def.outer_radius = 108'000;
    planet_def.landform = SCREE_LANDFORM_MOON;
    planet_def.seed = 3;
    planet_def.zones = &zone;
    planet_def.roads = &road;
    planet_def.landmarks = &hill;
    planet_def.zone_count = planet_def.road_count = planet_def.landmark_count = 1;
    CPlanet c_planet;
    ok(scree_planet_create(&planet_def, c_planet.out()));
    const Planet planet = ok(Planet::create({.inner_radius = 100'000,
                                             .outer_radius = 108'000,
                                             .landform = Landform::moon,
                                             .seed = 3,
                                             .zones = {{.slope = {.min = 0.5f}}},
                                             .roads = {{.points = {{0.5, 0.1}, {0.5, 0.101}}, .width = 9}},
                                             .landmarks = {{.place = {0.5, 0.1}, .radius = 20, .rise = 6}}}));
    ScreeDVec3 point;
    ScreePlanetInfo info;
    ScreePatchId patch;
    ScreePose frame;
    ScreeLand land;
    ok(scree_planet_ground_at(c_planet, way[0], &point));
    ok(scree_planet_info(c_planet, &info));
    ok(scree_patch_at(point, info.physics_level, &patch));
    ok(scree_planet_frame_of(c_planet, patch, &frame));
    ok(scree_planet_sample(c_planet, &point, 1, 0, &land));
    const PatchId expected = patch_at(native(point), planet.physics_level());
    EXPECT_EQ(native(point), planet.ground_at(direction_of({0.5, 0.1})));
    EXPECT_EQ(native(frame.position), planet.frame_of(expected).position);
    EXPECT_NEAR(info.radius + land.height, length(native(point)), 1e-2);
    EXPECT_EQ(land.road, 1);
    std::array<ScreeDVec3, 3> corners{};
    ok(scree_patch_corners(patch, corners.data()));
    EXPECT_EQ(native(corners[2]), corners_of(expected)[2]);

    auto def = fresh(scree_world_def_init);
    def.planet = c_planet;
    Twins twins(def, {.planet = planet});
    c_planet.reset(); // The world has its own copy.
    const ScreePatchId* neighbors = nullptr;
    size_t count = 0;
    ok(scree_patch_neighbors(patch, twins.buffer, &neighbors, &count));
    ASSERT_EQ(count, 12U);
    EXPECT_EQ(neighbors[11].index, neighbors_of(expected)[11].index);

    ok(scree_world_prepare(twins.c, patch));
    apply_crater(twins, native(frame.position));
    ASSERT_GT(twins.c_events->patch_tile_count, 0U);
    const ScreePatchTile first = twins.c_events->patch_tiles[0];
    ScreeMesh c_mesh;
    Mesh mesh;
    ASSERT_EQ(scree_ground_tile_mesh(twins.c, &first.patch, first.tile, twins.buffer, &c_mesh), SCREE_OK);
    ok(ok(twins.x.chart_of(expected)).ground.tile_mesh(twins.events.patch_tiles[0].tile, mesh));
    expect_same(c_mesh, mesh);
    EXPECT_EQ(scree_ground_tile_mesh(twins.c, nullptr, first.tile, twins.buffer, &c_mesh),
              SCREE_INVALID_VALUE);
}

} // namespace
} // namespace scree::test
