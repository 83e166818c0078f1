// Turns the contacts that a game forwards into body imprints.
//
// A contact only says that a body touches. Jolt merges the contacts of a compound's parts, so each convex
// part is tested against the ground here, and those that touch share the body's weight.
#pragma once

#include "jolt/frame.h"

#include <scree/world.h>

#include <Jolt/Physics/Collision/TransformedShape.h>

#include <mutex>

namespace JPH {
class ContactManifold;
} // namespace JPH

namespace scree::jolt {

class BodyFeed {
public:
    /// On any thread. `first` says whether `body` is the manifold's first, and the ground its second.
    void note(const JPH::Body& body, const JPH::ContactManifold& manifold, bool first, const Frame& frame,
              const Ground& ground);
    /// Queues an imprint for each touching part, and forgets the contacts.
    void press(const JPH::PhysicsSystem& physics, World& world, const Frame& frame, float dt);

private:
    struct Touch {
        JPH::BodyID body;
        JPH::SubShapeID part;
        float closing_speed; ///< m/s, before the contact was solved.
        Pose start;          ///< Of the centre of mass.
    };

    struct Footing {
        int parts = 0;      ///< That share the weight: those that touch, or are dropping into their marks.
        double sinkage = 0; ///< m, of the one that has sunk furthest.
    };

    /// Leaves in `parts_` the convex parts that touch.
    Footing find_parts(const JPH::Body& body, const Pose& pose, std::span<const Touch> touches,
                       const Ground& ground);
    Shape shape_of(const JPH::TransformedShape& part);

    std::mutex mutex_;
    std::vector<Touch> touches_;
    std::vector<JPH::TransformedShape> parts_; // From the centre of mass.
    std::vector<Vec3> points_;
};

} // namespace scree::jolt
