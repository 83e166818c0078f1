// The ids of the bodies that Scree makes.
//
// Jolt solves contacts in the order of their bodies' ids, and the list from which it gives out ids can be
// neither read nor restored. So Scree keeps a list of its own.
#pragma once

#include "jolt/snapshot/stored_motion.h"

namespace JPH {
class Body;
class BodyCreationSettings;
class PhysicsSystem;
} // namespace JPH

namespace scree::jolt {

class BodyIds {
public:
    struct Memory {
        /// The next last. The game may since have taken any of their slots.
        std::vector<JPH::BodyID> spare{};
        std::uint32_t next_index = 0; ///< Where to look once there are none.

        friend void transfer(auto& io, Is<Memory> auto& m) { io(m.spare, m.next_index); }
    };

    explicit BodyIds(JPH::PhysicsSystem& physics) : physics_(&physics) {}

    /// With the id that is wanted, if that is valid and free. Null if the system is full.
    JPH::Body* create(const JPH::BodyCreationSettings& settings, JPH::BodyID wanted = {});
    /// The same for a body that has no id. False if the system is full.
    bool assign(JPH::Body& body, JPH::BodyID wanted);
    /// After its body has been destroyed.
    void release(JPH::BodyID id);

    const Memory& memory() const { return memory_; }
    void recall(const Memory& memory) { memory_ = memory; }

private:
    JPH::PhysicsSystem* physics_;
    Memory memory_;
};

} // namespace scree::jolt
