#include "support/earth.h"
#include "support/random.h"

#include <thread>

namespace scree::test {
namespace {

class TwoThreads final : public Executor {
public:
    int thread_count() const override { return 2; }
    void run(int count, Task task, void* context) override {
        std::vector<std::jthread> threads;
        for (int i = count - 1; i >= 0; --i)
            threads.emplace_back(task, context, i);
    }
};

constexpr int site_size = 12;

World site(Executor* executor = nullptr, bool scalar = false, DVec3 origin = {}) {
    const auto heights =
        heights_of(site_size + 1, site_size + 1, [](double x, double z) { return (x - z) / 32; });
    return ok(World::create({.ground = {.columns = site_size + 1,
                                        .rows = site_size + 1,
                                        .heights = heights,
                                        .origin = origin,
                                        .soil_cell = exact_cell},
                             .soils = {sand()},
                             .executor = executor,
                             .scalar = scalar}));
}

/// Queues one of everything in turn, anywhere on the site or over its edge, and some wheels.
void queue_work(World& world, Random& random, int step) {
    const DVec3 origin = world.ground().lattice(0).origin;
    const auto somewhere = [&](double rise) {
        const DVec3 at =
            origin + DVec3{random.whole(0, site_size * 16) / 16.0, 0, random.whole(0, site_size * 16) / 16.0};
        const double y = world.ground().surface_at(at).value().position.y;
        return Pose{{at.x, y + rise, at.z}, axis_angle({0, 1, 0}, random.real(0, 6))};
    };
    const auto moved = [](const Pose& pose) {
        return Pose{pose.position + DVec3{0.25, 0, 0.5}, pose.rotation};
    };
    const float size = random.single(0.2, step % 4 == 0 && step % 5 < 3 ? 8 : 1);
    const std::array<Vec3, 4> corners{{{size, 0, 0}, {0, -size, 0}, {0, 0, size}, {-size, size, -size}}};
    const std::array<Shape, 5> shapes{Sphere{size / 2}, Capsule{size / 3, size},
                                      Cuboid{{size, 0.2f, size / 2}}, Cylinder{size / 2, 0.3f},
                                      ConvexHull{corners}};
    const Shape& shape = shapes[random.whole(0, 4)];
    Pose pose = somewhere(0.25);
    if (step % 5 == 0)
        ok(world.press(BladeImprint{{}, pose, moved(pose)}));
    pose.rotation = axis_angle({1, 0, 0}, random.real(0, 1)) * pose.rotation;
    if (step % 5 == 1)
        ok(world.apply(Edit{shape, pose, random.whole(0, 1) == 0 ? Operation::add : Operation::remove}));
    if (step % 5 == 2)
        ok(world.apply(Crater{pose.position, size, size / 4}));
    if (step % 5 >= 3)
        ok(world.press(BodyImprint{shape, pose, moved(pose), 9000, 100}));
    for (int wheel = 0; wheel < 6; ++wheel) {
        const Pose hub = somewhere(0.375);
        ok(world.press(WheelImprint{.from = hub, .to = moved(hub), .load = 6000}));
    }
}

std::uint64_t hash_after_work(World& world) {
    Random random(7);
    for (int step = 0; step < 150; ++step) {
        queue_work(world, random, step);
        ok(world.step(tick));
    }
    rest(world);
    return world.hash();
}

TEST(Earthworks, ConserveVolumeAndGiveOneHashOnAnyThreadsWithoutSimdAndAfterAReset) {
    World world = site();
    const std::uint64_t hash = hash_after_work(world);
    expect_balanced(world);
    TwoThreads threads;
    World threaded = site(&threads);
    EXPECT_EQ(hash_after_work(threaded), hash);
    World scalar = site(nullptr, true);
    EXPECT_EQ(hash_after_work(scalar), hash);
    World far = site(nullptr, false, {5e6, 0, -3e6});
    EXPECT_EQ(hash_after_work(far), hash);

    ok(world.apply(Crater{{5, height_at(world, 5, 5), 5}}));
    world.reset();
    EXPECT_EQ(world.hash(), site().hash());
    EXPECT_EQ(world.ground().bytes(), 0);
    EXPECT_EQ(hash_after_work(world), hash);
}

bool covered(const Events& events, DVec3 point) {
    return std::ranges::any_of(events.ground_changes, [&](const GroundChange& change) {
        return overlaps(expanded(change.bounds, 1e-4), {point, point});
    });
}

bool redrawn(const Events& events, const Ground& ground, int x, int z) {
    for (int level = 0; level < 8; ++level)
        if (const TileId tile{level, (x >> level) / tile_cells, (z >> level) / tile_cells};
            ground.has_tile(tile))
            return std::ranges::binary_search(events.tiles, tile);
    return true;
}

TEST(Earthworks, EventsAndBoundsCoverEveryChange) {
    World world = site();
    const Ground& ground = world.ground();
    const Region all = ground.extent(0);
    std::vector<float> before(all.size());
    std::vector<float> after(all.size());
    ok(ground.read_heights(all, after));
    Random random(3);
    for (int step = 0; step < 40; ++step) {
        queue_work(world, random, step);
        const Events events = ok(world.step(tick));
        std::swap(before, after);
        ok(ground.read_heights(all, after));
        for (int i = step % 7; std::cmp_less(i, all.size()); i += 7) {
            const auto [z, x] = std::div(i, all.columns);
            if (before[i] == after[i])
                continue;
            for (const float y : {before[i], after[i]})
                ASSERT_TRUE(covered(events, {x * exact_cell, y, z * exact_cell}))
                    << step << ": " << x << ", " << z;
            ASSERT_TRUE(redrawn(events, ground, x, z)) << step << ": " << x << ", " << z;
        }
    }

    // Hot tiles keep a copy of what is under them, which must have followed.
    ok(world.set_soil(0, {.layers = {{.thickness = 0.6f}}}));
    ok(ground.read_heights(all, before));
    EXPECT_TRUE(before == after);
}

TEST(Earthworks, AStepOfNoTimeAppliesEditsInOrderAndDropsImprints) {
    World world = flat_world();
    ok(world.press(BodyImprint{Sphere{}, {{9, 0.5, 9}}, {{9, 0.5, 9}}, 9000}));
    ok(world.apply(dump(Cuboid{}, {20, 0, 20})));
    ok(world.apply(Edit{Cuboid{{1, 1, 1}}, {{20, 1.25, 20}}}));
    ok(world.step(0));
    EXPECT_NEAR(height_at(world, 20, 20), 0.25, 1e-4);
    ok(world.step(tick));
    EXPECT_EQ(height_at(world, 9, 9), 0);
}

} // namespace
} // namespace scree::test
