// Counts the loose solids that go through the ground, and removes those that would fall for ever.
#pragma once

#include "scene/fall_watch.h"

#include <scree/jolt.h>

namespace scree {

class PieceWatch {
public:
    Result<> update(jolt::Adapter& adapter);
    int lost() const { return lost_; }

private:
    struct Watched {
        SolidId id{};
        FallWatch watch{};

        friend void transfer(auto& io, Is<Watched> auto& w) { io(w.id, w.watch); }
    };
    friend void transfer(auto& io, Is<PieceWatch> auto& watch) { io(watch.by_index_, watch.lost_); }

    std::vector<Watched> by_index_;
    int lost_ = 0;
};

} // namespace scree
