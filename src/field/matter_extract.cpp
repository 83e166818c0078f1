// Taking lumps out of a field solid. No lump changes its shape: where a cracked bond is parted, the two
// chunks cease to agree on their shared layer, and the mesher caps both.
#include "field/field_matter.h"

namespace scree::field {
namespace {

/// The chunk with only those of its lumps that are, or are not, in a list.
Chunk filtered(const Chunk& chunk, std::span<const LumpId> sorted_lumps, bool listed) {
    constexpr std::uint16_t dropped = 0xffff;
    Chunk kept{.at = chunk.at, .materials = chunk.materials, .material = chunk.material};
    std::vector<std::uint16_t> relabel;
    for (const LumpId id : chunk.lumps) {
        const bool keep = std::ranges::binary_search(sorted_lumps, id) == listed;
        relabel.push_back(keep ? static_cast<std::uint16_t>(kept.lumps.size()) : dropped);
        if (keep)
            kept.lumps.push_back(id);
    }
    // No edge joins two lumps, so no crossing of those that are kept moves.
    const auto samples = std::make_shared<Samples>(*chunk.samples);
    const auto labels = kept.lumps.size() > 1 ? std::make_shared<Labels>() : nullptr;
    for_each_bit(chunk.samples->inside, [&](int sample) {
        const std::uint16_t label = relabel[chunk.label_at(sample)];
        if (label == dropped)
            samples->values[sample] = far_outside;
        else if (labels)
            (*labels)[sample] = label;
    });
    kept.set_samples(samples);
    kept.labels = labels;
    return kept;
}

template <class T>
void sort_unique(std::vector<T>& values) {
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
}

} // namespace

Chunk FieldMatter::take_from(PartId slot, std::span<const LumpId> sorted_lumps) {
    Chunk whole = grid_[slot];
    if (std::ranges::all_of(whole.lumps,
                            [&](LumpId id) { return std::ranges::binary_search(sorted_lumps, id); })) {
        grid_.erase(slot);
        set_part(slot, {});
        return whole;
    }
    grid_[slot] = filtered(whole, sorted_lumps, false);
    stale_.push_back(slot);
    return filtered(whole, sorted_lumps, true);
}

std::shared_ptr<Matter> FieldMatter::extract(std::span<const LumpId> lumps, const SolidContext& /*context*/) {
    std::vector<LumpId> sorted(lumps.begin(), lumps.end());
    std::ranges::sort(sorted);
    std::vector<PartId> slots(sorted.size());
    std::ranges::transform(sorted, slots.begin(), [&](LumpId id) { return structure.lump(id).part; });
    sort_unique(slots);

    // Neighbours that hold no matter still hold the samples from which normals are taken.
    std::vector<Chunk> chunks;
    std::vector<PartId> fringe;
    for (const PartId slot : slots) {
        chunks.push_back(take_from(slot, sorted));
        for (int face = 0; face < 6; ++face)
            if (const PartId next = grid_.slot_at(beside(chunks.back().at, face)); next != ChunkGrid::no_slot)
                (grid_[next].lumps.empty() ? fringe : stale_).push_back(next);
    }
    sort_unique(fringe);
    for (const PartId slot : fringe) {
        chunks.push_back(grid_[slot]);
        const auto has_matter = [](const Samples* samples) { return any(samples->inside); };
        if (std::ranges::none_of(grid_.neighbors(grid_[slot].at), has_matter))
            grid_.erase(slot);
    }

    auto piece = std::make_shared<FieldMatter>(std::move(chunks), cell_, max_bytes_);
    std::vector<LumpId> new_ids(sorted.size());
    const auto new_id = [&](LumpId old) -> LumpId& {
        return new_ids[std::ranges::lower_bound(sorted, old) - sorted.begin()];
    };
    for (PartId slot = 0; slot < slots.size(); ++slot) {
        for (LumpId& id : piece->grid_[slot].lumps) {
            Lump lump = structure.lump(id);
            lump.part = slot;
            id = new_id(id) = piece->structure.add(lump);
        }
        piece->stale_.push_back(slot);
    }
    for (const LumpId id : sorted) {
        for (const Link& link : structure.links(id)) {
            const Bond& bond = structure.bond(link.bond);
            if (bond.first != id || !std::ranges::binary_search(sorted, link.other))
                continue;
            const BondId copy = piece->structure.bond(new_id(id), new_id(link.other), bond.joint);
            if (bond.cracked)
                piece->structure.crack(copy);
        }
    }
    for (const LumpId id : sorted)
        structure.remove(id);
    return piece;
}

} // namespace scree::field
