// Rays, collision triangles and meshes find the same ground, with no gap where a cave meets the surface.
#include "cave/hill.h"
#include "ground/triangles.h"
#include "support/random.h"

#include <map>

namespace scree::test {
namespace {

using Triangle = std::array<DVec3, 3>;

void append(const Mesh& mesh, const Pose& frame, std::vector<Triangle>& out) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        Triangle& triangle = out.emplace_back();
        for (std::size_t k = 0; k < 3; ++k)
            triangle[k] =
                from_local(frame, mesh.origin + to_double(mesh.vertices[mesh.indices[i + k]].position));
    }
}

/// Möller and Trumbore, on front faces, each grown by `slack` metres.
double first_hit(std::span<const Triangle> triangles, DVec3 origin, DVec3 way, double slack) {
    double nearest = 1e9;
    for (const auto& [a, b, c] : triangles) {
        const DVec3 normal = cross(b - a, c - a);
        const double closing = -dot(normal, way);
        const double t = dot(normal, origin - a) / closing;
        if (!(closing > 0 && t >= 0 && t < nearest))
            continue;
        const DVec3 p = origin + way * t;
        const auto inside = [&](DVec3 from, DVec3 to) {
            return dot(cross(to - from, p - from), normal) >= -slack * length(normal) * length(to - from);
        };
        if (inside(a, b) && inside(b, c) && inside(c, a))
            nearest = t;
    }
    return nearest;
}

/// Points of the rim, found by halving between the surface where it is open and where it is not.
std::vector<DVec3> rim_points(const Ground& ground, const Pose& mouth, double reach, int count) {
    const auto outer = [&](DVec3 point) {
        const Chart chart = *ground.chart_at(point);
        const HeightField& field = field_of(chart.ground);
        const DVec2 fine = field.grid.to_fine(horizontal(to_local(chart.frame, point) - field.grid.origin()));
        return from_local(chart.frame, field.surface(fine).position - DVec3{0, 0.004, 0});
    };
    std::vector<DVec3> points;
    for (int i = 0; i < count; ++i) {
        const double angle = 2 * std::numbers::pi * (i + 0.3) / count;
        DVec3 open = mouth.position;
        DVec3 closed = from_local(mouth, DVec3{std::cos(angle), 0, std::sin(angle)} * reach);
        EXPECT_FALSE(ground.contains(outer(open)));
        for (int halving = 0; halving < 20; ++halving)
            (ground.contains(outer((open + closed) / 2)) ? closed : open) = (open + closed) / 2;
        if (ground.contains(outer(closed)))
            points.push_back(outer(closed));
    }
    return points;
}

/// Every ray from the air into the ground by the rim must stop on the way, and not before it is at the
/// ground.
void expect_tight(const Ground& ground, const Pose& mouth, double reach, double tolerance = 0.004) {
    Random random(11);
    const auto jitter = [&](double size) {
        return DVec3{random.real(-1, 1), random.real(-1, 1), random.real(-1, 1)} * size;
    };
    const std::vector<DVec3> rim = rim_points(ground, mouth, reach, 48);
    ASSERT_GT(rim.size(), 30);
    int cast = 0;
    for (std::size_t index = 0; index < rim.size(); ++index) {
        const DVec3 point = rim[index];
        const Chart chart = *ground.chart_at(point);
        const Box around = expanded({point, point}, 0.3);
        const DVec3 local = to_local(chart.frame, point);
        std::vector<Triangle> colliding;
        for_each_triangle(field_of(chart.ground),
                          {.origin = local, .low = {-0.3f, -0.3f, -0.3f}, .high = {0.3f, 0.3f, 0.3f}},
                          [&](const GroundTriangle& triangle) {
                              Triangle& placed = colliding.emplace_back();
                              for (int k = 0; k < 3; ++k)
                                  placed[k] = from_local(chart.frame, local + to_double(triangle.corners[k]));
                              return true;
                          });
        std::vector<Triangle> drawn;
        Mesh mesh;
        ok(chart.ground.surface_mesh(chart.ground.region_of(expanded({local, local}, 0.3), 0), mesh));
        append(mesh, chart.frame, drawn);
        for (const CaveId block : ground.caves()) {
            if (!overlaps(ground.cave_bounds(block), around))
                continue;
            ok(ground.cave_mesh(block, 0, mesh));
            append(mesh, {}, drawn);
        }
        std::erase_if(drawn, [&](const Triangle& t) { return length(t[0] - point) > 0.8; });

        for (int i = 0; i < 300; ++i) {
            const DVec3 from = point + jitter(0.15);
            const DVec3 through = point + jitter(i % 2 == 0 ? 0.002 : 0.05);
            const DVec3 way = normalized(through - from);
            const DVec3 to = through + way * 0.08;
            const auto well = [&](DVec3 p, bool inside) {
                return ground.contains(p + ground.up(p) * tolerance) == inside &&
                       ground.contains(p) == inside &&
                       ground.contains(p - ground.up(p) * tolerance) == inside;
            };
            if (!well(from, false) || !well(to, true))
                continue;
            ++cast;
            const auto hit = ground.cast_ray({from, to_float(way), length(to - from)});
            ASSERT_TRUE(hit) << index << " " << i;
            ASSERT_FALSE(hit->distance > 0.01 && well(from + way * (hit->distance - 0.01), true));
            if (i % 8 > 1)
                continue;
            ASSERT_LT(first_hit(colliding, from, way, tolerance / 4), length(to - from)) << index << " " << i;
            ASSERT_LT(first_hit(drawn, from, way, tolerance / 4), length(to - from)) << index << " " << i;
        }
    }
    EXPECT_GT(cast, 1500);
}

