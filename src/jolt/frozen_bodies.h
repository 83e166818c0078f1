// Bodies that are too far round a planet for floats to say where they are.
//
// Each is kept in doubles. In Jolt it sleeps about where it belongs, so that the game may go on using its id,
// and whatever wakes it there is undone.
#pragma once

#include "jolt/frame.h"

#include <Jolt/Physics/Body/Body.h>

#include <vector>

namespace scree::jolt {

class SolidBodies;

/// m between two points as seen from above, at the height of the first.
inline double distance_over_planet(DVec3 from, DVec3 to) {
    return length(normalized(to) * length(from) - from);
}

class FrozenBodies {
public:
    /// In the world.
    struct Record {
        JPH::BodyID body{};
        Pose pose{};
        Vec3 linear{}, angular{};
        bool awake = false; ///< It is to wake when it thaws.
    };

    /// `frame` is the adapter's, which may move. With no `live_radius`, nothing is ever frozen.
    FrozenBodies(JPH::PhysicsSystem& physics, JPH::BodyID ground, const Frame& frame, SolidBodies& solids,
                 std::optional<double> live_radius);

    /// Null unless the body is frozen.
    const Record* find(JPH::BodyID body) const {
        const std::size_t index = body.GetIndex();
        return index < records_.size() && records_[index].body == body && !body.IsInvalid() ? &records_[index]
                                                                                            : nullptr;
    }

    /// Puts back those that have been woken.
    void hold();
    /// The same, and freezes those that have moved out of range.
    void catch_strays();
    void place(JPH::BodyID body, const Pose& pose);

    /// For a snapshot that is being restored. None touches a body.
    void keep(const Record& record);
    void forget(JPH::BodyID body);
    void forget_destroyed();

    /// Before the frame moves to `origin`: notes those that it will leave behind.
    void note_leavers(DVec3 origin);
    /// After it has: freezes them, and thaws those that it has come back to.
    void follow_frame();

private:
    bool in_range(DVec3 origin, DVec3 point, double margin = 0) const;
    JPH::Body* body_of(JPH::BodyID id) const;
    Record record_of(const JPH::Body& body) const;
    bool release_if_fetched(const JPH::Body& body);
    void put_back(bool strays);
    void freeze(Record record);
    void thaw(Record record);
    void move_to_record(Record& record);

    JPH::PhysicsSystem* physics_;
    JPH::BodyID ground_;
    const Frame* frame_;
    SolidBodies* solids_;
    std::optional<double> live_radius_;

    std::vector<Record> records_; // By the index of their bodies' ids. A free one has an invalid id.
    std::vector<Record> leavers_;
    JPH::BodyIDVector ids_;
};

} // namespace scree::jolt
