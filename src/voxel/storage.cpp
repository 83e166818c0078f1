// A voxel solid as bytes: its structure, and its chunks by part. Lumps are found and meshes made again.
#include "voxel/grid.h"

#include "solid/load_checks.h"

namespace scree::voxel {
namespace {

constexpr std::size_t max_planes = 17; // Paint may have put every material in a palette.

void save_channel(ByteWriter& out, const Channel& channel) {
    out(channel.palette().size());
    for (const std::uint32_t value : channel.palette())
        out(value);
    out(channel.planes().size());
    for (const Bits& plane : channel.planes())
        out.raw(plane.rows);
}

/// Whether any voxel's entry is above `last`. It compares all at once, from the lowest bit up.
bool has_entry_above(std::span<const Bits> planes, std::size_t last) {
    Bits above;
    for (std::size_t bit = 0; bit < planes.size(); ++bit)
        above = (last >> bit & 1) != 0 ? above & planes[bit] : above | planes[bit];
    return above.any();
}

Channel load_channel(ByteReader& in, std::uint32_t max_value) {
    auto palette = in.read<std::vector<std::uint32_t>>();
    std::vector<Bits> planes(in.count(sizeof(Bits)));
    for (Bits& plane : planes)
        in.raw(plane.rows);
    const bool sound = !palette.empty() && std::ranges::max(palette) <= max_value &&
                       planes.size() <= max_planes &&
                       std::cmp_equal(std::bit_width(palette.size() - 1), planes.size()) &&
                       !has_entry_above(planes, palette.size() - 1);
    return in.require(sound, "a voxel is not in its palette") ? Channel(std::move(palette), std::move(planes))
                                                              : Channel();
}

void save_block(ByteWriter& out, const Block& block) {
    out.raw(block.filled.rows);
    save_channel(out, block.materials);
    save_channel(out, block.tints);
}

Block load_block(ByteReader& in) {
    Block block;
    in.raw(block.filled.rows);
    block.materials = load_channel(in, std::numeric_limits<MaterialId>::max());
    block.tints = load_channel(in, no_tint);
    in.require(block.filled.any(), "a block of voxels is empty");
    return block;
}

void transfer_scars(auto& io, Is<Scars> auto& scars) {
    io.raw(scars.within.rows);
    for (auto& border : scars.beyond)
        io.raw(border.rows);
}

std::shared_ptr<const Scars> load_scars(ByteReader& in) {
    const auto scars = std::make_shared<Scars>();
    transfer_scars(in, *scars);
    return scars;
}

} // namespace

void Grid::save(ByteWriter& out) const {
    out(settings_.cell, settings_.ambient_occlusion, settings_.max_bytes);
    save_structure(out);
    for (const Chunk& chunk : chunks_) {
        out(chunk.place.x, chunk.place.y, chunk.place.z);
        out.shared(chunk.block, [&](const Block& block) { save_block(out, block); });
        out.shared(chunk.scars, [&](const Scars& scars) { transfer_scars(out, scars); });
        std::vector<LumpId> lumps(chunk.lumps.palette().begin(), chunk.lumps.palette().end());
        std::erase(lumps, no_lump);
        out(lumps);
    }
}

/// Returns how many lumps it has.
std::size_t Grid::load_chunk(ByteReader& in) {
    Int3 place;
    in(place.x, place.y, place.z);
    if (!in.require(chunks_of(all_voxels).holds(place) && part_at(place) == no_part,
                    "a chunk of voxels is out of range, or is there twice") ||
        !in.claim(1, sizeof(Chunk)))
        return 0;
    const PartId part = make_part(place);
    Chunk& chunk = chunks_[part];
    in.shared(chunk.block, [&] { return share(load_block(in)); });
    in.shared(chunk.scars, [&] { return load_scars(in); });
    const auto lumps = in.read<std::vector<LumpId>>();
    const Box room = box_of(place, {{}, {chunk_cells, chunk_cells, chunk_cells}});
    if (check_lumps(in, structure, lumps, part, room))
        in.require(name_lumps(part, lumps), "a chunk of voxels does not have the lumps that it lists");
    return lumps.size();
}

std::shared_ptr<Matter> Grid::load(ByteReader& in) {
    Settings settings;
    in(settings.cell, settings.ambient_occlusion, settings.max_bytes);
    in.require(settings.cell >= min_cell && settings.cell <= max_cell, "a voxel's size is out of range");
    auto grid = std::make_shared<Grid>(settings);
    grid->load_structure(in);
    std::size_t lumps = 0;
    for (std::size_t part = 0; part < grid->parts().size() && in.ok(); ++part)
        lumps += grid->load_chunk(in);
    in.require(lumps == grid->structure.lump_count(), "a lump is in no chunk");

    // A few bytes can ask for a large mesh, so the memory is counted as it goes.
    constexpr std::size_t batch = 64;
    const std::vector<PartId> all = std::exchange(grid->stale_, {});
    for (std::size_t first = 0; first < all.size() && in.ok(); first += batch) {
        const auto some = std::span(all).subspan(first, std::min(batch, all.size() - first));
        grid->stale_.assign(some.begin(), some.end());
        grid->remesh({});
        for (const PartId part : some)
            claim_mesh(in, grid->parts()[part]);
    }
    grid->forget_changes();
    return in.ok() ? grid : nullptr;
}

} // namespace scree::voxel
