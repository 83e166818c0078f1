// Shots, hits, digs, dumps and tunnels: the scene's own at their times, and the player's.
#pragma once

#include "scene/scene.h"
#include "scene/scene_solids.h"
#include "scene/tunnels.h"

namespace scree {

/// What a ray meets first.
struct Struck {
    DVec3 position{};
    MaterialId material = 0;
    SolidId solid{}; ///< Unset for the ground.
};
std::optional<Struck> first_struck(const World& world, const Ray& ray);

void transfer(auto& io, Is<Shot> auto& shot) {
    io(shot.time, shot.position, shot.radius, shot.material);
}

class EditScript {
public:
    explicit EditScript(const SceneDef& scene);

    /// Queues all that falls due in the step that starts at `time`.
    Result<> play(World& world, const SceneSolids& solids, double time, double dt);
    Result<std::optional<DVec3>> shoot(World& world, const Ray& ray, double radius, double time);
    Result<std::optional<DVec3>> fire(World& world, const Ray& ray, const Weapon& weapon, double time);

    /// Drops all that is still to come.
    void cancel();

    std::span<const Shot> recent_shots() const { return recent_; }
    /// Those queued since the last call.
    std::vector<Hit> take_hits() { return std::exchange(queued_, {}); }

private:
    /// It is read into a script that has not begun, so of what is still to come a count is enough.
    friend void transfer(auto& io, Is<EditScript> auto& script) {
        const auto transfer_count = [&]<class Events>(Events& events) {
            std::size_t count = events.size();
            io(count);
            if constexpr (!std::is_const_v<Events>)
                if (io.require(count <= events.size(), "its script is longer than the scene's"))
                    events.resize(count);
        };
        transfer_count(script.shots_);
        transfer_count(script.hits_);
        transfer_count(script.earthworks_);
        transfer_count(script.bites_);
        io(script.recent_, script.queued_);
    }

    Result<> fire(World& world, const Stage& stage, const ShotDef& shot, double time);
    Result<> strike(World& world, const HitDef& hit, const Pose& frame, double time);
    Result<> queue(World& world, const Hit& hit);
    Result<> blast(World& world, const Struck& at, const Hit& hit, double time);

    Weapon weapon_;
    std::vector<TunnelDef> tunnels_;
    // Still to come, the next last.
    std::vector<ShotDef> shots_;
    std::vector<HitDef> hits_;
    std::vector<EarthworkDef> earthworks_;
    std::vector<TunnelBite> bites_;
    std::vector<Shot> recent_;
    std::vector<Hit> queued_;
};

} // namespace scree
