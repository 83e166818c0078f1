// Bad arguments, older and newer callers, and exceptions.
#include "twins.h"

#include <thread>

namespace scree::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

testing::AssertionResult refused(ScreeStatus status, std::string_view words,
                                 ScreeStatus expected = SCREE_INVALID_VALUE) {
    if (status == expected && std::string_view(scree_last_error()).find(words) != std::string_view::npos)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "status " << status << ", and last of all: " << scree_last_error();
}

TEST(CRefusals, ABadFieldIsNamedByItsPathAndChangesNothing) {
    Twins twins;
    const auto edit_with = [&](const auto& spoil) {
        auto edit = fresh(scree_edit_init);
        edit.pose.position = {20, 0, 20};
        spoil(edit);
        return scree_world_apply_edit(twins.c, &edit);
    };
    EXPECT_TRUE(refused(edit_with([](auto& edit) { edit.pose.position.y = not_a_number; }),
                        "scree_world_apply_edit: edit.pose.position.y is NaN"));
    EXPECT_TRUE(
        refused(edit_with([](auto& edit) { edit.pose.rotation = {}; }), "edit.pose.rotation must be"));
    EXPECT_TRUE(refused(edit_with([](auto& edit) { edit.operation = 256; }), "edit.operation is none"));
    EXPECT_TRUE(refused(edit_with([](auto& edit) { edit.operation = -1; }), "edit.operation is none"));
    EXPECT_TRUE(refused(edit_with([](auto& edit) { edit.shape.kind = 6; }), "edit.shape has a kind"));
    EXPECT_TRUE(
        refused(edit_with([](auto& edit) { edit.shape.kind = SCREE_SHAPE_MESH; }), "its mesh is null"));
    EXPECT_TRUE(refused(edit_with([](auto& edit) { edit.shape.radius = -1; }), "radius"));
    EXPECT_TRUE(refused(
        edit_with([](auto& edit) { edit.shape = {.kind = SCREE_SHAPE_CONVEX_HULL, .point_count = 4}; }),
        "edit.shape.points is null"));
    EXPECT_TRUE(refused(edit_with([](auto& edit) { edit = {}; }), "edit.struct_size cannot be 0"));
    ok(scree_world_step(twins.c, 0.1, nullptr));
    EXPECT_EQ(hash_of(twins.c), twins.last_hash);
}

TEST(CRefusals, AFailedCreateLeavesANullHandle) {
    const ScreeSoilLayer layer{nullptr, not_a_number};
    std::array soils{fresh(scree_soil_init), fresh(scree_soil_init)};
    soils[1].layers = &layer;
    auto def = fresh(scree_world_def_init);
    def.soils = soils.data();
    def.soil_count = 2;
    auto* world = reinterpret_cast<ScreeWorld*>(&def);
    EXPECT_TRUE(refused(scree_world_create(&def, &world), "def.soils[1].layers[0].thickness is NaN"));
    EXPECT_EQ(world, nullptr);

    def.soil_count = static_cast<size_t>(-1);
    EXPECT_TRUE(refused(scree_world_create(&def, &world), "def.soils has a count that is negative"));
    def.soil_count = 1;
    const float height = 0;
    def.heights = &height;
    def.height_count = 1;
    EXPECT_TRUE(refused(scree_world_create(&def, &world), "heights"));
    const ScreeExecutor idle{};
    def.executor = &idle;
    EXPECT_TRUE(refused(scree_world_create(&def, &world), "executor.run is null"));

    const auto voxels = fresh(scree_voxel_def_init);
    CSolid solid;
    CField field;
    EXPECT_TRUE(refused(scree_solid_create_voxel(&voxels, solid.out()), "exactly one of"));
    EXPECT_TRUE(refused(scree_field_torus(-1, 1, field.out()), "radius"));
}

