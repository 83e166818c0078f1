// Hits and edits that wait for their turn. Each is put into the frame of every solid in its reach as it is
// queued, so it lands where it was aimed however long it waits, and however the solid moves meanwhile.
#pragma once

#include "world/solid_table.h"

#include <deque>
#include <variant>

namespace scree {

struct QueuedHit {
    struct Target {
        SolidId solid;
        std::variant<Edit, Hit> change; ///< In the solid's frame. A hit has been sized.
        Box reach;
    };

    std::vector<Target> targets;
    std::shared_ptr<const void> shape_data; ///< The points or the mesh that an edit's shape refers to.
};

class HitQueue {
public:
    /// Both have been checked. No solid in the world is less tough than `least_toughness`. A hit that would
    /// shatter debris goes into `for_debris`, once for each piece.
    void push(const Edit& edit, const SolidTable& table);
    void push(const Hit& hit, const SolidTable& table, Materials materials, float least_toughness,
              HitQueue& for_debris);

    /// What waits for a solid also waits for a piece that has come off it.
    void inherit(SolidId parent, const PlacedSolid& piece);

    /// From here on, a source may hit the same solids again.
    void begin_step() { new_ = 0; }
    bool empty() const { return hits_.empty(); }
    std::size_t size() const { return hits_.size(); }
    QueuedHit pop();

    // snapshot/stored_hits.cpp
    void save(ByteWriter& out) const;
    void load(ByteReader& in);

private:
    void append(QueuedHit queued);
    bool keeps_strongest(SolidId solid, const Hit& hit);

    std::deque<QueuedHit> hits_;
    std::size_t new_ = 0; // Those at the back that came since the last step.
};

} // namespace scree
