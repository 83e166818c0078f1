// Turns the contacts that a game forwards into hits on solids.
//
// The solver has stopped a body dead by the time that the wall it struck gives way. So after the world's step
// the body gets back the motion that the wall could not take.
#pragma once

#include "jolt/solid_bodies.h"

#include <mutex>

namespace scree::jolt {

class CollisionDamage {
public:
    CollisionDamage(JPH::PhysicsSystem& physics, World& world, const Frame& frame, const SolidBodies& solids,
                    const AdapterDef& def);

    /// On any thread, for a pair of which at least one is a solid.
    void note(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold);
    /// On any thread, for a wheel whose suspension has no more to give. The normal leads out of `other`.
    void note_wheel(const JPH::Body& chassis, const JPH::Body& other, JPH::RVec3Arg point,
                    JPH::Vec3Arg normal);
    /// Before the world steps, and after it has the solids' poses.
    void queue_hits();
    /// After it has stepped, and before pieces take their parents' velocity.
    void give_back_motion();

    /// Counts the hits, so that each breaks in its own way.
    std::uint32_t seed() const { return seed_; }
    /// Forgets the collisions of a step that was not finished.
    void recall(std::uint32_t seed) {
        seed_ = seed;
        collisions_.clear();
        crashes_.clear();
    }

private:
    /// In the world's frame.
    struct Collision {
        JPH::BodyID first, second;
        DVec3 point;
        Vec3 normal;   ///< From the first to the second.
        float kinetic; ///< J that stopping it would take.
        float energy;  ///< J of that, above the speed that does no damage.
        float speed;   ///< m/s at which they close.
        /// If one is static, the other, and how it was moving.
        JPH::BodyID mover;
        Vec3 linear, angular;
    };

    /// One side of a collision.
    struct Blow {
        const SolidBody* target;
        const JPH::Body* striker;
        DVec3 point;
        Vec3 direction;
        float energy, speed;
    };

    /// What a hit is expected to break.
    struct Breach {
        SolidId solid{};
        double volume_before = 0, volume = 0; ///< m³
        float toughness = 0;
    };

    struct Crash {
        Collision collision;
        std::array<Breach, 2> breaches;
        float kept; ///< The share of its energy that is not lost in crushing and rubbing.
    };

    void note(const JPH::Body& first, const JPH::Body& second, JPH::RVec3Arg point, JPH::Vec3Arg normal);
    Hit hit_for(const Blow& blow);
    Breach break_through(const Blow& blow);
    Breach break_up(const Blow& blow);

    JPH::PhysicsSystem* physics_;
    World* world_;
    const Frame* frame_;
    const SolidBodies* solids_;
    float least_speed_, least_energy_;

    std::mutex mutex_;
    std::vector<Collision> collisions_;
    std::vector<Crash> crashes_;
    std::uint32_t seed_ = 0;
};

} // namespace scree::jolt