TEST(Rim, IsTightOnASlopeAndOverRuts) {
    World world = slope_world();
    for (const double x : {28.0, 29.3, 31.0})
        Roll{.from = {x, 20}, .to = {x + 1, 31}, .speed = 6, .load = 20'000, .longitudinal_slip = 4}.over(
            world);
    apply_now(world, adit());
    expect_tight(world.ground(), {{30, 0, 25}}, 5);
    // And once the surface has moved under it.
    apply_now(world, dump(Sphere{1}, {27, 3, 25}));
    settle(world);
    expect_tight(world.ground(), {{30, 0, 25}}, 5);
}

TEST(Rim, IsTightOnSkewedAndCoarseMaps) {
    for (const double cell : {0.7, 30.0}) {
        const int size = cell < 1 ? 65 : 4;
        const auto heights =
            heights_of(size, size, [&](double x, double z) { return cell * (0.3 * std::sin(x + 2 * z)); });
        World world = ok(World::create({.ground = {.columns = size,
                                                   .rows = size,
                                                   .heights = heights,
                                                   .origin = {-1e5, 700, 3e4},
                                                   .column_step = {cell, 0},
                                                   .row_step = {cell / 2, cell * 0.866}}}));
        const DVec3 mouth = world.ground().surface_at({-1e5 + 44, 0, 3e4 + 25.5})->position;
        apply_now(world, Edit{Capsule{1.5f, 6}, {mouth, axis_angle({1, 0, 0}, 0.6)}});
        ASSERT_FALSE(world.ground().caves().empty());
        expect_tight(world.ground(), {mouth}, 5);
    }
}

TEST(Rim, IsTightAcrossAPlanetsPatchBorder) {
    const Planet earth = ok(Planet::create());
    World world = ok(World::create({.planet = earth}));
    const Pose mouth = on_border(earth);
    const Events events =
        apply_now(world, Edit{Cylinder{2, 8}, from_local(mouth, Pose{{}, axis_angle({1, 0, 0}, 0.7)})});
    ASSERT_NE(patch_at(from_local(mouth, DVec3{0, 0, 1}), earth.physics_level()),
              patch_at(from_local(mouth, DVec3{0, 0, -1}), earth.physics_level()));
    // Any plane through its middle halves it.
    EXPECT_NEAR(world.ground().volumes().removed, 32 * std::numbers::pi, 2);
    EXPECT_EQ(events.edit_count, 1);
    expect_tight(world.ground(), mouth, 6, 0.02);

    ok(world.reset_ground(expanded({mouth.position, mouth.position}, 20)));
    EXPECT_TRUE(world.ground().caves().empty());
}

TEST(Rim, HolesAreTheCellsThatTheMouthTakes) {
    World world = slope_world();
    Roll{.from = {30, 24}, .to = {30, 26}}.over(world);
    const Events events = apply_now(world, adit());
    const Region all = world.ground().extent(map_level);
    std::vector<std::uint8_t> holes(all.size());
    ok(world.ground().read_holes(all, holes));
    // It opens from x = 28.1 to 32.1, and from z = 22.2 to 28.2.
    for (int z = 0; z < all.rows; ++z)
        for (int x = 0; x < all.columns; ++x)
            ASSERT_EQ(holes[z * all.columns + x] != 0, x >= 28 && x <= 32 && z >= 22 && z <= 28)
                << x << " " << z;

    Mesh mesh;
    ok(world.ground().surface_mesh(all, mesh));
    std::vector<Triangle> triangles;
    append(mesh, {}, triangles);
    double area = 0;
    for (const auto& [a, b, c] : triangles)
        area += cross(b - a, c - a).y / 2;
    EXPECT_NEAR(area, 64 * 64 - 4 * 6, 0.3);

    const TileId in_mouth{0, 18, 15};
    EXPECT_TRUE(std::ranges::binary_search(events.tiles, in_mouth));
    ok(world.ground().tile_mesh(in_mouth, mesh));
    EXPECT_TRUE(mesh.indices.empty());
}

