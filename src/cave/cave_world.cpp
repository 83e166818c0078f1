// Looking things up, and putting a state back.
#include "cave/cave_world.h"

#include "cave/tetrahedra.h"

namespace scree {

using namespace cave;

Span CaveWorld::cells_in(const Box& box, CaveId id) const {
    const DVec3 first = position(id, {});
    return Span{floor_of((box.min - first) / cell()), floor_of((box.max - first) / cell())} & all_cells;
}

std::optional<CaveView> CaveWorld::view_of(CaveId id) const {
    return cave_view_at(*ground_, position(id, DVec3{0.5, 0.5, 0.5} * cave_cells));
}

bool CaveWorld::has_air(const Box& box) const {
    bool found = false;
    if (overlaps(box, bounds()))
        state_.blocks.for_each(blocks_in(box), [&](CaveId id, const cave::Block& block) {
            found = found || block.has_air(cells_in(box, id));
        });
    return found;
}

CaveSample CaveWorld::sample(DVec3 point) const {
    if (!contains(bounds(), point))
        return {};
    const CaveId id = to_id(floor_of(point / block_size()));
    const cave::Block* block = state_.blocks.find(id);
    if (block == nullptr)
        return {};
    const DVec3 cells = (point - position(id, {})) / cell();
    const auto within = [](double value) { return std::clamp(static_cast<int>(value), 0, cave_cells - 1); };
    const Index at{within(cells.x), within(cells.y), within(cells.z)};
    const auto [value, gradient] = interpolate(block->corners(at), cells - to_double(at));
    if (value > rock - values_per_cell / 2.0)
        return {};
    const double steepness = length(gradient);
    return {value * cell() / values_per_cell, steepness > 0 ? gradient / -steepness : DVec3{}};
}

void CaveWorld::read(CaveId id, std::span<float> out) const {
    const auto unit = static_cast<float>(cell() / values_per_cell);
    std::ranges::transform(state_.blocks.find(id)->values(), out.begin(),
                           [&](Value value) { return static_cast<float>(value) * unit; });
}

double CaveWorld::volume_of(std::int64_t steps) const {
    return static_cast<double>(steps) * (cell() * cell() * cell() / volume_steps);
}

SoilVolumes CaveWorld::volumes() const {
    const double removed = volume_of(state_.removed);
    const double added = volume_of(state_.added);
    return {.removed = removed, .added = added, .heaped = added, .carried = removed};
}

void CaveWorld::refit() {
    const Span all = state_.blocks.extent();
    set_bounds(all.empty() ? std::nullopt
                           : std::optional(merged(bounds_of(to_id(all.first)), bounds_of(to_id(all.last)))));
}

/// A mesh's normals look one sample into the next block.
void CaveWorld::note_block(CaveId id, const Span& samples) {
    changed_.push_back(id);
    for (const auto axis : {&Index::x, &Index::y, &Index::z}) {
        for (const int way : {-1, 1}) {
            Index next = to_index(id);
            next.*axis += way;
            const bool seen = way < 0 ? samples.first.*axis <= 1 : samples.last.*axis >= cave_cells - 1;
            if (const cave::Block* block = state_.blocks.find(to_id(next));
                seen && block != nullptr && !block->walls().empty())
                changed_.push_back(to_id(next));
        }
    }
}

void CaveWorld::set_block(CaveId id, BlockRef block) {
    state_.blocks.set(id, std::move(block));
    note_block(id, all_samples);
    restored_.push_back({bounds_of(id), true});
    refit();
}

void CaveWorld::restore(const State& state) {
    reached_.clear();
    state_.blocks.append_differences(state.blocks, reached_);
    std::ranges::sort(reached_);
    reached_.erase(std::ranges::unique(reached_).begin(), reached_.end());
    state_ = state;
    for (const CaveId id : reached_) {
        note_block(id, all_samples);
        restored_.push_back({bounds_of(id), true});
    }
    refit();
}

void CaveWorld::reset() {
    restore({});
}

} // namespace scree
