// A thread that builds the maps of the patches round the player before they are needed. It only fills a
// cache, so nothing in the simulation depends on how far it has got.
#pragma once

#include <scree/world.h>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace scree {

/// The patch under a point and its neighbours, in the order in which something with that velocity is likely
/// to need them. None if it is far above the ground.
std::vector<PatchId> patches_ahead(const Planet& planet, DVec3 position, Vec3 velocity);

class PatchPreparer {
public:
    /// `world` must be on a planet, and stay where it is.
    explicit PatchPreparer(const World& world);
    PatchPreparer(const PatchPreparer&) = delete;
    PatchPreparer& operator=(const PatchPreparer&) = delete;
    /// Waits for the one patch that is being built.
    ~PatchPreparer();

    /// Call it each step. What was wanted for an earlier position is dropped.
    void look_ahead(DVec3 position, Vec3 velocity);

private:
    void work();

    const World* world_;
    DVec3 planned_at_{};

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<PatchId> wanted_; // The next last.
    bool quitting_ = false;
    std::thread thread_;
};

} // namespace scree
