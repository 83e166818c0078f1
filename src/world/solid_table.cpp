#include "world/solid_table.h"

#include "solid/shapes.h"

namespace scree {

PlacedSolid& SolidTable::add(Solid solid, const Pose& pose, std::uint64_t user_data, Materials materials) {
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(slots_.size()));
        slots_.emplace_back();
        bounds_.emplace_back();
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    Slot& slot = slots_[index];
    slot = {std::make_unique<PlacedSolid>(), std::max(1u, slot.generation + 1)};

    PlacedSolid& placed = *slot.placed;
    placed.id = {index, slot.generation};
    placed.state = {.pose = pose, .user_data = user_data};
    ids_.insert(std::ranges::lower_bound(ids_, placed.id), placed.id);
    reshape(placed, std::move(solid), materials);
    return placed;
}

void SolidTable::reshape(PlacedSolid& placed, Solid solid, Materials materials) {
    placed.bounds = solid.bounds();
    placed.mass = placed.first_mass = solid.mass_properties(materials).mass;
    placed.state.solid = std::move(solid);
    placed.matter_hash = nullptr;
    place(placed);
    if (!std::exchange(slots_[placed.id.index].renewed, true))
        pending_.added.push_back(placed.id);
}

void SolidTable::remove(SolidId id) {
    Slot& slot = slots_[id.index];
    if (slot.announced)
        pending_.removed.push_back(id);
    slot.placed.reset();
    ids_.erase(std::ranges::lower_bound(ids_, id));
    // No index stands for two solids in one step's events.
    freed_.push_back(id.index);
}

void SolidTable::clear() {
    while (!ids_.empty())
        remove(ids_.back());
    freed_.clear();
    free_.clear();
    for (auto index = static_cast<std::uint32_t>(slots_.size()); index-- > 0;)
        free_.push_back(index);
}

void SolidTable::place(const PlacedSolid& placed) {
    bounds_[placed.id.index] = bounds_of(placed.bounds, placed.state.pose);
}

void SolidTable::publish(Events& events) {
    std::swap(pending_, published_);
    pending_.added.clear();
    pending_.removed.clear();
    pending_.pieces.clear();
    pending_.parts.clear();

    auto& [added, removed, pieces, parts] = published_;
    std::erase_if(added, [&](SolidId id) { return find(id) == nullptr; });
    std::erase_if(pieces, [&](const Piece& piece) { return find(piece.solid) == nullptr; });
    std::erase_if(parts, [&](const PartChange& change) {
        return find(change.solid) == nullptr || slots_[change.solid.index].renewed;
    });
    std::ranges::sort(parts);
    parts.erase(std::ranges::unique(parts).begin(), parts.end());
    for (const SolidId id : added) {
        slots_[id.index].announced = true;
        slots_[id.index].renewed = false;
    }
    free_.insert(free_.end(), freed_.begin(), freed_.end());
    freed_.clear();

    events.solids_added = added;
    events.pieces = pieces;
    events.parts = parts;
    events.solids_removed = removed;
}

} // namespace scree