TEST(CRefusals, AnImpossibleQueryIsAnErrorAndNotAMiss) {
    const Twins twins;
    ScreeSurface surface;
    EXPECT_TRUE(refused(scree_world_surface_at(twins.c, {HUGE_VAL, 0, 0}, &surface), "point is infinite"));
    EXPECT_EQ(scree_world_surface_at(twins.c, {-5, 0, 0}, &surface), SCREE_NOTHING);
    const ScreeRay still{{1, 1, 1}, {}, 10};
    ScreeRayHit ray_hit;
    EXPECT_TRUE(refused(scree_world_cast_ray(twins.c, &still, &ray_hit), "direction of zero"));
    auto cast = fresh(scree_wheel_cast_init);
    cast.wheel.radius = 0;
    ScreeWheelHit wheel_hit;
    EXPECT_TRUE(refused(scree_world_cast_wheel(twins.c, &cast, &wheel_hit), "cast.wheel.radius"));
    auto query = fresh(scree_wheel_contact_query_init);
    query.load = -1;
    ScreeWheelContact contact;
    EXPECT_TRUE(refused(scree_world_wheel_contact(twins.c, &query, &contact), "query.load"));
    const auto sweep = fresh(scree_blade_imprint_init);
    ScreeBladeContact push;
    EXPECT_TRUE(refused(scree_world_blade_contact(twins.c, &sweep, -9.81f, &push), "gravity"));
    ScreeLattice lattice;
    EXPECT_TRUE(refused(scree_ground_lattice(twins.c, nullptr, 99, &lattice), "level"));

    ScreePatchId patch;
    std::array<ScreeDVec3, 3> corners{};
    EXPECT_TRUE(refused(scree_patch_at({0, 0, 0}, 3, &patch), "no length"));
    EXPECT_TRUE(refused(scree_patch_corners({-1, 0}, corners.data()), "patch.level"));
    EXPECT_TRUE(refused(scree_patch_corners({0, 20}, corners.data()), "patch.index", SCREE_NOT_FOUND));
    CPlanet planet;
    ok(scree_planet_create(nullptr, planet.out()));
    EXPECT_TRUE(refused(scree_planet_ground_at(planet, {46.5, 8}, corners.data()), "radians"));
}

TEST(CRefusals, AHandleOfAnotherKindIsNamedAndNotDestroyed) {
    const Twins twins;
    auto* wrong = reinterpret_cast<ScreeWorld*>(static_cast<ScreeBuffer*>(twins.buffer));
    EXPECT_TRUE(refused(scree_world_step(wrong, 0, nullptr), "world is a ScreeBuffer, not a ScreeWorld"));
    scree_world_destroy(wrong);
    const ScreeSolidId* ids = nullptr;
    size_t count = 0;
    EXPECT_EQ(scree_world_solids(twins.c, twins.buffer, &ids, &count), SCREE_OK);

    auto def = fresh(scree_world_def_init);
    EXPECT_TRUE(
        refused(scree_world_step(reinterpret_cast<ScreeWorld*>(&def), 0, nullptr), "is not a ScreeWorld"));
}

TEST(CRefusals, EachThreadHasItsOwnLastError) {
    EXPECT_TRUE(refused(scree_world_step(nullptr, 0, nullptr), "scree_world_step"));
    std::thread([] {
        EXPECT_STREQ(scree_last_error(), "");
        EXPECT_TRUE(refused(scree_buffer_create(nullptr), "scree_buffer_create"));
    }).join();
    EXPECT_STREQ(scree_last_error(), "scree_world_step: world is null");
}

/// A block as it would be in a header from before it had a material and a cell.
struct OlderBlock {
    size_t struct_size;
    ScreeShape shape;
    ScreePose pose;
};

TEST(CVersions, AnOlderCallersDefinitionsAreReadAndWrittenOnlyAsFarAsTheyGo) {
    std::array<OlderBlock, 3> blocks{};
    blocks[2].struct_size = 77;
    for (int i = 0; i < 2; ++i) {
        ok(scree_convex_block_init(reinterpret_cast<ScreeConvexBlock*>(&blocks[i]), sizeof(OlderBlock)));
        blocks[i].pose.position.x = i;
    }
    EXPECT_EQ(blocks[0].struct_size, sizeof(OlderBlock));
    EXPECT_EQ(blocks[2].struct_size, 77U);

    auto def = fresh(scree_convex_def_init);
    def.blocks = reinterpret_cast<const ScreeConvexBlock*>(blocks.data());
    def.block_count = 2;
    CSolid solid;
    ScreeMassProperties mass;
    ok(scree_solid_create_convex(&def, solid.out()));
    ok(scree_solid_mass_properties(solid, nullptr, &mass));
    EXPECT_NEAR(mass.volume, 2, 1e-6);
    EXPECT_NEAR(mass.center.x, 0.5, 1e-6);

    blocks[1].struct_size = sizeof(size_t);
    EXPECT_TRUE(refused(scree_solid_create_convex(&def, solid.out()), "def.blocks[1] has a struct_size"));
}

