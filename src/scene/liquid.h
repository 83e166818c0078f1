// Drops that well up from a spring, and run down the ground.
#pragma once

#include "core/archive.h"
#include "io/solids_def.h"

#include <scree/field.h>

#include <deque>

namespace scree {

class Liquid {
public:
    /// `def` must outlive it.
    Liquid(const SpringDef& def, MaterialId material) : def_(&def), material_(material) {}

    /// Runs on to `time`, in steps of its own, so how often it is asked changes nothing. The spring is at
    /// `source`, whose Y is up. With no ground, the drops only fall.
    void flow(const Ground* ground, double gravity, const Pose& source, double time);
    /// The drops as blobs, in the frame of the source. Empty space if there are none.
    Field field() const;
    /// Whether it could have flowed on to between these times. If not, to catch up might take for ever.
    bool has_flowed_to(double earliest, double latest) const;

private:
    struct Drop {
        DVec3 position, velocity; // In the frame of the source.
        double birth;             // s

        friend void transfer(auto& io, Is<Drop> auto& drop) { io(drop.position, drop.velocity, drop.birth); }
    };
    friend void transfer(auto& io, Is<Liquid> auto& liquid) {
        io(liquid.drops_, liquid.steps_, liquid.born_);
    }

    void well_up();
    void jostle();
    void move(Drop& drop, const Ground* ground, double gravity, const Pose& source) const;
    double now() const;

    const SpringDef* def_;
    MaterialId material_;
    std::deque<Drop> drops_; // The oldest first.
    std::int64_t steps_ = 0, born_ = 0;
};

} // namespace scree
