// Looking things up.
#include "cave/cave_world.h"

#include "cave/tetrahedra.h"

namespace scree {

using namespace cave;

Span CaveWorld::cells_in(const Box& box, CaveId id) const {
    const DVec3 first = position(id, {});
    const double scale = 1 / cell();
    return Span{floor_of((box.min - first) * scale), floor_of((box.max - first) * scale)} & all_cells;
}

std::optional<CaveView> CaveWorld::view_of(CaveId id) const {
    return cave_view_at(*ground_, position(id, DVec3{0.5, 0.5, 0.5} * cave_cells));
}

bool CaveWorld::has_air(const Box& box) const {
    bool found = false;
    if (overlaps(box, bounds()))
        state_.blocks.for_each_district(
            blocks_in(box), [&](const Span& part, const BlockMap::District& district) {
                found = found || part.any_of([&](Index index) {
                    const cave::Block* block = district.find(index);
                    return block != nullptr && block->has_air(cells_in(box, to_id(index)));
                });
            });
    return found;
}

CaveSample CaveWorld::sample(DVec3 point) const {
    return contains(bounds(), point) ? sample_at_offset(point - lattice_origin()) : CaveSample{};
}

CaveSample CaveWorld::sample_at_offset(DVec3 offset) const {
    const CaveId id = to_id(floor_of(offset * (1 / block_size())));
    const cave::Block* block = state_.blocks.find(id);
    if (block == nullptr)
        return {};
    const DVec3 cells = (offset - offset_of(id, {})) * (1 / cell());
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

} // namespace scree
