// Draws the edges of one body, which are given in the frame of its centre of mass.
#pragma once

#include "core/hash.h"
#include "jolt/debug/layers.h"

namespace scree::jolt {

/// A set of hashes in one array. A node for each would cost as much as finding the triangles does.
class HashSet {
public:
    /// True if it is new.
    bool insert(std::uint64_t hash) {
        if (2 * ++offered_ > slots_.size()) {
            const std::size_t size = std::max<std::size_t>(4 * slots_.size(), 256);
            for (const std::uint64_t held : std::exchange(slots_, std::vector<std::uint64_t>(size)))
                if (held != 0)
                    slot_for(held) = held;
        }
        hash |= std::uint64_t{1} << 63; // 0 is an empty slot.
        return std::exchange(slot_for(hash), hash) == 0;
    }

private:
    std::uint64_t& slot_for(std::uint64_t hash) {
        const std::size_t mask = slots_.size() - 1;
        std::size_t index = hash & mask;
        while (slots_[index] != 0 && slots_[index] != hash)
            index = (index + 1) & mask;
        return slots_[index];
    }

    std::vector<std::uint64_t> slots_; // A power of two of them, at most half full.
    std::size_t offered_ = 0;
};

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
        if (drawn_.insert(middle.value()))
            edge(kind, from, to);
    }

    Pose pose_;
    DebugPen* pen_;
    HashSet drawn_;
};

} // namespace scree::jolt
