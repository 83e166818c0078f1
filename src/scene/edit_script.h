// Shots, digs and dumps: the scene's own at their times, and the player's.
#pragma once

#include "scene/scene.h"

namespace scree {

class EditScript {
public:
    explicit EditScript(const SceneDef& scene);

    /// Queues all that falls due in the step that starts at `time`.
    Result<> play(World& world, double time, double dt);
    Result<std::optional<DVec3>> shoot(World& world, const Ray& ray, double radius, double time);

    std::span<const Shot> recent_shots() const { return recent_; }

private:
    Result<> fire(World& world, const ShotDef& shot, double time);
    Result<> blast(World& world, const Surface& at, double radius, double time);

    // Still to come, the next last.
    std::vector<ShotDef> shots_;
    std::vector<EarthworkDef> earthworks_;
    std::vector<Shot> recent_;
};

} // namespace scree
