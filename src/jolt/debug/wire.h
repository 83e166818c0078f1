// Draws the edges of one body, which are given in the frame of its centre of mass.
#pragma once

#include "core/hash.h"
#include "jolt/debug/layers.h"

#include <unordered_set>

namespace scree::jolt {

class Wire {
public:
    Wire(const Adapter& adapter, const JPH::Body& body, DebugPen& pen)
        : pose_(center_of_mass_of(adapter, body)), pen_(&pen) {}

    /// Of the view.
    JPH::Vec3 center() const { return to_jolt(to_float(to_local(pose_, pen_->view().center))); }
    float radius() const { return static_cast<float>(pen_->view().radius); }
    bool full() const { return pen_->full(); }

    void edge(DebugKind kind, JPH::Vec3Arg from, JPH::Vec3Arg to) const {
        pen_->line(kind, from_local(pose_, to_double(from_jolt(from))),
                   from_local(pose_, to_double(from_jolt(to))));
    }
    void triangle(DebugKind kind, JPH::Vec3Arg a, JPH::Vec3Arg b, JPH::Vec3Arg c) {
        shared_edge(kind, a, b);
        shared_edge(kind, b, c);
        shared_edge(kind, c, a);
    }

private:
    /// Two triangles share it, so it is known by its middle, to half a millimetre.
    void shared_edge(DebugKind kind, JPH::Vec3Arg from, JPH::Vec3Arg to) {
        Hasher middle;
        for (const JPH::uint axis : {0, 1, 2})
            middle.add(static_cast<std::uint64_t>(std::llround(1000.0 * (from[axis] + to[axis]))));
        if (drawn_.insert(middle.value()).second)
            edge(kind, from, to);
    }

    Pose pose_;
    DebugPen* pen_;
    std::unordered_set<std::uint64_t> drawn_;
};

} // namespace scree::jolt
