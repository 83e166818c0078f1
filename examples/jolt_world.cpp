// Adds Scree to a game that already uses Jolt. Its car leaves ruts in the mud, and goes through a wall.
#include "jolt_game.h"
#include "or_exit.h"

#include <scree/convex.h>
#include <scree/jolt.h>

namespace {

/// Jolt has one contact listener, and it is the game's.
struct Contacts final : JPH::ContactListener {
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& /*settings*/) override {
        adapter->on_contact(first, second, manifold);
    }
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second,
                            const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& /*settings*/) override {
        adapter->on_contact(first, second, manifold);
    }

    scree::jolt::Adapter* adapter = nullptr;
};

} // namespace

int main() {
    Game game;

    scree::jolt::JobExecutor threads(game.jobs);
    scree::World world = or_exit(scree::World::create({.executor = &threads}));
    scree::jolt::Adapter adapter = or_exit(scree::jolt::Adapter::create(
        game.physics, world,
        {.ground_layer = still_layer, .piece_layer = moving_layer, .executor = &threads}));
    or_exit(adapter.add_vehicle(*game.car));

    Contacts contacts;
    contacts.adapter = &adapter;
    game.physics.SetContactListener(&contacts);

    const scree::MaterialId brick = or_exit(world.add_material({.name = "brick", .toughness = 5e4f}));
    const scree::ConvexBlock block{.shape = scree::Cuboid{{4, 1.25f, 0.1f}}, .material = brick, .cell = 1};
    or_exit(world.add_solid({.solid = or_exit(scree::convex_solid({{block}})), .pose = {{30, 1.25, 60}}}));

    constexpr float dt = 1.0f / 60;
    const JPH::BodyID player = game.car->GetVehicleBody()->GetID();
    std::size_t pieces = 0;
    for (int frame = 0; frame < 600; ++frame) {
        or_exit(adapter.check_update(game.physics.Update(dt, 1, &game.allocator, &game.jobs)));
        const scree::Events events = or_exit(adapter.step(dt));
        or_exit(adapter.follow(player)); // Keeps Jolt's floats near the action.
        pieces += events.pieces.size();  // Your renderer reads the events.
    }

    const double rut = -world.ground().surface_at({30.9, 0, 20})->change;
    const double past = adapter.pose_of(player).position.z - 60;
    std::cout << "The rut is " << std::lround(100 * rut) << " cm deep. The car knocked " << pieces
              << " pieces out of the wall, and is " << std::lround(past) << " m past it.\n";
    return rut > 0.05 && pieces > 0 && past > 2 ? 0 : 1;
}
