#pragma once

#include "core/random.h"
#include "scene/scene.h"

namespace scree {

/// Drives the player's vehicle on a planet, carelessly, from one random place near the start to the next.
class RandomDriver {
public:
    explicit RandomDriver(std::uint64_t seed) : random_(seed) {}

    /// Call it before each step.
    Result<> drive(Scene& scene);
    /// How often the vehicle was stuck, and has been set down further on.
    int rescues() const { return rescues_; }

private:
    Result<> rescue(Scene& scene);

    Random random_;
    std::optional<DVec3> goal_;
    DriverInput whim_;
    double next_whim_ = 0;
    DVec3 last_seen_;
    double next_look_ = 0;
    int rescues_ = 0;
};

} // namespace scree
