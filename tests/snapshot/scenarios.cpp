#include "snapshot/scenarios.h"

#include "core/trig.h"
#include "solid/shapes.h"
#include "support/ok.h"
#include "support/random.h"

#include <scree/convex.h>
#include <scree/csg.h>
#include <scree/radial.h>
#include <scree/voxel.h>

#include <bit>

namespace scree::test {
namespace {

std::vector<Soil> two_soils() {
    return {{.layers = {{.thickness = 0.2f}, {.thickness = 0.4f}}, .repose_angle = radians(25.0f)},
            {.repose_angle = radians(30.0f), .model = SoilModel::bekker, .bekker = Bekker{}}};
}

/// 48 m of gentle hills, whose soil changes every 6 m.
GroundDef hills(double soil_cell) {
    constexpr int side = 49;
    static const auto arrays = [] {
        std::pair<std::vector<float>, std::vector<std::uint8_t>> made;
        for (int i = 0; i < side * side; ++i) {
            const int x = i % side;
            const int z = i / side;
            made.first.push_back(
                static_cast<float>(0.4 * sin_cos(x * 0.2).sin + 0.3 * sin_cos(z * 0.15).cos));
            made.second.push_back(static_cast<std::uint8_t>(x / 6 % 2));
        }
        return made;
    }();
    return {.columns = side,
            .rows = side,
            .heights = arrays.first,
            .soil_map = arrays.second,
            .soil_cell = soil_cell};
}

/// Flat coordinates about a point of the ground.
class Site {
public:
    explicit Site(const World& world) : world_(&world), frame_{{24, 0, 24}} {
        if (const Planet* planet = world.planet()) {
            const PatchId patch = patch_at({1, 2, 3}, planet->physics_level());
            frame_ = {planet->ground_at(corners_of(patch)[0]), planet->frame_of(patch).rotation};
        }
    }

