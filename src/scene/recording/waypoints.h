// Snapshots that a replay keeps in memory, so that going back is quick.
#pragma once

#include "scene/snapshot/scene_snapshot.h"

#include <map>

namespace scree {

class Waypoints {
public:
    struct Waypoint {
        SceneSnapshot snapshot{};
        bool adrift = false; ///< The replay already differed from the recording.
        std::size_t bytes = 0;
    };
    using Entry = std::pair<const std::int64_t, Waypoint>;

    explicit Waypoints(std::size_t max_bytes) : max_bytes_(max_bytes) {}

    /// To make room it thins out the others, most where they are furthest from this one.
    void keep(std::int64_t position, const Scene& scene, bool adrift);
    /// The last that is not after a position, or null.
    const Entry* before(std::int64_t position) const;
    /// As if they shared nothing, so they take less.
    std::size_t bytes() const { return bytes_; }

private:
    static constexpr std::size_t max_count = 512;

    void drop_one(std::int64_t position);

    std::size_t max_bytes_, bytes_ = 0;
    std::map<std::int64_t, Waypoint> kept_;
};

} // namespace scree
