// Solids through C are what they are through C++.
#include "twins.h"

#include <scree/convex.h>
#include <scree/csg.h>
#include <scree/radial.h>
#include <scree/repair.h>
#include <scree/voxel.h>

namespace scree::test {
namespace {

ScreeSolidId add_to_both(Twins& twins, const ScreeSolid* c_solid, const Solid& solid, DVec3 position) {
    auto def = fresh(scree_solid_def_init);
    def.solid = c_solid;
    def.pose.position = c_point(position);
    def.user_data = 42;
    ScreeSolidId id;
    ok(scree_world_add_solid(twins.c, &def, &id));
    EXPECT_EQ(native(id), ok(twins.x.add_solid({.solid = solid, .pose = {position}, .user_data = 42})));
    twins.step_to_a_change();
    return id;
}

void expect_same_solid(const Twins& twins, ScreeSolidId id) {
    const Solid& solid = twins.x.solid(native(id))->solid;
    CSolid copy;
    ok(scree_world_copy_solid(twins.c, id, copy.out()));
    uint32_t parts = 0;
    ok(scree_solid_part_count(copy, &parts));
    ASSERT_EQ(parts, solid.parts().size());
    ScreeMesh mesh;
    for (PartId part = 0; part < parts; ++part) {
        ok(scree_solid_part_mesh(copy, part, twins.buffer, &mesh));
        expect_same(mesh, solid.parts()[part].mesh ? *solid.parts()[part].mesh : Mesh{});
        ScreeHulls found;
        Hulls hulls;
        ok(scree_solid_part_hulls(copy, part, twins.buffer, &found));
        solid.append_hulls(part, hulls);
        EXPECT_TRUE(std::ranges::equal(std::span(found.ends, found.hull_count), hulls.ends));
        EXPECT_TRUE(std::ranges::equal(std::span(found.points, found.point_count), hulls.points,
                                       [](ScreeVec3 a, Vec3 b) { return native(a) == b; }));
    }
    ok(scree_solid_surface(copy, twins.buffer, &mesh));
    expect_same(mesh, solid.surface());

    ScreeMassProperties mass;
    ScreeBox bounds;
    ok(scree_solid_mass_properties(copy, twins.c, &mass));
    ok(scree_solid_bounds(copy, &bounds));
    const MassProperties expected = solid.mass_properties(twins.x.materials());
    EXPECT_EQ(mass.mass, expected.mass);
    EXPECT_EQ(mass.inertia.xz, expected.inertia.xz);
    EXPECT_EQ(native(bounds.min), solid.bounds().min);
}

/// Both are put in a world, hit, and compared.
void expect_same_under_fire(const ScreeSolid* c_solid, const Solid& solid) {
    Twins twins;
    const ScreeSolidId id = add_to_both(twins, c_solid, solid, {30, 0.5, 30});
    const ScreeRay ray{{30.1, 10, 30.1}, {0, -1, 0}, 20};
    ScreeRayHit found;
    ASSERT_EQ(scree_world_cast_ray(twins.c, &ray, &found), SCREE_OK);
    EXPECT_EQ(native(found.solid), native(id));
    auto hit = fresh(scree_hit_init);
    hit.position = found.position;
    hit.radius = 0.3f;
    ok(scree_world_apply_hit(twins.c, &hit));
    ok(twins.x.apply(Hit{.position = twins.x.cast_ray({{30.1, 10, 30.1}}).position, .radius = 0.3f}));
    twins.step_to_a_change();
    EXPECT_EQ(twins.c_events->crumb_count, twins.events.crumbs.size());
    ASSERT_EQ(twins.c_events->impact_count, 1U);
    EXPECT_EQ(twins.c_events->impacts[0].removed, twins.events.impacts[0].removed);
    expect_same_solid(twins, id);
}

} // namespace

ScreeSolidId add_wall(Twins& twins) {
    auto material = fresh(scree_material_init);
    material.density = 1900;
    material.toughness = 1e5f;
    material.has_inner_color = 1;
    material.inner_color = {1, 0, 0};
    auto block = fresh(scree_convex_block_init);
    ok(scree_world_add_material(twins.c, &material, &block.material));
    const MaterialId brick =
        ok(twins.x.add_material({.density = 1900, .toughness = 1e5f, .inner_color = Color{1, 0, 0}}));
    block.shape.half_extents = {4, 2, 0.2f};
    block.cell = 1;
    auto def = fresh(scree_convex_def_init);
    def.blocks = &block;
    def.block_count = 1;
    CSolid wall;
    ok(scree_solid_create_convex(&def, wall.out()));
    return add_to_both(twins, wall, ok(convex_solid({{{Cuboid{{4, 2, 0.2f}}, {}, brick, 1}}})), {30, 2, 30});
}

namespace {

TEST(CSolids, EveryPatternDoesTheSameDamage) {
    const std::array<std::pair<ScreePattern, Pattern>, 5> patterns{{{SCREE_PATTERN_BALL, Pattern::ball},
                                                                    {SCREE_PATTERN_PUNCH, Pattern::punch},
                                                                    {SCREE_PATTERN_SHATTER, Pattern::shatter},
                                                                    {SCREE_PATTERN_SLICE, Pattern::slice},
                                                                    {SCREE_PATTERN_CRACK, Pattern::crack}}};
    for (const auto& [code, pattern] : patterns) {
        Twins twins;
        const ScreeSolidId wall = add_wall(twins);
        auto hit = fresh(scree_hit_init);
        hit.position = {30.1, 2, 29.9};
        hit.direction = {0.1f, 0, 1};
        hit.pattern = code;
        hit.energy = 1e5f;
        hit.depth = 0.7f;
        hit.kick = 2;
        hit.seed = 9;
        hit.target = wall;
        ok(scree_world_apply_hit(twins.c, &hit));
        ok(twins.x.apply(Hit{.position = {30.1, 2, 29.9},
                             .direction = {0.1f, 0, 1},
                             .pattern = pattern,
                             .energy = 1e5f,
                             .depth = 0.7f,
                             .kick = 2,
                             .seed = 9,
                             .target = native(wall)}));
        twins.step_to_a_change();
        const ScreeEvents& events = *twins.c_events;
        EXPECT_TRUE(std::ranges::equal(
            std::span(events.pieces, events.piece_count), twins.events.pieces, [](auto a, auto b) {
                return native(a.solid) == b.solid && native(a.parent) == b.parent && native(a.kick) == b.kick;
            }));
        EXPECT_TRUE(
            std::ranges::equal(std::span(events.parts, events.part_count), twins.events.parts,
                               [](auto a, auto b) { return PartChange{native(a.solid), a.part} == b; }));
        ASSERT_EQ(events.solids_added_count, twins.events.solids_added.size());
        for (const ScreeSolidId piece : std::span(events.solids_added, events.solids_added_count))
            expect_same_solid(twins, piece);
        ScreeSolidTotals totals;
        ok(scree_world_solid_totals(twins.c, &totals));
        EXPECT_EQ(totals.removed, twins.x.solid_totals().removed);
        EXPECT_EQ(totals.loose, twins.x.solid_totals().loose);
    }
}

TEST(CSolids, ASolidIsMovedLoadedReplacedAndRemoved) {
    Twins twins;
    const ScreeSolidId wall = add_wall(twins);
    CSolid whole;
    ok(scree_world_copy_solid(twins.c, wall, whole.out()));
    ok(scree_world_press_solid(twins.c, wall, {30, 4, 30}, {0, 0, 1e7f}));
    for (int step = 0; step < 4; ++step)
        ok(scree_world_step(twins.c, 1.0 / 60, nullptr));
    ScreeSolidTotals totals;
    ok(scree_world_solid_totals(twins.c, &totals));
    EXPECT_GT(totals.loose, 0); // A thousand tonnes have pushed it over.

    const ScreeSolidId* ids = nullptr;
    size_t count = 0;
    ok(scree_world_solids(twins.c, twins.buffer, &ids, &count));
    ASSERT_GT(count, 0U);
    const ScreeSolidId piece = ids[count - 1];
    const ScreePose pose = c_pose({{40, 8, 40}});
    ScreeSolidState state;
    ok(scree_world_move_solid(twins.c, piece, &pose));
    ok(scree_world_solid_state(twins.c, piece, &state));
    EXPECT_EQ(native(state.pose.position), (DVec3{40, 8, 40}));
    EXPECT_EQ(state.user_data, 42U);
    EXPECT_TRUE(state.loose);

    ok(scree_world_replace_solid(twins.c, piece, whole));
    CSolid replaced;
    ScreeMassProperties mass;
    ok(scree_world_copy_solid(twins.c, piece, replaced.out()));
    ok(scree_solid_mass_properties(replaced, twins.c, &mass));
    EXPECT_NEAR(mass.mass, 8 * 4 * 0.4 * 1900, 1);

    ok(scree_world_remove_solid(twins.c, piece));
    ok(scree_world_step(twins.c, 0, &twins.c_events));
    ASSERT_EQ(twins.c_events->solids_removed_count, 1U);
    EXPECT_EQ(native(twins.c_events->solids_removed[0]), native(piece));
    EXPECT_EQ(scree_world_solid_state(twins.c, piece, &state), SCREE_NOT_FOUND);
    EXPECT_EQ(scree_world_move_solid(twins.c, piece, &pose), SCREE_NOT_FOUND);
}

TEST(CSolids, AnOpenMeshIsRepairedAndCarved) {
    Mesh open = ok(convex_solid({{{Cuboid{{1, 1, 1}}}}})).surface();
    open.indices.resize(open.indices.size() - 3);
    open.facets.clear();
    const ScreeMesh c_open{.vertices = reinterpret_cast<const ScreeVertex*>(open.vertices.data()),
                           .vertex_count = open.vertices.size(),
                           .indices = open.indices.data(),
                           .index_count = open.indices.size()};
    auto def = fresh(scree_csg_def_init);
    def.mesh = c_open;
    CSolid solid;
    EXPECT_LT(scree_solid_create_csg(&def, solid.out()), 0);

    CBuffer buffer;
    ok(scree_buffer_create(buffer.out()));
    ok(scree_mesh_repair(&c_open, nullptr, buffer, &def.mesh));
    const Mesh closed = ok(repair(open)).mesh;
    expect_same(def.mesh, closed);
    def.interior = 1;
    def.part_size = 1;
    ok(scree_solid_create_csg(&def, solid.out()));
    expect_same_under_fire(solid, ok(csg_solid({.mesh = closed, .interior = 1, .part_size = 1})));

    const ScreeShape shape{.kind = SCREE_SHAPE_MESH, .mesh = &def.mesh, .scale = 0.75f};
    auto voxels = fresh(scree_voxel_def_init);
    voxels.shape = &shape;
    voxels.material = 2;
    ok(scree_solid_create_voxel(&voxels, solid.out()));
    expect_same_under_fire(solid, ok(voxel_solid({.source = MeshShape{&closed, 0.75f}, .material = 2})));
}

TEST(CSolids, ListedVoxelsKeepTheirPlacesAndTints) {
    std::vector<ScreeVoxel> c_voxels;
    std::vector<Voxel> voxels;
    for (int i = 0; i < 4 * 5 * 6; ++i) {
        const auto red = static_cast<std::uint8_t>(i);
        c_voxels.push_back({i % 4, i / 4 % 5 - 2, i / 20, 1, {red, 2, 3, 255}});
        voxels.push_back({{i % 4, i / 4 % 5 - 2, i / 20}, 1, {red, 2, 3, 255}});
    }
    auto def = fresh(scree_voxel_def_init);
    def.voxels = c_voxels.data();
    def.voxel_count = c_voxels.size();
    def.cell = 0.25;
    def.ambient_occlusion = 1;
    CSolid solid;
    ok(scree_solid_create_voxel(&def, solid.out()));
    expect_same_under_fire(
        solid,
        ok(voxel_solid({.source = std::span<const Voxel>(voxels), .cell = 0.25, .ambient_occlusion = true})));
}

/// Uses every operation.
Field build_rock(CField& rock) {
    const auto ball = [](void* radius, float x, float y, float z) {
        return length(Vec3{x, y, z}) - *static_cast<float*>(radius);
    };
    static float radius = 1.2f;
    const ScreeShape cube{.kind = SCREE_SHAPE_CUBOID, .half_extents = {1, 1, 1}};
    const ScreePose aside = c_pose({{0.1, 0, 0}});
    const ScreeBlob blob{{1, 0, 0}, 0.4f};
    const ScreeFieldLayer crust{2, 0.2f};
    auto noise = fresh(scree_field_noise_init);
    noise.seed = 5;
    CField other;
    const auto change = [&](auto operation, auto... arguments) {
        const ScreeField* last = rock;
        ok(operation(last, arguments..., rock.out()));
    };
    ok(scree_field_shape(&cube, &aside, rock.out()));
    ok(scree_field_function(ball, &radius, 1, other.out()));
    change(scree_field_intersected, static_cast<ScreeField*>(other), 0.1f);
    ok(scree_field_torus(1.1f, 0.2f, other.out()));
    change(scree_field_minus, static_cast<ScreeField*>(other), 0.05f);
    ok(scree_field_blobs(&blob, 1, 0.2f, other.out()));
    change(scree_field_united, static_cast<ScreeField*>(other), 0.15f);
    change(scree_field_moved, &aside);
    change(scree_field_stretched, ScreeVec3{1, 0.9f, 1.1f});
    change(scree_field_inflated, 0.03f);
    change(scree_field_bent, 0.1f);
    change(scree_field_twisted, 0.2f);
    change(scree_field_roughened, &noise);
    change(scree_field_made_of, ScreeMaterialId{1});
    change(scree_field_layered, &crust, size_t{1});
    ok(scree_field_half_space(other.out()));
    change(scree_field_painted, static_cast<ScreeField*>(other), ScreeMaterialId{3});

    return Field::shape(Cuboid{{1, 1, 1}}, {{0.1, 0, 0}})
        .intersected(Field::function([](Vec3 p) { return length(p) - radius; }, 1), 0.1f)
        .minus(Field::torus(1.1f, 0.2f), 0.05f)
        .united(Field::blobs(std::array{Blob{{1, 0, 0}, 0.4f}}, 0.2f), 0.15f)
        .moved({{0.1, 0, 0}})
        .stretched({1, 0.9f, 1.1f})
        .inflated(0.03f)
        .bent(0.1f)
        .twisted(0.2f)
        .roughened({.seed = 5})
        .made_of(1)
        .layered(std::array{FieldLayer{2, 0.2f}})
        .painted(Field::half_space(), 3);
}

TEST(CSolids, AFieldMakesTheSameImplicitRadialAndVoxelSolids) {
    CField c_rock;
    const Field rock = build_rock(c_rock);
    CSolid solid;

    int tasks = 0;
    const ScreeExecutor threads = backward_executor(tasks);
    const ScreeBox bounds{{-2, -0.75, -2}, {2, 2, 2}};
    auto implicit = fresh(scree_field_def_init);
    implicit.field = c_rock;
    implicit.bounds = &bounds;
    implicit.executor = &threads;
    ok(scree_solid_create_field(&implicit, solid.out()));
    EXPECT_GT(tasks, 0);
    expect_same_under_fire(solid,
                           ok(field_solid({.field = rock, .bounds = Box{{-2, -0.75, -2}, {2, 2, 2}}})));

    auto radial = fresh(scree_radial_def_init);
    radial.field = c_rock;
    radial.cell = 0.2f;
    ok(scree_solid_create_radial(&radial, solid.out()));
    expect_same_under_fire(solid, ok(radial_solid({rock, 0.2f})));

    auto voxels = fresh(scree_voxel_def_init);
    voxels.field = c_rock;
    ok(scree_solid_create_voxel(&voxels, solid.out()));
    const VoxelField sampled{*rock.bounds(), [&](auto points, auto values, auto materials) {
                                 ok(rock.evaluate(points, values, materials));
                             }};
    expect_same_under_fire(solid, ok(voxel_solid({.source = sampled})));
}

TEST(CSolids, AnEditPastTheLimitOfAKindIsInTheEvents) {
    Twins twins;
    auto edit = fresh(scree_edit_init);
    edit.target = add_wall(twins);
    edit.operation = SCREE_OPERATION_ADD;
    edit.pose.position.x = 1e6;
    ok(scree_world_apply_edit(twins.c, &edit));
    ok(twins.x.apply(
        Edit{.pose = {{1e6, 0, 0}}, .operation = Operation::add, .target = native(edit.target)}));
    ok(scree_world_step(twins.c, 0, &twins.c_events));
    ASSERT_EQ(twins.c_events->refusal_count, 1U);
    EXPECT_LT(twins.c_events->refusals[0].status, 0);
    EXPECT_EQ(twins.c_events->refusals[0].message, ok(twins.x.step(0)).refusals[0].message);
}

TEST(CSolids, ABatchOfRaysSeesTheWallTheGroundAndTheSky) {
    Twins twins;
    const ScreeSolidId wall = add_wall(twins);
    const std::array<ScreeRay, 3> rays{
        {{{30, 2, 20}, {0, 0, 2}, 100}, {{30, 2, 20}, {0, -1, 0}, 100}, {{30, 2, 20}, {0, 1, 0}, 100}}};
    std::array<ScreeRayHit, 3> hits{};
    ok(scree_world_cast_rays(twins.c, rays.data(), 3, nullptr, hits.data()));
    EXPECT_NEAR(hits[0].distance, 9.8, 1e-3);
    EXPECT_EQ(native(hits[0].solid), native(wall));
    EXPECT_NEAR(hits[1].distance, 2, 1e-3);
    EXPECT_FALSE(native(hits[1].solid));
    EXPECT_TRUE(std::isinf(hits[2].distance));
    EXPECT_EQ(scree_world_cast_ray(twins.c, &rays[2], hits.data()), SCREE_NOTHING);
}

} // namespace
} // namespace scree::test
