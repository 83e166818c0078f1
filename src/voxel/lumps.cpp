// A chunk's lumps, their masses, and their bonds to those of the next chunk.
#include "solid/bit_lumps.h"
#include "voxel/bit_moments.h"
#include "voxel/grid.h"

namespace scree::voxel {
namespace {

/// Numbers the lumps from 0.
Channel label_lumps(const Bits& filled) {
    if (is_plainly_one_lump(filled))
        return Channel(0);
    BitLumps finder;
    const auto count = static_cast<std::uint32_t>(finder.find<Row>(filled.rows, chunk_cells));
    std::vector<std::uint32_t> labels(count);
    for (std::uint32_t label = 0; label < count; ++label)
        labels[label] = label;
    std::vector<Bits> planes(std::bit_width(count - 1));
    for (const BitLumps::Run& run : finder.runs())
        for (std::uint32_t rest = run.lump; rest != 0; rest &= rest - 1)
            planes[std::countr_zero(rest)].rows[run.row] |= static_cast<Row>(run.bits);
    return {std::move(labels), std::move(planes)};
}

MaterialId commonest_material(const Channel& materials, const Bits& voxels) {
    if (materials.uniform())
        return static_cast<MaterialId>(materials.at(0));
    std::pair<int, std::uint32_t> most{};
    materials.for_each_value(voxels, [&](std::uint32_t material, const Bits& found) {
        most = std::max(most, {count(found), material});
    });
    return static_cast<MaterialId>(most.second);
}

/// The faces over which two lumps touch.
struct Contact {
    LumpId low, high;
    Border faces;
};

void find_contacts(const Chunk& low, const Chunk& high, int axis, const Border& faces,
                   std::vector<Contact>& out) {
    faces.for_each([&](int face) {
        const LumpId from = low.lumps.at(spot_in_slice(axis, chunk_cells - 1, face >> 4, face & 15));
        const LumpId to = high.lumps.at(spot_in_slice(axis, 0, face >> 4, face & 15));
        auto contact =
            std::ranges::find_if(out, [&](const Contact& c) { return c.low == from && c.high == to; });
        if (contact == out.end())
            contact = out.insert(contact, {from, to, {}});
        contact->faces.set(face);
    });
}

/// Of the bonds from a lump to a part, undoes those that have no contact.
void drop_lost_bonds(Structure& structure, LumpId lump, PartId part, std::span<const Contact> contacts) {
    for (std::size_t i = structure.links(lump).size(); i-- > 0;) {
        const Link link = structure.links(lump)[i];
        const auto keeps = [&](const Contact& contact) {
            return contact.low == lump && contact.high == link.other;
        };
        if (structure.lump(link.other).part == part && std::ranges::none_of(contacts, keeps))
            structure.unbond(link.bond);
    }
}

} // namespace

Lump Grid::measure(PartId part, const Bits& voxels) const {
    const Chunk& chunk = chunks_[part];
    return {moments_of(voxels, chunk.place, cell()), box_of(chunk.place, bounds_of(voxels)),
            commonest_material(chunk.block->materials, voxels), part};
}

bool Grid::name_lumps(PartId part, std::span<const LumpId> ids) {
    Chunk& chunk = chunks_[part];
    if (!chunk.block)
        return ids.empty();
    const Channel labels = label_lumps(chunk.block->filled);
    if (labels.palette().size() != ids.size())
        return false;
    chunk.lumps = {{ids.begin(), ids.end()}, {labels.planes().begin(), labels.planes().end()}};
    return true;
}

void Grid::find_lumps(PartId part, const Block* before) {
    Chunk& chunk = chunks_[part];
    const Channel labels = chunk.block ? label_lumps(chunk.block->filled) : Channel();
    if (before != nullptr && chunk.block && labels.uniform() && chunk.lumps.uniform()) {
        structure.update(chunk.lumps.at(0), measure(part, chunk.block->filled));
        return;
    }

    const Channel old = std::exchange(chunk.lumps, Channel(no_lump));
    for (const LumpId lump : old.palette())
        if (lump != no_lump)
            structure.remove(lump);
    if (!chunk.block)
        return;
    std::vector<LumpId> lumps;
    labels.for_each_value(chunk.block->filled, [&](std::uint32_t, const Bits& voxels) {
        const int kept = before ? (voxels & before->filled).first() : -1;
        lumps.push_back(structure.add(measure(part, voxels), kept < 0 ? no_lump : old.at(kept)));
    });
    chunk.lumps = {std::move(lumps), {labels.planes().begin(), labels.planes().end()}};
    for (int side = 0; side < side_count; ++side)
        mark_unbonded(part, side);
}

void Grid::bond_across(PartId low, int axis) {
    const Chunk& from = chunks_[low];
    const PartId high = from.neighbors[2 * axis + 1];
    const Chunk& to = chunks_[high];
    const Contact whole{from.lumps.at(0), to.lumps.at(0), from.border(2 * axis + 1) & to.border(2 * axis)};
    std::span<const Contact> contacts(&whole, whole.faces.any() ? 1 : 0);
    std::vector<Contact> several;
    if (!from.lumps.uniform() || !to.lumps.uniform()) {
        find_contacts(from, to, axis, whole.faces, several);
        contacts = several;
    }

    for (const LumpId lump : from.lumps.palette())
        if (lump != no_lump)
            drop_lost_bonds(structure, lump, high, contacts);
    for (const Contact& contact : contacts) {
        const Joint joint = joint_of(contact.faces, axis, from.place, cell());
        if (const Link* link = structure.link(contact.low, contact.high))
            structure.update(link->bond, joint);
        else
            structure.bond(contact.low, contact.high, joint);
    }
}

void Grid::bond() {
    for (const PartId part : unbonded_) {
        const int axes = std::exchange(chunks_[part].unbonded, 0);
        for (int axis = 0; axis < 3; ++axis)
            if ((axes >> axis & 1) != 0)
                bond_across(part, axis);
    }
    unbonded_.clear();
}

Moments Grid::mass_of(LumpId lump, Materials materials) const {
    const Chunk& chunk = chunks_[structure.lump(lump).part];
    if (chunk.block->materials.uniform())
        return Matter::mass_of(lump, materials);
    const std::span<const LumpId> lumps = chunk.lumps.palette();
    const Bits voxels =
        chunk.lumps.with_entry(std::ranges::find(lumps, lump) - lumps.begin(), chunk.block->filled);
    Moments mass;
    chunk.block->materials.for_each_value(voxels, [&](std::uint32_t material, const Bits& found) {
        mass += moments_of(found, chunk.place, cell()) * materials[static_cast<MaterialId>(material)].density;
    });
    return mass;
}

} // namespace scree::voxel
