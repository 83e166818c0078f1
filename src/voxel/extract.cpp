// Moving lumps into a solid of their own. Lumps in one chunk never touch, so the rest keep their ids.
#include "voxel/grid.h"

namespace scree::voxel {
namespace {

/// The same planes, with other ids. It has no planes if only one id is left.
Channel renamed(const Channel& lumps, std::vector<LumpId> ids) {
    if (std::ssize(ids) - std::ranges::count(ids, no_lump) <= 1)
        return Channel(std::ranges::min(ids));
    return {std::move(ids), {lumps.planes().begin(), lumps.planes().end()}};
}

/// `new_ids` has the id in `to` of each lump that moves.
void copy_bonds(const Structure& from, std::span<const LumpId> lumps,
                const std::unordered_map<LumpId, LumpId>& new_ids, Structure& to) {
    for (const LumpId lump : lumps)
        for (const Link& link : from.links(lump)) {
            const Bond& bond = from.bond(link.bond);
            if (bond.first != lump || !new_ids.contains(link.other))
                continue;
            const BondId copy = to.bond(new_ids.at(lump), new_ids.at(link.other), bond.joint);
            if (bond.cracked)
                to.crack(copy);
        }
}

} // namespace

std::shared_ptr<Matter> Grid::extract(std::span<const LumpId> lumps, const SolidContext& /*context*/) {
    auto piece = std::make_shared<Grid>(settings_);
    std::unordered_map<LumpId, LumpId> new_ids;
    std::vector<Patch> moved; // By the piece's parts.
    for (const LumpId id : lumps) {
        Lump lump = structure.lump(id);
        const PartId part = piece->make_part(chunks_[lump.part].place);
        if (part == moved.size())
            moved.push_back({lump.part, {}});
        lump.part = part;
        new_ids[id] = piece->structure.add(lump);
    }
    copy_bonds(structure, lumps, new_ids, piece->structure);
    for (const LumpId id : lumps)
        structure.remove(id);

    for (PartId part = 0; part < moved.size(); ++part) {
        Chunk& chunk = chunks_[moved[part].part];
        const Block block = *chunk.block;
        std::vector<LumpId> staying(chunk.lumps.palette().begin(), chunk.lumps.palette().end());
        std::vector<LumpId> leaving(staying.size(), no_lump);
        Bits& voxels = moved[part].voxels;
        for (std::size_t entry = 0; entry < staying.size(); ++entry)
            if (const auto found = new_ids.find(staying[entry]); found != new_ids.end()) {
                voxels = voxels | chunk.lumps.with_entry(entry, block.filled);
                leaving[entry] = found->second;
                staying[entry] = no_lump;
            }
        piece->chunks_[part].lumps = renamed(chunk.lumps, std::move(leaving));
        piece->chunks_[part].scars = chunk.scars;
        piece->store(part, {voxels, block.materials, block.tints});
        chunk.lumps = renamed(chunk.lumps, std::move(staying));
        store(moved[part].part, {block.filled - voxels, block.materials, block.tints});
    }

    // Where the two still touch, a crack opens.
    for (PartId part = 0; part < moved.size(); ++part)
        for (int side = 0; side < side_count; ++side)
            if (const PartId neighbor = chunks_[moved[part].part].neighbors[side]; neighbor != no_part) {
                scar_beyond(neighbor, side ^ 1, piece->chunks_[part].border(side));
                piece->scar_beyond(part, side, chunks_[neighbor].border(side ^ 1));
            }

    // The bonds of both are right already.
    for (Grid* grid : {this, piece.get()}) {
        for (const PartId part : grid->unbonded_)
            grid->chunks_[part].unbonded = 0;
        grid->unbonded_.clear();
    }
    return piece;
}

} // namespace scree::voxel
