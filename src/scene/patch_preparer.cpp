#include "scene/patch_preparer.h"

#include "world/globe.h"

namespace scree {
namespace {

constexpr double replan_after = 25; // m
/// m. From this height, a fall takes long enough for the patches under it to be built.
constexpr double out_of_reach = 1000;

/// About how far something has to go to reach a patch. A metre off its course counts for four along it.
double remoteness(PatchId patch, DVec3 position, DVec3 way) {
    const PatchWalls walls(patch);
    double least = std::numeric_limits<double>::max();
    for (int ahead = 0; ahead <= 1000; ahead += 50)
        least = std::min(least, ahead + 4 * std::max(-walls.clearance(position + way * ahead), 0.0));
    return least;
}

} // namespace

std::vector<PatchId> patches_ahead(const Planet& planet, DVec3 position, Vec3 velocity) {
    const double height = length(position) - length(planet.ground_at(position));
    if (!(height < out_of_reach + 2 * length(velocity)))
        return {};
    const PatchId under = patch_at(position, planet.physics_level());
    const DVec3 way = to_double(velocity) / std::max<double>(length(velocity), 1);
    std::vector<std::pair<double, PatchId>> ranked{{-1, under}};
    for (const PatchId patch : neighbors_of(under))
        ranked.emplace_back(remoteness(patch, position, way), patch);
    std::ranges::sort(ranked);
    std::vector<PatchId> patches(ranked.size());
    std::ranges::transform(ranked, patches.begin(), [](const auto& entry) { return entry.second; });
    return patches;
}

PatchPreparer::PatchPreparer(const World& world) : world_(&world), thread_([this] { work(); }) {}

PatchPreparer::~PatchPreparer() {
    {
        const std::scoped_lock lock(mutex_);
        quitting_ = true;
    }
    changed_.notify_one();
    thread_.join();
}

void PatchPreparer::look_ahead(DVec3 position, Vec3 velocity) {
    if (!(length(position - planned_at_) > replan_after))
        return;
    planned_at_ = position;
    const std::vector<PatchId> patches = patches_ahead(*world_->planet(), position, velocity);
    {
        const std::scoped_lock lock(mutex_);
        wanted_.assign(patches.rbegin(), patches.rend());
    }
    changed_.notify_one();
}

void PatchPreparer::work() {
    for (std::unique_lock lock(mutex_);; lock.lock()) {
        changed_.wait(lock, [&] { return quitting_ || !wanted_.empty(); });
        if (quitting_)
            return;
        const PatchId patch = wanted_.back();
        wanted_.pop_back();
        lock.unlock();
        std::ignore = world_->prepare(patch); // It refuses only a patch on another level.
    }
}

} // namespace scree
