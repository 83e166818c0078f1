// The weight of the bodies that lie on anchored solids, or on others that do.
//
// Jolt does not give out the impulses of contacts, and reports none for a sleeping body. So every few steps,
// each moving body's weight is shared among what it lies on, from the top of a heap down, and the result is
// kept until that body is next seen to move.
#pragma once

#include "jolt/solid_bodies.h"
#include "jolt/steady_load.h"

#include <mutex>

namespace scree::jolt {

class RestingLoads {
public:
    struct Rest {
        JPH::BodyID body{};
        SteadyLoad load{};

        friend void transfer(auto& io, Is<Rest> auto& rest) { io(rest.body, rest.load); }
    };

    RestingLoads(const JPH::PhysicsSystem& physics, const Frame& frame, const SolidBodies& solids)
        : physics_(&physics), frame_(&frame), solids_(&solids) {}

    /// On any thread.
    void note(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold);
    /// Before the world steps.
    void apply(World& world, float dt);

    /// Sorted by body, and then by solid.
    const std::vector<Rest>& rests() const { return rests_; }
    int countdown() const { return countdown_; }
    void recall(std::vector<Rest> rests, int countdown);

private:
    struct Support {
        float height; ///< Of the upper body's centre of mass.
        JPH::BodyID upper, lower;
        DVec3 point;
    };

    void weigh();
    void bear(std::span<const Support> supports, float weight);

    const JPH::PhysicsSystem* physics_;
    const Frame* frame_;
    const SolidBodies* solids_;

    int countdown_ = 0; // Steps until contacts are next heeded.
    std::mutex mutex_;
    std::vector<Support> supports_;
    std::vector<float> carried_; // N, by the index of a body's id.
    std::vector<Rest> rests_, next_rests_;
};

} // namespace scree::jolt
