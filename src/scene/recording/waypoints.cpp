#include "scene/recording/waypoints.h"

namespace scree {
namespace {

std::size_t bytes_of(const World& world) {
    std::size_t bytes = world.ground().bytes();
    for (const SolidId id : world.solids())
        bytes += world.solid(id)->solid.bytes();
    return bytes;
}

} // namespace

void Waypoints::keep(std::int64_t position, const Scene& scene, bool adrift) {
    if (max_bytes_ == 0 || kept_.contains(position))
        return;
    Waypoint waypoint{snapshot_of(scene), adrift, bytes_of(scene.world())};
    for (const SceneSnapshot::Block& block :
         {waypoint.snapshot.scene, waypoint.snapshot.bodies, waypoint.snapshot.exact})
        waypoint.bytes += block ? block->size() : 0;
    if (waypoint.bytes > max_bytes_)
        return;
    while (kept_.size() >= max_count || bytes_ + waypoint.bytes > max_bytes_)
        drop_one(position);
    bytes_ += waypoint.bytes;
    kept_.emplace(position, std::move(waypoint));
}

/// The one that leaves the smallest gap for its distance.
void Waypoints::drop_one(std::int64_t position) {
    auto chosen = kept_.begin();
    double least = std::numeric_limits<double>::infinity();
    std::int64_t previous = 0;
    for (auto entry = kept_.begin(); entry != kept_.end(); previous = entry++->first) {
        const auto after = std::next(entry);
        const std::int64_t next = after != kept_.end() ? after->first : std::max(position, entry->first);
        const double gap =
            static_cast<double>(next - previous) / static_cast<double>(std::abs(entry->first - position));
        if (gap < least) {
            least = gap;
            chosen = entry;
        }
    }
    bytes_ -= chosen->second.bytes;
    kept_.erase(chosen);
}

const Waypoints::Entry* Waypoints::before(std::int64_t position) const {
    const auto after = kept_.upper_bound(position);
    return after == kept_.begin() ? nullptr : &*std::prev(after);
}

} // namespace scree