    /// Above the ground as it was at first.
    Pose pose(DVec2 at, double height = 0, double heading = 0) const {
        const DVec3 point = from_local(frame_, DVec3{at.x, 0, at.z});
        const Surface under = world_->ground().surface_at(point).value_or(Surface{point});
        return {under.position + world_->ground().up(point) * (height - under.change),
                frame_.rotation * axis_angle({0, 1, 0}, heading)};
    }

private:
    const World* world_;
    Pose frame_;
};

/// One wheel on a circle about the site's middle.
void roll(World& world, const Site& site, double radius, double speed, int step, Random& random) {
    const auto pose = [&](int at) {
        const double angle = at * speed * scenario_dt / radius;
        return site.pose(DVec2{std::sin(angle), std::cos(angle)} * radius, 0.35, angle + radians(90.0));
    };
    ok(world.press(WheelImprint{.from = pose(step),
                                .to = pose(step + 1),
                                .load = random.single(5000, 12'000),
                                .longitudinal_slip = random.single(0, 3)}));
}

void move_soil(World& world, int step, int seed) {
    Random random(step * 1000 + seed);
    const Site site(world);
    const auto anywhere = [&](double reach) {
        return DVec2{random.real(-reach, reach), random.real(-reach, reach)};
    };
    if (step < 60 || step > 150) {
        roll(world, site, 3 + seed * 0.1, 6, step, random);
        roll(world, site, 7, 9, step, random);
    }
    if (step > 20 && step % 50 < 25) {
        const auto blade = [&](int at) { return site.pose({-4, -6 + at % 50 * 0.08}, 0.35); };
        ok(world.press(BladeImprint{{}, blade(step), blade(step + 1)}));
    }
    if (step % 17 == 3) {
        const Pose pose = site.pose(anywhere(8), 0.3, random.real(0, 3));
        ok(world.press(BodyImprint{Cuboid{{0.4f, 0.3f, 0.2f}}, pose, pose, 2e4f, 500}));
    }
    if (step % 23 == 5)
        ok(world.apply(Crater{site.pose(anywhere(8)).position, random.single(0.5, 2), 0.6f}));
    if (step % 29 == 7) {
        const std::array<Vec3, 4> points{{{0, 1, 0}, {1, -1, 0}, {-1, -1, 1}, {-1, -1, -1}}};
        ok(world.apply(Edit{ConvexHull{points}, site.pose(anywhere(6), 1), Operation::add}));
        ok(world.apply(Edit{Capsule{0.4f, 0.3f}, site.pose(anywhere(6), 0.3)}));
    }
    if (step == 170 + seed) {
        Soil soil = two_soils()[0];
        soil.layers[1].thickness = 0.1f;
        soil.berm.compaction = 0.1f;
        ok(world.set_soil(0, soil));
    }
    if (step % 90 == 80) {
        const DVec3 middle = site.pose(anywhere(5)).position;
        ok(world.reset_ground(expanded({middle, middle}, 2)));
    }
}

void sculpt(World& world, int step, int seed) {
    Random random(step * 1000 + seed + 500);
    if (step % 31 == 11) {
        const int level = random.whole(map_level, 2);
        const int samples = world.ground().extent(level).columns;
        const Region region{level, random.whole(samples / 3, samples * 2 / 3), samples / 2, 4, 5};
        ok(world.replace_heights(region, std::vector<float>(region.size(), random.single(-1, 1)),
                                 {.shrink_bounds = step % 2 == 0}));
    }
    if (step % 37 == 13) {
        const Region region{map_level, random.whole(20, 33), random.whole(20, 33), 2, 2};
        ok(world.replace_holes(region, std::vector<std::uint8_t>{1, 0, 1, 1}));
    }
    if (step % 41 == 2) // Over the map's edge.
        ok(world.apply(Crater{{random.real(0, 48), 0, step % 2 == 0 ? 0.0 : 48.0}, 1.5f, 0.5f}));
}

ConvexBlock block(DVec3 min, DVec3 max, float cell, MaterialId material = 0) {
    return {Cuboid{to_float((max - min) / 2)}, {(min + max) / 2}, material, cell};
}

void build_tower(World& world) {
    const MaterialId weak = ok(world.add_material({.name = "weak", .strength = {8e6f, 4e5f, 6e5f}}));
    const Solid tower =
        ok(convex_solid({{block({0, 0, 0}, {0.6, 4, 1}, 0.5, weak), block({4.4, 0, 0}, {5, 4, 1}, 0.5, weak),
                          block({0, 4, 0}, {5, 5, 1}, 0.5, weak)}}));
    const std::array below{ok(world.add_solid({.solid = tower, .pose = {{20, 0, 20}}, .user_data = 7}))};
    ok(world.add_solid({.solid = tower, .pose = {{20, 0, 26}}}));
    const Solid hut =
        ok(voxel_solid({.source = Shape{Cuboid{{0.5f, 0.5f, 0.5f}}}, .cell = 0.125, .material = weak}));
    ok(world.add_solid({.solid = hut, .pose = {{22.5, 5.5, 20.5}}, .on_ground = false, .bonded_to = below}));
}

void demolish(World& world, int step, int seed) {
    if (step == 0)
        build_tower(world);
    Random random(step * 1000 + seed);
    const std::vector<SolidId> solids(world.solids().begin(), world.solids().end());
    for (const SolidId id : solids) {
        Pose pose = world.solid(id)->pose;
        pose.position.y -= 0.02;
        if (world.solid(id)->loose)
            ok(pose.position.y < -0.5 ? world.remove_solid(id) : world.move_solid(id, pose));
        else if (step % 20 < 6)
            ok(world.press_solid(id, pose.position + DVec3{2, 5, 0.5}, {0, -3e4f, 0}));
    }
    const auto on_a_leg = [&] { return DVec3{20.3, random.real(0.3, 3.5), random.whole(0, 1) * 6 + 20.5}; };
    for (int i = 0; step % 25 == 20 && i < 5; ++i)
        ok(world.apply(Hit{.position = on_a_leg(),
                           .direction = {0, 0, 1},
                           .pattern = static_cast<Pattern>(random.whole(0, 4)),
                           .radius = 0.45f,
                           .source = static_cast<std::uint64_t>(i % 2)}));
    if (step % 25 == 20) {
        const std::array<Vec3, 4> points{
            {{0, 0.4f, 0}, {0.4f, 0, 0}, {-0.3f, 0, 0.3f}, {-0.3f, -0.2f, -0.3f}}};
        ok(world.apply(Edit{ConvexHull{points}, {{22.5, 5.1, 20.8}}}));
    }
    if (step % 40 == 33)
        ok(world.apply(
            Blast{.center = {24.7, 0, step % 80 < 40 ? 20.5 : 26.5}, .radius = 0.9f, .depth = 0.4f}));
    if (step == 55 + seed && !solids.empty())
        ok(world.replace_solid(solids[0], ok(convex_solid({{block({0, 0, 0}, {2, 3, 1}, 0.5)}}))));
}

/// Where the solid of each method stands.
DVec3 middle_of(int method) {
    return {12.0 + 5 * method, 0.9, 24};
}

void build_one_of_each(World& world) {
    const MaterialId stone = ok(world.add_material({.name = "stone", .strength = {4e6f, 2e5f, 3e5f}}));
    const Cuboid wall{{1, 1, 0.2f}};
    const std::array solids{
        ok(convex_solid({{{.shape = wall, .material = stone, .cell = 0.5f}}})),
        ok(csg_solid({.mesh = mesh_of(wall), .material = stone, .part_size = 0.8f})),
        ok(field_solid({.field = Field::shape(wall).made_of(stone), .cell = 0.125f})),
        ok(voxel_solid({.source = Shape{wall}, .cell = 0.125, .material = stone})),
        ok(radial_solid({.field = Field::shape(Sphere{1}).made_of(stone), .cell = 0.2f}))};
    for (int method = 0; const Solid& solid : solids)
        ok(world.add_solid({.solid = solid, .pose = {middle_of(method++)}}));
}

void damage_each(World& world, int step, int seed) {
    if (step == 0)
        build_one_of_each(world);
    if (step % 8 != 2)
        return;
    Random random(step * 1000 + seed);
    const int round = step / 8;
    const Mesh wedge = mesh_of(Cuboid{{0.3f, 0.2f, 0.4f}});
    for (int method = 0; method < 5; ++method) {
        const DVec3 middle = middle_of(method);
        const Pose near{middle + DVec3{random.real(-0.7, 0.7), random.real(0.2, 0.8), 0.15}};
        const WorldRayHit top = world.cast_ray({middle + DVec3{0.1, 3, 0}, {0, -1, 0}});
        switch (round) {
        case 0: ok(world.apply(Edit{Sphere{0.2f}, {middle + DVec3{0, 0.5, 0}}})); break;
        case 1: ok(world.apply(Hit{.position = top.position, .radius = 0.25f})); break;
        case 2: ok(world.apply(Edit{MeshShape{&wedge, 0.8f}, near})); break;
        case 3: ok(world.apply(Edit{Cylinder{0.2f, 0.3f}, near, Operation::paint, 1})); break;
        case 4:
            ok(world.apply(Edit{Capsule{}, {top.position}, Operation::add, 0, irresistible, top.solid}));
            break;
        default: ok(world.apply(Edit{Cuboid{{1.5f, 0.12f, 1.5f}}, {middle + DVec3{0, seed * 0.1, 0}}}));
        }
    }
}

void tunnel(World& world, int step, int seed) {
    if (step == 0)
        ok(world.add_solid(
            {.solid = ok(convex_solid({{block({0, -0.5, 0}, {3, 2, 0.4}, 1)}})), .pose = {{22, 0, 24}}}));
    Random random(step * 1000 + seed);
    const Site site(world);
    roll(world, site, 5, 6, step, random);
    if (step % 4 == 1)
        ok(world.apply(
            Edit{Sphere{1.2f}, site.pose({-7 + step * 0.25, seed * 0.2}, std::floor(step % 24 / 8.0) - 3)}));
    if (step % 15 == 14)
        ok(world.apply(Edit{Sphere{0.8f}, site.pose({-7 + step * 0.2, 0}, -3), Operation::add}));
}

class Digest {
public:
    template <class... T>
    void operator()(const T&... values) {
        (add(values), ...);
    }
    std::uint64_t value() const { return hasher_.value(); }

private:
    void add(std::integral auto value) { hasher_.add(static_cast<std::uint64_t>(value)); }
    void add(std::floating_point auto value) { hasher_.add(std::bit_cast<std::uint64_t>(double{value})); }
    template <class T>
    void add(BasicVec3<T> v) {
        (*this)(v.x, v.y, v.z);
    }
    void add(const Box& box) { (*this)(box.min, box.max); }
    void add(SolidId id) { (*this)(id.index, id.generation); }
    void add(TileId id) { (*this)(id.level, id.x, id.z); }
    void add(CaveId id) { (*this)(id.x, id.y, id.z); }
    void add(PatchId id) { add(id.index); }
    void add(const PatchTile& tile) { (*this)(tile.patch, tile.tile); }
    void add(const GroundChange& change) { (*this)(change.bounds, change.map, change.rise); }
    void add(const MovedVolume& moved) { (*this)(moved.edit, moved.material, moved.removed, moved.added); }
    void add(const Piece& piece) { (*this)(piece.solid, piece.parent, piece.kick); }
    void add(const PartChange& change) { (*this)(change.solid, change.part); }
    void add(const Impact& impact) {
        (*this)(impact.solid, impact.position, impact.material, impact.removed);
    }
    void add(const Crumb& crumb) { (*this)(crumb.position, crumb.velocity, crumb.size); }
    template <class T>
    void add(std::span<const T> list) {
        add(list.size());
        for (const T& item : list)
            add(item);
    }

    Hasher hasher_;
};

} // namespace

World Scenario::make() const {
    return ok(World::create(def()));
}

void Scenario::play(World& world, int from, int to, int seed) const {
    for (int step = from; step < to; ++step) {
        queue(world, step, seed);
        ok(world.step(scenario_dt));
    }
}

Snapshot Scenario::snapshot_after(int count) const {
    World world = make();
    play(world, 0, count);
    queue(world, count, 0);
    return world.snapshot();
}

Scenario earthworks_scenario() {
    return {"earthworks", [] { return WorldDef{.ground = hills(0.1), .soils = two_soils()}; },
            [](World& world, int step, int seed) {
                move_soil(world, step, seed);
                sculpt(world, step, seed);
            },
            200, 51};
}

Scenario memory_cap_scenario() {
    return {"memory_cap",
            [] { return WorldDef{.ground = hills(0.02), .soils = two_soils(), .memory_cap = 1 << 20}; },
            [](World& world, int step, int seed) {
                Random random(step * 1000 + seed);
                for (const double radius : {20.0, 12.0, 16.0 + seed})
                    roll(world, Site(world), radius, 45, step, random);
            },
            110, 4};
}

Scenario planet_scenario() {
    return {"planet",
            [] {
                static const Planet planet =
                    ok(Planet::create({.inner_radius = 995, .outer_radius = 1005, .datum = 5}));
                return WorldDef{
                    .ground = {.soil_cell = 0.1}, .soils = two_soils(), .planet = planet, .max_patches = 2};
            },
            [](World& world, int step, int seed) {
                // Meanwhile the patches come to rest, and give their maps up for others.
                if (step < 40 || step > 175)
                    move_soil(world, step, seed);
                else if (step % 8 == 0)
                    ok(world.apply(Crater{Site(world).pose({150.0 + step * 2, 0}).position, 0.5f, 0.1f, 0}));
            },
            210, 7};
}

Scenario collapse_scenario() {
    return {"collapse",
            [] {
                return WorldDef{.ground = {.columns = 49, .rows = 49, .soil_cell = 0.1},
                                .budget = {.hits_per_step = 1, .stress_per_step = 6000, .max_pieces = 25}};
            },
            demolish, 100, 45};
}

Scenario methods_scenario() {
    return {"methods",
            [] {
                return WorldDef{.ground = {.columns = 49, .rows = 49, .soil_cell = 0.1},
                                .budget = {.hits_per_step = 1, .stress_per_step = 3000}};
            },
            damage_each, 52, 18};
}

Scenario cave_scenario() {
    return {"caves", [] { return WorldDef{.ground = hills(0.1), .soils = two_soils()}; }, tunnel, 50, 13};
}

std::vector<Scenario> all_scenarios() {
    return {earthworks_scenario(), memory_cap_scenario(), planet_scenario(),
            collapse_scenario(),   methods_scenario(),    cave_scenario()};
}

std::uint64_t digest_of(const Events& e) {
    Digest digest;
    digest(e.ground_changes, e.tiles, e.moved, e.edit_count, e.patch_tiles, e.caves, e.solids_added, e.pieces,
           e.parts, e.solids_removed, e.impacts, e.crumbs, e.refusals.size());
    return digest.value();
}

std::uint64_t digest_of(const World& world) {
    Digest digest;
    const SoilVolumes soil = world.ground().volumes();
    const SolidTotals totals = world.solid_totals();
    digest(world.hash(), world.slumping(), world.ground().bounds(), soil.removed, soil.added, soil.heaped,
           soil.compacted, soil.carried, totals.removed, totals.retired, totals.pieces_detached,
           totals.bonds_broken, totals.loose, totals.hits_waiting, totals.settling,
           world.soils()[0].berm.compaction, world.material(256).strength.tension, world.solids());
    for (const SolidId id : world.solids())
        digest(world.solid(id)->pose.position, world.solid(id)->user_data, world.solid(id)->stress);
    // Off to the side, so as to keep no patch of the site in use.
    const Pose above = Site(world).pose({world.planet() ? -200.0 : -3, 0}, 4);
    for (const float lean : {0.0f, 0.7f, 2.0f}) {
        const WorldRayHit hit =
            world.cast_ray({above.position, rotate(above.rotation, Vec3{lean, -1, 0}), 15});
        digest(hit.distance, hit.material);
    }
    return digest.value();
}

void exercise(World& world) {
    const Site site(world);
    const std::vector<SolidId> solids(world.solids().begin(), world.solids().end());
    for (int step = 0; step < 4; ++step) {
        std::ignore = digest_of(world);
        // The ground may be so far out of shape that these are refused.
        const Pose wheel = site.pose({0, 3}, 0.35);
        std::ignore = world.press(WheelImprint{.from = wheel, .to = wheel, .load = 9000});
        std::ignore = world.ground().cast_wheel({.start = site.pose({0, 7}, 1), .max_distance = 2});
        if (step == 2)
            std::ignore = world.apply(Blast{.center = site.pose({-3.7, -3.5}).position, .radius = 0.6f});
        for (const SolidId id : std::span(solids).first(std::min<std::size_t>(solids.size(), 4)))
            std::ignore = world.press_solid(id, {22, 5, 20.5}, {0, -1e5f * static_cast<float>(step), 0});
        ok(world.step(scenario_dt));
    }
    std::ignore = world.snapshot().to_bytes();
}

} // namespace scree::test