TEST(CVersions, WhatAnOlderCallerLacksHasItsDefault) {
    Twins twins;
    auto blast = fresh(scree_blast_init);
    blast.center = {20, 0, 20};
    blast.struct_size = offsetof(ScreeBlast, radius);
    blast.radius = blast.depth = not_a_number;
    ok(scree_world_apply_blast(twins.c, &blast));
    ok(twins.x.apply(Blast{.center = {20, 0, 20}}));
    twins.step_to_a_change();
}

TEST(CVersions, ANewerCallerIsToldSo) {
    std::array<ScreeHit, 2> room{};
    EXPECT_TRUE(refused(scree_hit_init(room.data(), sizeof(ScreeHit) + 8), "later version"));
    const Twins twins;
    room[0] = fresh(scree_hit_init);
    room[0].struct_size += 8;
    EXPECT_TRUE(refused(scree_world_apply_hit(twins.c, room.data()), "later version"));
    EXPECT_EQ(scree_api_version(), SCREE_API_VERSION);
}

/// Makes a solid of a field whose function calls `fail`, on an executor that no exception may pass through.
ScreeStatus sample_field_that(void (*fail)()) {
    const ScreeExecutor threads{
        nullptr, 2, [](void*, int32_t count, void (*task)(void*, int32_t), void* context) noexcept {
            for (int i = 0; i < count; ++i)
                task(context, i);
        }};
    const auto density = [](void* user, float, float, float) {
        (*static_cast<void (**)()>(user))();
        return 0.0f;
    };
    CField field;
    ok(scree_field_function(density, static_cast<void*>(&fail), 0, field.out()));
    const ScreeBox bounds{{-4, -4, -4}, {4, 4, 4}};
    auto def = fresh(scree_field_def_init);
    def.field = field;
    def.bounds = &bounds;
    def.executor = &threads;
    CSolid solid;
    return scree_solid_create_field(&def, solid.out());
}

TEST(CExceptions, NoneCrossesTheBoundaryOrTheHostsExecutor) {
    EXPECT_TRUE(refused(sample_field_that([] { throw std::bad_alloc(); }), "memory", SCREE_OUT_OF_MEMORY));
    EXPECT_TRUE(refused(sample_field_that([] { throw std::logic_error("why"); }), ": why", SCREE_INTERNAL));
    EXPECT_TRUE(refused(sample_field_that([] { throw 3; }), "unknown kind", SCREE_INTERNAL));
}

TEST(CExceptions, ALongMessageIsCutBetweenCharacters) {
    EXPECT_EQ(sample_field_that([] {
                  std::string text;
                  for (int i = 0; i < 1000; ++i)
                      text += "€";
                  throw std::runtime_error(text);
              }),
              SCREE_INTERNAL);
    const std::string_view message = scree_last_error();
    EXPECT_GT(message.size(), 1000U);
    EXPECT_TRUE(message.ends_with("€"));
}

TEST(CExceptions, AWorldWhoseStepFailedHalfwayRefusesEveryCall) {
    bool armed = false;
    const ScreeExecutor threads{&armed, 2,
                                [](void* user, int32_t count, void (*task)(void*, int32_t), void* context) {
                                    if (*static_cast<bool*>(user))
                                        throw std::bad_alloc();
                                    for (int i = 0; i < count; ++i)
                                        task(context, i);
                                }};
    auto def = fresh(scree_world_def_init);
    def.executor = &threads;
    CWorld world;
    ok(scree_world_create(&def, world.out()));
    auto imprint = fresh(scree_wheel_imprint_init);
    imprint.load = 6000;
    for (int wheel = 0; wheel < 32; ++wheel) {
        imprint.from.position = {5.0 + 5 * wheel, 0.4, 10};
        imprint.to.position = {5.0 + 5 * wheel, 0.4, 12};
        ok(scree_world_press_wheel(world, &imprint));
    }
    armed = true;
    EXPECT_EQ(scree_world_step(world, 0.1, nullptr), SCREE_OUT_OF_MEMORY);
    armed = false;
    std::uint64_t hash = 0;
    EXPECT_TRUE(refused(scree_world_step(world, 0.1, nullptr), "failed halfway", SCREE_INTERNAL));
    EXPECT_TRUE(refused(scree_world_hash(world, &hash), "failed halfway", SCREE_INTERNAL));
}

} // namespace
} // namespace scree::test
