#include "ground/rough_world.h"

#include <map>

namespace scree::test {
namespace {

/// A mesh in a form that can be compared.
std::vector<double> numbers_of(const Ground& ground, TileId tile) {
    Mesh mesh;
    ok(ground.tile_mesh(tile, mesh));
    std::vector<double> numbers(mesh.indices.begin(), mesh.indices.end());
    for (const Vertex& vertex : mesh.vertices)
        numbers.insert(numbers.end(), {mesh.origin.y + vertex.position.y, vertex.normal.x, vertex.normal.z});
    return numbers;
}

TEST(TileViews, MeshesLieOnTheSurfaceAndFaceUp) {
    const World world = rough_world(1);
    Mesh mesh;
    for (const TileId tile : world.ground().tiles()) {
        ok(world.ground().tile_mesh(tile, mesh));
        std::vector<float> texture(Ground::tile_region(tile).size());
        ok(world.ground().read_heights(Ground::tile_region(tile), texture));
        ASSERT_FALSE(mesh.indices.empty());
        for (std::size_t i = 0; i < mesh.indices.size(); i += 33) {
            const auto corner = [&](std::size_t k) {
                return mesh.origin + to_double(mesh.vertices[mesh.indices[i + k]].position);
            };
            ASSERT_GT(cross(corner(1) - corner(0), corner(2) - corner(0)).y, 0);
            ASSERT_NEAR(corner(0).y,
                        height_at(world, std::min(corner(0).x, 20.0), std::min(corner(0).z, 16.0)), 1e-4);
            ASSERT_NEAR(corner(0).y, texture[mesh.indices[i]], 1e-4);
        }
    }
}

TEST(TileViews, TheMaskHidesTheMapWhereverTheGroundDiffersFromIt) {
    World world = flat_world();
    fill(world, {1, 60, 64, 30, 10}, -0.5f);
    fill(world, {2, 64, 64, 1, 1}, 1);
    Roll{.from = {2, 3}, .to = {11, 9}, .speed = 10}.over(world);
    const Region tiles{0, 0, 0, 13, 13};
    std::vector<std::uint8_t> mask(tiles.size());
    ok(world.ground().read_mask(tiles, mask));
    for (const int value : {0, 1, 2, 3})
        EXPECT_GT(std::ranges::count(mask, value), 0);
    Random random(1);
    for (int i = 0; i < 20000; ++i) {
        const DVec3 point{random.real(0, 20), 0, random.real(0, 20)};
        const int x = static_cast<int>(point.x / 1.6);
        const int z = static_cast<int>(point.z / 1.6);
        const int level = mask[z * tiles.columns + x] - 1;
        if (level < 0)
            ASSERT_NEAR(world.ground().surface_at(point)->change, 0, 1e-9);
        else
            ASSERT_TRUE(world.ground().has_tile({level, x >> level, z >> level}));
    }
}

TEST(TileViews, ARendererThatFollowsTheEventsIsNeverStale) {
    World world = flat_world();
    const Ground& ground = world.ground();
    std::map<TileId, std::vector<double>> drawn;
    const auto follow = [&] {
        for (const TileId tile : ok(world.step(1.0 / 60)).tiles) {
            drawn.erase(tile);
            if (ground.has_tile(tile))
                drawn[tile] = numbers_of(ground, tile);
        }
    };
    const auto check = [&] {
        follow();
        ASSERT_EQ(drawn.size(), ground.tiles().size());
        for (const TileId tile : ground.tiles())
            ASSERT_TRUE(drawn[tile] == numbers_of(ground, tile))
                << tile.level << " " << tile.x << " " << tile.z;
    };

    const Roll roll{.from = {4, 4}, .to = {7, 8}, .speed = 12};
    for (int step = 0; step < roll.steps(); ++step, follow())
        ok(world.press(roll.imprint(ground, step)));
    check();
    fill(world, {0, 192, 96, 1, 1}, 0.5f); // A tile's first sample, which three other tiles draw too.
    check();
    fill(world, {2, 20, 33, 5, 5}, -1);
    check();
    fill(world, {map_level, 6, 5, 1, 1}, 0.3f);
    check();
    ok(world.replace_holes({map_level, 5, 5, 1, 1}, std::vector<std::uint8_t>{1}));
    check();
    world.reset();
    check();
    EXPECT_TRUE(drawn.empty());
}

TEST(TileViews, ChangedRegionsHoldEverythingThatChanged) {
    World world = flat_world();
    const Roll roll{.from = {4, 4}, .to = {6, 6}, .speed = 20};
    const Region near{0, 60, 60, 80, 80};
    for (int step = 0; step < roll.steps(); ++step) {
        const std::vector<float> before = change_in(world, near);
        ok(world.press(roll.imprint(world.ground(), step)));
        const Events events = ok(world.step(1.0 / 60));
        const std::vector<float> after = change_in(world, near);
        ASSERT_NE(before, after);
        for (int i = 0; std::cmp_less(i, after.size()); ++i) {
            const std::div_t at = std::div(i, near.columns);
            const DVec3 point =
                point_on(world.ground().lattice(0), near.x + at.rem, near.z + at.quot, after[i]);
            const auto holds = [&](const GroundChange& change) {
                return overlaps(change.bounds, {point, point});
            };
            ASSERT_TRUE(after[i] == before[i] || std::ranges::any_of(events.ground_changes, holds));
        }
    }
}

} // namespace
} // namespace scree::test
