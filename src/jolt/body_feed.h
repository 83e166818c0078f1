// Turns the contacts that a game forwards into body imprints.
//
// A contact only says that a body touches. Jolt merges the contacts of a compound's parts, so each convex
// part is tested against the ground here, and those that touch share the body's weight.
//
// Loose solids come by the hundred, and each mark wakes all that lies round it. So they press only where they
// land hard, and only the hardest landings of a step count. A piece then settles in its dent, and sleeps.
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
    void note(const JPH::Body& body, const JPH::ContactManifold& manifold, bool first, bool piece,
              const Frame& frame, const Ground& ground);
    /// Queues an imprint for each touching part, and forgets the contacts.
    void press(const JPH::PhysicsSystem& physics, World& world, const Frame& frame, float dt);
    void forget_contacts() { touches_.clear(); }

private:
    struct Touch {
        JPH::BodyID body;
        JPH::SubShapeID part;
        float closing_speed; ///< m/s, before the contact was solved.
        Pose start;          ///< Of the centre of mass.
        float landing;       ///< J, for a loose solid. 0 for any other body.
    };

    struct Footing {
        int parts = 0;      ///< That share the weight: those that touch, or are dropping into their marks.
        double sinkage = 0; ///< m, of the one that has sunk furthest.
    };

    void keep_hardest_landings();
    /// Leaves in `parts_` the convex parts that touch.
    Footing find_parts(const JPH::Body& body, const Pose& pose, std::span<const Touch> touches,
                       const Ground& ground);
    Shape shape_of(const JPH::TransformedShape& part);

    std::mutex mutex_;
    std::vector<Touch> touches_;
    std::vector<std::pair<float, JPH::BodyID>> landings_;
    std::vector<JPH::TransformedShape> parts_; // From the centre of mass.
    std::vector<Vec3> points_;
};

} // namespace scree::jolt