TEST(CaveRays, StopWhereAMarchFirstEntersTheGround) {
    World world = slope_world();
    apply_now(world, adit());
    apply_now(world, Edit{Capsule{1, 5}, {{30, 6, 36}, axis_angle({0, 0, 1}, 0.5)}});
    apply_now(world, Edit{Sphere{2.5f}, {{33, 2, 31}}});
    const Ground& ground = world.ground();
    Random random(4);
    int inside = 0;
    for (int i = 0; i < 3000; ++i) {
        const DVec3 from{random.real(26, 36), random.real(0, 10), random.real(20, 42)};
        const Vec3 way = normalized(Vec3{random.single(-1, 1), random.single(-1, 1), random.single(-1, 1)});
        if (ground.contains(from))
            continue;
        inside += int{from.y < slope_height(from.x, from.z)};
        const auto hit = ground.cast_ray({from, way, 15});
        const auto solid_at = [&](double t) { return ground.contains(from + to_double(way) * t); };
        for (int n = 0; 0.02 * n < (hit ? hit->distance : 15) - 0.02; ++n)
            ASSERT_FALSE(solid_at(0.02 * n)) << i;
        if (hit) {
            const DVec3 into = to_double(hit->surface.normal) * -0.005;
            ASSERT_TRUE(solid_at(hit->distance + 1e-4) || ground.contains(hit->surface.position + into)) << i;
        }
    }
    EXPECT_GT(inside, 300);
}

using Edges = std::map<std::array<double, 6>, int>;

/// Those that no other triangle runs back along.
Edges open_edges(std::span<const Triangle> triangles) {
    Edges edges;
    for (const Triangle& t : triangles) {
        for (int k = 0; k < 3; ++k) {
            const DVec3 a = t[k];
            const DVec3 b = t[(k + 1) % 3];
            const std::array<double, 6> forward{a.x, a.y, a.z, b.x, b.y, b.z};
            const std::array<double, 6> back{b.x, b.y, b.z, a.x, a.y, a.z};
            edges[std::min(forward, back)] += int{forward < back} - int{back < forward};
        }
    }
    std::erase_if(edges, [](const auto& edge) { return edge.second == 0; });
    return edges;
}

TEST(CaveMesh, EveryLevelEndsAtTheSameRimAndBorders) {
    World world = slope_world();
    apply_now(world, Edit{Cylinder{2.5f, 10}, {{30.1, 3, 30}, axis_angle({1, 0, 0}, 1.5)}});
    std::array<std::size_t, Ground::max_cave_level + 1> counts{};
    for (const CaveId block : world.ground().caves()) {
        Edges finest;
        for (int level = 0; level <= Ground::max_cave_level; ++level) {
            Mesh mesh;
            ok(world.ground().cave_mesh(block, level, mesh));
            std::vector<Triangle> triangles;
            append(mesh, {}, triangles);
            counts[level] += triangles.size();
            if (level == 0)
                finest = open_edges(triangles);
            ASSERT_TRUE(open_edges(triangles) == finest) << level;
        }
    }
    EXPECT_LT(counts.back(), counts[0] / 3);
}

TEST(CaveMesh, AnyMixOfLevelsIsClosedAndHoldsTheVolume) {
    World world = flat_world({.layers = {{.thickness = 9}, {.thickness = 1}}});
    apply_now(world, Edit{Sphere{4}, {{30.3, -10, 30}}});
    apply_now(world, Edit{Cuboid{{7, 1.5f, 2}}, {{33, -11, 30}, axis_angle({0, 1, 0}, 0.4)}});
    Random random(2);
    std::array<std::size_t, Ground::max_cave_level + 1> counts{};
    for (int mix = 0; mix <= Ground::max_cave_level + 1; ++mix) {
        std::vector<Triangle> triangles;
        for (const CaveId block : world.ground().caves()) {
            Mesh mesh;
            ok(world.ground().cave_mesh(block, mix <= Ground::max_cave_level ? mix : random.whole(0, 3),
                                        mesh));
            ASSERT_EQ(mesh.facets.size() * 3, mesh.indices.size());
            append(mesh, {}, triangles);
        }
        double volume = 0;
        for (const Triangle& t : triangles)
            volume -= dot(t[0], cross(t[1], t[2])) / 6;
        EXPECT_EQ(open_edges(triangles).size(), 0) << mix;
        EXPECT_NEAR(volume / world.ground().volumes().removed, 1, mix < 2 ? 0.015 : 0.1) << mix;
        if (mix <= Ground::max_cave_level)
            counts[mix] = triangles.size();
    }
    EXPECT_LT(counts[1], counts[0] / 3);
    EXPECT_LT(counts[2], counts[1]);
    EXPECT_LE(counts[3], counts[2]);
}

} // namespace
} // namespace scree::test
