// Builds a brick wall and shoots a hole in it, with no physics engine.
#include <scree/convex.h>
#include <scree/world.h>

#include <iostream>

int main() try {
    scree::World world = scree::World::create().value(); // On an error, value() throws.
    const scree::MaterialId brick = world.add_material({.name = "brick", .density = 1900}).value();
    const scree::ConvexBlock block{.shape = scree::Cuboid{{4, 2, 0.2f}}, .material = brick, .cell = 1};
    const scree::Solid shape = scree::convex_solid({.blocks = {block}}).value();
    const scree::SolidId wall = world.add_solid({.solid = shape, .pose = {{30, 2, 30}}}).value();

    const scree::WorldRayHit aim = world.cast_ray({.origin = {30, 2, 20}, .direction = {0, 0, 1}});
    if (!world.apply(scree::Hit{aim.position, {0, 0, 1}, scree::Pattern::shatter, /* J */ 100'000}))
        return 1;
    const scree::Events events = world.step(1.0 / 60).value();

    double rubble = 0;
    for (const scree::Piece& piece : events.pieces) {
        // Your engine makes a moving body, from this and from append_hulls, and throws it by piece.kick.
        rubble += world.solid(piece.solid)->solid.mass_properties(world.materials()).volume;
    }
    std::cout << events.pieces.size() << " pieces, of " << rubble << " m³ in all, came out of the wall.\n";

    // There is a hole, and all that was in it is accounted for.
    const scree::Solid& left = world.solid(wall)->solid;
    const double gone = world.solid_totals().removed + world.solid_totals().retired;
    const bool adds_up = std::abs(left.volume() + rubble + gone - 8 * 4 * 0.4) < 1e-3;
    return rubble > 0 && !left.contains({0, 0, 0}) && adds_up ? 0 : 1;
} catch (const tl::bad_expected_access<scree::Error>& failure) {
    std::cerr << failure.error().message << '\n';
    return 1;
}
