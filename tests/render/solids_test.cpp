#include "render/blasts.h"
#include "render/solid_pass.h"
#include "studio.h"

#include <scree/convex.h>
#include <scree/voxel.h>

#include <gtest/gtest.h>

#include <set>

namespace scree::test {
namespace {

constexpr DVec3 foot{128, 0, 128};
constexpr DVec3 middle = foot + DVec3{0, 2, 0};
constexpr int mid_x = Studio::width / 2, mid_y = Studio::height / 2;
constexpr Color red{0.8f, 0.05f, 0.05f}, green{0.05f, 0.8f, 0.05f}, white{1, 1, 1};

/// Looks north at the wall, with the sun behind it. A metre of the wall is 16 pixels.
constexpr Frame facing{.camera = {middle + DVec3{0, 0, 8.5}, middle, 0.9273f},
                       .sky = {.sun_heading = radians(180.0)}};

/// 4 m square and 1 m thick, about its middle.
Solid wall(MaterialId material, float cell = 0) {
    return ok(convex_solid({.blocks = {{Cuboid{{2, 2, 0.5f}}, {}, material, cell}}}));
}

SolidId add_wall(World& world, const Material& material, float cell = 0) {
    return ok(world.add_solid({.solid = wall(ok(world.add_material(material)), cell), .pose = {middle}}));
}

using Rgb = std::array<int, 3>;
Rgb pixel(const Image& image, int x, int y) {
    const std::size_t i = 4 * (static_cast<std::size_t>(y) * image.width + x);
    return {image.rgba[i], image.rgba[i + 1], image.rgba[i + 2]};
}

bool is_mostly(int channel, Rgb color) {
    return color[channel] > 50 &&
           color[channel] > 1.7 * std::max(color[(channel + 1) % 3], color[(channel + 2) % 3]);
}

/// How many pixels are mostly red (0), green (1) or blue (2).
int count(const Image& image, int channel) {
    int found = 0;
    for (int i = 0; i < image.width * image.height; ++i)
        found += is_mostly(channel, pixel(image, i % image.width, i / image.width)) ? 1 : 0;
    return found;
}

TEST(Solids, AWallCoversItsOwnOutlineAndAHitShowsItsInsideByTrianglesAndByRays) {
    World world = ok(World::create());
    const SolidId id = add_wall(world, {.color = red, .inner_color = green});
    Studio studio(world);
    Frame traced = facing;
    traced.solid_view = SolidView::traced;
    for (const Frame& frame : {facing, traced})
        EXPECT_NEAR(count(studio.shoot(frame), 0), 64 * 64, 130);

    ok(world.apply(Edit{Cuboid{{0.5f, 0.5f, 0.2f}}, {middle + DVec3{1, 0, 0.5}}}));
    ok(world.step(0));
    for (const Frame& frame : {facing, traced}) {
        const Image image = studio.shoot(frame);
        EXPECT_TRUE(is_mostly(1, pixel(image, mid_x + 16, mid_y)));
        EXPECT_NEAR(count(image, 1), 16 * 16, 35);
    }
    ok(world.remove_solid(id));
    EXPECT_EQ(count(studio.shoot(facing), 0), 0);
}

TEST(Solids, ShadeTheGroundAndStayReadableInTheirOwnShadow) {
    World world = ok(World::create());
    Studio studio(world);
    const Frame from_north{.camera = {middle + DVec3{0, 3, -10}, foot + DVec3{0, 0, -3}}, .sky = facing.sky};
    const int sunlit = brightness(studio.shoot(from_north), mid_x, mid_y);
    add_wall(world, {.color = {0.5f, 0.5f, 0.5f}});
    const Image shaded = studio.shoot(from_north);
    EXPECT_LT(brightness(shaded, mid_x, mid_y), 0.75 * sunlit);
    EXPECT_GT(brightness(shaded, mid_x, mid_y - 40), 70);
}

TEST(Solids, EveryPatternDiffersAndMovesWithItsSolid) {
    World world = ok(World::create());
    Studio studio(world);
    std::set<std::vector<std::uint8_t>> pictures;
    for (const char* pattern :
         {"", "brick", "concrete", "stone", "plaster", "wood", "tiles", "metal", "floor", "rock"}) {
        const SolidId id = add_wall(world, {.color = {0.6f, 0.5f, 0.4f}, .texture = pattern});
        const Image before = studio.shoot(facing);
        pictures.insert(before.rgba);

        const DVec3 shift{3.37, 0, 1.21};
        const SolidPose moved{id, {middle + shift}};
        Frame followed = facing;
        followed.camera.eye = facing.camera.eye + shift;
        followed.camera.target = middle + shift;
        followed.solids = {&moved, 1};
        const Image after = studio.shoot(followed);
        for (int y = mid_y - 25; y < mid_y + 25; ++y)
            ASSERT_NEAR(brightness(after, mid_x + 3, y), brightness(before, mid_x + 3, y), 3) << pattern;
        ok(world.remove_solid(id));
    }
    EXPECT_EQ(pictures.size(), 10);
}

TEST(Solids, TakeTheirColourFromAnImageOrFromTints) {
    World world = ok(World::create());
    const Image image{1, 1, {10, 200, 10, 255}};
    Studio studio(world, Quality::low(), {.image_named = [&](const std::string& name) {
                      return name == "leaf" ? &image : nullptr;
                  }});
    const SolidId papered = add_wall(world, {.color = white, .texture = "leaf"});
    EXPECT_TRUE(is_mostly(1, pixel(studio.shoot(facing), mid_x, mid_y)));
    ok(world.remove_solid(papered));

    const std::vector<Voxel> voxels{{{0, 0, 0}, ok(world.add_material({.color = white})), {200, 10, 10}}};
    ok(world.add_solid(
        {.solid = ok(voxel_solid({.source = std::span<const Voxel>(voxels), .cell = 1})), .pose = {middle}}));
    EXPECT_TRUE(is_mostly(0, pixel(studio.shoot(facing), mid_x + 7, mid_y - 7)));
}

TEST(Solids, TheCellsViewColoursEachLumpAndTheStressViewIsHottestAtTheFoot) {
    World world = ok(World::create());
    add_wall(world, {.color = red, .strength = {.compression = 1e5f}}, 1); // Its own weight is 90 kPa.
    for (int step = 0; step < 10; ++step)
        ok(world.step(0.01));
    Studio studio(world);
    Frame frame = facing;
    frame.solid_view = SolidView::cells;
    const Image cells = studio.shoot(frame);
    std::set<Rgb> colors;
    for (int cell = 0; cell < 16; ++cell) {
        const int x = mid_x - 24 + cell % 4 * 16;
        const int y = mid_y - 24 + cell / 4 * 16;
        EXPECT_NEAR(brightness(cells, x - 5, y - 5), brightness(cells, x + 5, y + 5), 3);
        const Rgb color = pixel(cells, x, y);
        colors.insert({color[0] / 16, color[1] / 16, color[2] / 16});
    }
    EXPECT_GE(colors.size(), 13);

    frame.solid_view = SolidView::stress;
    const Image stress = studio.shoot(frame);
    const Rgb top = pixel(stress, mid_x + 8, mid_y - 24);
    const Rgb bottom = pixel(stress, mid_x + 8, mid_y + 24);
    EXPECT_GT(top[1], top[0] + 30);
    EXPECT_GT(bottom[0], bottom[1] + 30);
}

TEST(Solids, CopiesShareTheirMeshesOnTheGpuAndOnlyChangedPartsAreUploaded) {
    const HeadlessContext context = ok(HeadlessContext::create());
    World world = ok(World::create());
    const Solid original = wall(0, 0.25f);
    SolidId last;
    for (int copy = 0; copy < 5; ++copy)
        last = ok(world.add_solid(
            {.solid = original, .pose = {middle + DVec3{0, 0, 3.0 * copy}}, .stress = false}));
    ok(world.step(0));
    SolidPass pass(world);
    auto uploaded = [&, before = std::size_t{0}]() mutable {
        pass.update(facing, {facing.camera, 64, 64});
        return pass.meshes().uploads() - std::exchange(before, pass.meshes().uploads());
    };
    const std::size_t at_first = uploaded();
    EXPECT_EQ(at_first,
              std::ranges::count_if(original.parts(), [](const Part& part) { return part.mesh != nullptr; }));
    EXPECT_EQ(uploaded(), 0);

    ok(world.apply(Hit{.position = middle + DVec3{1.5, 1.5, 12.5}, .radius = 0.2f}));
    const std::size_t changed = ok(world.step(0)).parts.size();
    const std::size_t after_hit = uploaded();
    EXPECT_GT(after_hit, 0);
    EXPECT_LE(after_hit, changed);

    // Together these are many times what the buffer holds.
    const std::size_t bytes = pass.meshes().bytes();
    for (int frame = 0; frame < 100; ++frame) {
        ok(world.replace_solid(last, wall(0, 0.5f)));
        EXPECT_GT(uploaded(), 0);
    }
    EXPECT_EQ(pass.meshes().bytes(), bytes);
}

TEST(Solids, OcclusionDarkensTheInsideOfACornerAndNotAFlatWall) {
    World world = ok(World::create());
    const MaterialId grey = ok(world.add_material({.color = {0.5f, 0.5f, 0.5f}}));
    const Solid corner = ok(convex_solid(
        {.blocks = {{Cuboid{{2, 2, 0.5f}}, {}, grey}, {Cuboid{{0.25f, 2, 1}}, {{1.75, 0, 1.5}}, grey}}}));
    ok(world.add_solid({.solid = corner, .pose = {middle}}));
    Quality quality = Quality::low();
    Frame frame = facing;
    frame.sky.space = true;
    const Image flat = Studio(world, quality).shoot(frame);
    quality.fine_detail = true;
    const Image occluded = Studio(world, quality).shoot(frame);
    EXPECT_NEAR(brightness(occluded, mid_x - 12, mid_y), brightness(flat, mid_x - 12, mid_y), 4);
    EXPECT_LT(brightness(occluded, mid_x + 22, mid_y), brightness(flat, mid_x + 22, mid_y) - 12);
}

TEST(Solids, ARoofDimsTheWallUnderIt) {
    World world = ok(World::create());
    add_wall(world, {.color = {0.5f, 0.5f, 0.5f}});
    Studio studio(world);
    const Frame in_shade{.camera = facing.camera, .sky = {.sun_heading = 0}};
    const int open = brightness(studio.shoot(in_shade), mid_x, mid_y);
    ok(world.add_solid({.solid = ok(convex_solid({.blocks = {{Cuboid{{5, 0.1f, 5}}}}})),
                        .pose = {middle + DVec3{0, 2.1, 0}}}));
    const int roofed = brightness(studio.shoot(in_shade), mid_x, mid_y);
    EXPECT_LT(roofed, open - 20);
    EXPECT_GT(roofed, 45);
}

TEST(Space, IsBlackWithStarsAndNoGroundAndShowsTheNightSideOfASolid) {
    World world = ok(World::create());
    add_wall(world, {.color = red});
    Frame frame = facing;
    frame.sky = {.sun_heading = radians(60.0), .space = true};
    const Image image = Studio(world).shoot(frame);
    EXPECT_NEAR(count(image, 0), 64 * 64, 130);
    std::vector<int> beside;
    beside.reserve(std::size_t{50} * Studio::height);
    for (int i = 0; i < 50 * Studio::height; ++i)
        beside.push_back(brightness(image, i % 50, i / 50));
    std::ranges::sort(beside);
    EXPECT_LT(beside[beside.size() * 6 / 10], 25);
    EXPECT_GT(beside.back(), 100);
}

TEST(Blasts, AFlashGivesWayToDustOfTheMaterialAndThenToNothing) {
    World world = ok(World::create());
    const MaterialId material = ok(world.add_material({.color = green, .inner_color = red}));
    const auto after = [&](double seconds) {
        Blasts blasts(world, 9.81, 5 + seconds);
        blasts.add(TimedImpact{5, {{}, middle, {0, 0, -1}, 1, material, 2}});
        return blasts;
    };
    Studio studio(world);
    const auto middle_of = [&](const Blasts& blasts) {
        Frame frame = facing;
        frame.spray = blasts.particles;
        return pixel(studio.shoot(frame), mid_x, mid_y - 4);
    };
    const Rgb flash = middle_of(after(0.03));
    EXPECT_GT(std::min(flash[0], flash[1]), 225);
    const Rgb dust = middle_of(after(0.6));
    EXPECT_GT(dust[0], dust[1] + 20);
    EXPECT_LT(dust[1], 200);
    EXPECT_TRUE(after(6).particles.empty());
    EXPECT_TRUE(after(6).cubes.empty());
}

TEST(Blasts, ACrumbFliesOnAParabolaInItsTintAndStaysWhereItLands) {
    World world = ok(World::create());
    const Crumb crumb{middle, {1, 3, 0}, 1, ok(world.add_material({.color = white})), {10, 200, 10}};
    const auto after = [&](double seconds, CrumbStyle style = CrumbStyle::cubes) {
        Blasts blasts(world, 10, seconds, style);
        blasts.add(TimedCrumb{0, crumb});
        return blasts;
    };
    EXPECT_LT(length(after(0.5).cubes.at(0).pose.position - (middle + DVec3{0.5, 0.25, 0})), 1e-6);
    EXPECT_NEAR(after(1.7).cubes.at(0).pose.position.x, foot.x + 1, 1e-6); // 2 + 3t - 5t² is 0 at t = 1.
    EXPECT_TRUE(after(5).cubes.empty());

    Studio studio(world);
    for (const CrumbStyle style : {CrumbStyle::cubes, CrumbStyle::sprites}) {
        const Blasts blasts = after(0.5, style);
        EXPECT_EQ(blasts.cubes.empty(), style == CrumbStyle::sprites);
        Frame frame = facing;
        frame.spray = blasts.particles;
        frame.cubes = blasts.cubes;
        const Rgb color = pixel(studio.shoot(frame), mid_x + 8, mid_y - 4);
        EXPECT_GT(color[1], std::max(color[0], color[2]) + 40);
    }
}

} // namespace
} // namespace scree::test
