// A small game with a Jolt world of its own, and Scree attached to it.
#pragma once

#include "scene/physics.h"
#include "scene/placement.h"
#include "support/worlds.h"

#include <scree/jolt_vehicle.h>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>

namespace scree::test {

inline JPH::Ref<JPH::Shape> box(float x, float y, float z) {
    return new JPH::BoxShape(JPH::Vec3(x, y, z) / 2, 0.005f);
}

struct Machine {
    int threads = 1;
    Physics::Room room{2048, 32'768, 16'384};
};

struct Game {
    static constexpr float dt = 1.0f / 60;

    explicit Game(const WorldDef& def = {.ground = {.columns = 129, .rows = 129}}, const Pose& frame = {})
        : Game(def, {.frame = frame}, {}) {}

    Game(WorldDef world_def, jolt::AdapterDef adapter_def, const Machine& machine)
        : physics(machine.threads, machine.room, -world_def.gravity.y),
          world(ok(World::create(lend_threads(world_def)))),
          adapter(ok(jolt::Adapter::create(physics.system(), world, lend_threads(adapter_def)))) {}

    template <class Def>
    const Def& lend_threads(Def& def) {
        def.executor = def.executor ? def.executor : physics.executor();
        return def;
    }

    JPH::BodyInterface& bodies() { return physics.system().GetBodyInterface(); }
    DVec3 position(JPH::BodyID body) { return adapter.to_world(bodies().GetPosition(body)).position; }

    /// With Jolt's default settings, which do nothing against tunnelling.
    JPH::BodyID add(const JPH::Shape* shape, const Pose& pose,
                    JPH::EMotionType motion = JPH::EMotionType::Dynamic) {
        JPH::BodyCreationSettings settings(
            shape, adapter.to_physics(pose.position), adapter.to_physics(pose.rotation), motion,
            motion == JPH::EMotionType::Static ? Physics::static_layer : Physics::moving_layer);
        settings.mFriction = 0.6f;
        return bodies().CreateAndAddBody(settings, JPH::EActivation::Activate);
    }

    jolt::Vehicle add_vehicle(DVec2 place, double heading, const VehicleDef& def = {}) {
        return ok(jolt::Vehicle::create(adapter, def,
                                        standing_pose(world.ground(), def, place, heading_vector(heading)),
                                        Physics::moving_layer));
    }

    void run(double seconds, const std::function<void()>& before_each = [] {}) {
        for (int step = 0; step < std::lround(seconds / dt); ++step) {
            before_each();
            ok(physics.update(dt));
            ok(adapter.step(dt));
        }
    }

    VehicleState drive(jolt::Vehicle& vehicle, const DriverInput& input, double seconds) {
        run(seconds, [&] { vehicle.drive(input, dt); });
        VehicleState state;
        vehicle.read_state(state);
        return state;
    }

    Physics physics;
    World world;
    jolt::Adapter adapter;
};

} // namespace scree::test
