// Does some of everything to a flat world and a planet, and prints their hashes. Every compiler must agree.
#include "or_exit.h"

#include <scree/convex.h>
#include <scree/csg.h>
#include <scree/radial.h>
#include <scree/voxel.h>
#include <scree/world.h>

#include <iostream>

namespace {

using namespace scree;

void finish(World& world, const char* what) {
    for (int step = 0; step < 30; ++step)
        or_exit(world.step(1.0 / 60));
    std::cout << what << ' ' << std::hex << world.hash() << '\n';
}

void work_the_ground(World& world, const Pose& frame) {
    const auto at = [&](double x, double height, double z) {
        const DVec3 foot = world.ground().surface_at(from_local(frame, DVec3{x, 0, z})).value().position;
        return Pose{foot + world.ground().up(foot) * height, frame.rotation};
    };
    for (int step = 0; step < 100; ++step) {
        const double z = step * 0.0625;
        or_exit(world.press(WheelImprint{{}, at(0, 0.4, z), at(0, 0.4, z + 0.0625), 6000, 0, 1}));
        or_exit(world.press(BladeImprint{{}, at(6, 0.4, z), at(6, 0.4, z + 0.0625)}));
        or_exit(world.press(BodyImprint{Sphere{}, at(-3, 0.5, z), at(-3, 0.5, z + 0.0625), 9000}));
        or_exit(world.step(1.0 / 60));
    }
    finish(world, "marks");
    or_exit(world.apply(Crater{at(-9, 0, 0).position, 3, 1.5f}));
    or_exit(world.apply(Edit{Sphere{2}, at(-9, -2.5, 5)}));
    finish(world, "digging");
}

void break_solids(World& world) {
    const Cuboid slab{{1.5f, 1, 0.25f}};
    const Solid convex = convex_solid({.blocks = {{.shape = slab, .cell = 0.5f}}}).value();
    const Field rock = Field::shape(Sphere{1.25f}).roughened({}).twisted(0.5f);
    double x = 10;
    for (const Solid& solid : {convex, csg_solid({convex.surface()}).value(), field_solid({rock}).value(),
                               voxel_solid({Shape{slab}}).value(), radial_solid({rock}).value()}) {
        x += 8;
        or_exit(world.add_solid({solid, {{x, 1, 60}, axis_angle({0, 1, 0}, x)}}));
        or_exit(world.apply(Hit{.position = {x, 1.75, 60}, .pattern = Pattern::punch, .radius = 0.25f}));
        or_exit(world.apply(Blast{.center = {x + 0.75, 0.25, 60}, .radius = 1, .depth = 0.25f}));
        finish(world, "solid");
    }
}

} // namespace

int main() try {
    for (const SoilModel model : {SoilModel::graphs, SoilModel::bekker}) {
        const WorldDef def{.soils = {{.model = model, .bekker = Bekker{}}}};
        World world = World::create(def).value();
        work_the_ground(world, {{40, 0, 40}, axis_angle({0, 1, 0}, 0.5)});
        break_solids(world);

        World loaded = World::create(def).value();
        or_exit(loaded.restore(Snapshot::from_bytes(world.snapshot().to_bytes()).value()));
        finish(loaded, "loaded");
    }
    const Planet planet = Planet::create().value();
    World world = World::create({.planet = planet}).value();
    work_the_ground(world, planet.frame_of(patch_at(direction_of({0.8, 0.14}), planet.physics_level())));
    return 0;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
