// What a snapshot's bytes keep, and which bytes are refused.
#include "ground/tile_coding.h"
#include "snapshot/scenarios.h"
#include "support/executors.h"
#include "support/random.h"
#include "support/results.h"
#include "world/snapshot/envelope.h"
#include "world/snapshot/snapshot_state.h"

#include <scree/convex.h>
#include <scree/radial.h>

namespace scree::test {
namespace {

TEST(SnapshotBytes, ThoseThatAreCutShortOrChangedAreRefused) {
    const std::vector<std::byte> bytes = earthworks_scenario().snapshot_after(3).to_bytes();
    for (std::size_t size = 0; size < bytes.size(); size += 1 + size / 16)
        EXPECT_TRUE(fails_with(Snapshot::from_bytes(std::span(bytes).first(size)), "cut short")) << size;
    for (std::size_t at = 12; at < bytes.size(); at += 1 + at / 16) {
        std::vector<std::byte> changed = bytes;
        changed[at] ^= std::byte{4};
        EXPECT_TRUE(fails_with(Snapshot::from_bytes(changed), "checksum")) << at;
    }
}

TEST(SnapshotBytes, ALaterVersionAnotherKindAndTooMuchMemoryAreRefusedAsSuch) {
    const Snapshot snapshot = earthworks_scenario().snapshot_after(3);
    std::vector<std::byte> bytes = snapshot.to_bytes();
    EXPECT_TRUE(fails_with(Snapshot::from_bytes(bytes, 100), "the limit is 100"));
    EXPECT_TRUE(fails_with(Snapshot::from_bytes(bytes, 100'000), "more memory"));
    EXPECT_TRUE(
        fails_with(Snapshot::from_bytes(regions_to_bytes(snapshot, {})), "does not start as a snapshot"));
    bytes[8] = std::byte{2};
    EXPECT_TRUE(fails_with(Snapshot::from_bytes(bytes), "a later version of Scree wrote it, in format 2"));
}

TEST(SnapshotBytes, AnExecutorChangesNothing) {
    const Snapshot snapshot = memory_cap_scenario().snapshot_after(60);
    ASSERT_GT(SnapshotAccess::state(snapshot).ground.tracts[0].second->field.pages->pages.size(), 8);
    ShufflingExecutor executor;
    const std::vector<std::byte> bytes = snapshot.to_bytes(&executor);
    EXPECT_TRUE(bytes == snapshot.to_bytes());
    const Snapshot loaded = ok(Snapshot::from_bytes(bytes, Snapshot::default_max_memory, &executor));
    EXPECT_TRUE(region_hashes(loaded) == region_hashes(snapshot));
    EXPECT_EQ(hash_of(loaded, &executor), hash_of(snapshot));
    EXPECT_TRUE(fails_with(Snapshot::from_bytes(bytes, 1 << 20, &executor), "more memory"));
}

TEST(SnapshotBytes, WhatGetsPastTheChecksumIsRefusedOrIsSafeToUse) {
    for (const Scenario& scenario : all_scenarios()) {
        const int steps = scenario.busy_step;
        const std::vector<std::byte> payload =
            ok(unsealed(Envelope::snapshot, scenario.snapshot_after(steps).to_bytes(), 1 << 30));
        World world = scenario.make();
        Random random(steps);
        int used = 0;
        for (int i = 0; i < 60; ++i) {
            std::vector<std::byte> changed = payload;
            // The books come first, and the last solid's anchors and stress come last.
            const int size = static_cast<int>(payload.size());
            const int reach = std::min(size, i % 3 == 0 ? size : 2500);
            const int at = i % 3 == 1 ? size - random.whole(1, reach) : random.whole(0, reach - 1);
            changed[at] ^= static_cast<std::byte>(1 << random.whole(0, 7));
            const Result<Snapshot> loaded =
                Snapshot::from_bytes(sealed(Envelope::snapshot, changed), 1 << 27);
            if (loaded && world.restore(*loaded)) {
                exercise(world);
                ++used;
            }
        }
        EXPECT_GT(used, 5);
        EXPECT_LT(used, 60);
    }
}

TEST(SnapshotBytes, AQueuedEditKeepsTheRoofThatItAsksFor) {
    for (const auto& [min_roof, method] : {std::pair(0.1f, Method::implicit), {0.75f, Method::height_map}}) {
        World world = ok(World::create());
        const Solid ball = ok(radial_solid({.field = Field::shape(Sphere{1}), .cell = 0.1f}));
        const SolidId id = ok(world.add_solid({.solid = ball, .stress = false}));
        ok(world.apply(
            Edit{.shape = Sphere{0.2f}, .pose = {{0, 0.5, 0}}, .target = id, .min_roof = min_roof}));
        ok(world.restore(ok(Snapshot::from_bytes(world.snapshot().to_bytes()))));
        ok(world.step(0));
        EXPECT_EQ(world.solid(id)->solid.method(), method);
    }
}

/// Makes calls whose numbers are at and about the limits of what a world accepts.
class Extremes {
public:
    explicit Extremes(std::uint64_t seed) : random_(seed) {}

    Result<> call(World& world, int kind) {
        const SolidId solid = world.solids()[0];
        switch (kind) {
        case 0:
            return world.press(
                WheelImprint{{size(), size()}, pose(), pose(), amount(), -size(), size(), size()});
        case 1: return world.press(BodyImprint{shape(), pose(), pose(), amount(), amount()});
        case 2: return world.press(BladeImprint{{size(), size()}, pose(), pose()});
        case 3: return world.apply(Crater{place(), size(), size(), pick({0.0f, 1e-9f, 1.0f})});
        case 4: return world.apply(Edit{shape(), pose(), pick({Operation::remove, Operation::add})});
        case 5: return world.apply(Edit{shape(), pose(), Operation::paint, 0, amount(), solid, amount()});
        case 6:
            return world.apply(Hit{.position = place(),
                                   .direction = {amount(), -size(), 0},
                                   .energy = amount(),
                                   .radius = pick({0.0f, size()}),
                                   .depth = pick({0.0f, size()}),
                                   .target = pick({solid, SolidId{}})});
        case 7: return world.press_solid(solid, place() * pick({1.0, 1e290}), {amount(), -amount(), 0});
        default: return world.move_solid(solid, pose());
        }
    }
    static constexpr int kinds = 9;

private:
    template <class T>
    T pick(std::initializer_list<T> values) {
        return values.begin()[random_.whole(0, static_cast<int>(values.size()) - 1)];
    }
    float size() {
        return pick(
            {1e-4f, 5e-4f, 1e-3f, 0.01f, 0.3f, 1.0f, 10.0f, 20.0f, 51.0f, 100.0f, 500.0f, 1e3f, 2e3f, 1e5f});
    }
    float amount() { return pick({0.0f, 1e-40f, 1e-6f, 1.0f, 1e4f, 1e7f, 1e12f, 1e15f, 1e18f, 3e38f}); }
    DVec3 place() {
        const double far = pick({0.0, 0.0, 1e4, 5.7e10, 1e11, -1e11});
        return DVec3{20, pick({0.0, -5.0}), 20} * (std::abs(far) < 1e5 ? 1.0 : 0.0) + DVec3{far, far, -far};
    }
    Pose pose() {
        const auto [x, y, z, w] =
            axis_angle(normalized(Vec3{1, random_.single(-2, 2), 1}), random_.real(0, 6));
        const float stretch = pick({0.996f, 1.0f, 1.004f});
        return {place(), {x * stretch, y * stretch, z * stretch, w * stretch}};
    }
    Shape shape() {
        points_ = {{{0, size(), 0}, {size(), 0, 0}, {0, 0, size()}, {-size(), -size(), -size()}}};
        return pick<Shape>({Sphere{size()}, Capsule{size(), size()}, Cylinder{size(), size()},
                            Cuboid{{size(), size(), size()}}, ConvexHull{points_}});
    }

    Random random_;
    std::array<Vec3, 4> points_{};
};

TEST(SnapshotBytes, WhateverAWorldHasAcceptedCanBeLoadedAgain) {
    World world = ok(World::create({.ground = {.columns = 49, .rows = 49, .soil_cell = 0.1}}));
    ok(world.add_solid({.solid = ok(convex_solid({{{Cuboid{{2, 2, 2}}}}})), .pose = {{20, 1, 20}}}));
    ok(world.step(0));
    const Snapshot start = world.snapshot();
    for (int kind = 0; kind < Extremes::kinds; ++kind) {
        Extremes extremes(kind);
        int accepted = 0;
        for (int i = 0; i < 400; ++i) {
            ok(world.restore(start));
            if (!extremes.call(world, kind))
                continue;
            ++accepted;
            const Snapshot saved = world.snapshot();
            const Result<Snapshot> loaded = Snapshot::from_bytes(saved.to_bytes());
            if (!loaded) {
                ADD_FAILURE() << "call " << i << " of kind " << kind << ": " << loaded.error().message;
                break;
            }
            ASSERT_TRUE(region_hashes(*loaded) == region_hashes(saved));
        }
        EXPECT_GT(accepted, 10) << kind;
    }
}

TEST(SnapshotBytes, ATileComesBackAsItWasWhateverItHolds) {
    Random random(4);
    std::array<PackedTile, 4> earlier;
    const TileNeighbors neighbors{earlier.data(), {&earlier[1], &earlier[2], &earlier[3]}};
    for (int i = 0; i < 200; ++i) {
        const double size = std::ldexp(1.0, i % 32);
        const double filled = random.real(0, 1.5);
        TileHeights offsets{};
        for (int k = 0; k < tile_samples; ++k) {
            const double value = i % 3 == 0 ? std::sin(k % tile_cells * 0.1 + k * 0.002) : random.real(-1, 1);
            offsets[k] = random.real(0, 1) < filled ? static_cast<Height>(value * (size - 1)) : 0;
        }
        offsets[i] = i % 7 == 0 ? std::numeric_limits<Height>::min() : offsets[i];
        ByteWriter out;
        write_tile(out, offsets, neighbors);
        ByteReader in(out.bytes());
        TileHeights found;
        read_tile(in, found, neighbors);
        ok(in.finish());
        ASSERT_EQ(found, offsets) << i;
        earlier[i % earlier.size()].pack(offsets);
    }
}

} // namespace
} // namespace scree::test
