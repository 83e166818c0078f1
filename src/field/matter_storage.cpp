// A field solid as bytes: its structure and its chunks. Labels are found and meshes made again.
#include "field/field_matter.h"

#include "field/region.h"
#include "solid/load_checks.h"

namespace scree::field {

void FieldMatter::save(ByteWriter& out) const {
    out(cell_, max_bytes_, grid_);
    save_structure(out);
    for (const Chunk& chunk : grid_.chunks())
        out(chunk.lumps);
}

std::shared_ptr<Matter> FieldMatter::load(ByteReader& in) {
    auto matter = std::make_shared<FieldMatter>(std::vector<Chunk>(), 0, 0);
    const float& cell = matter->cell_;
    ChunkGrid& grid = matter->grid_;
    in(matter->cell_, matter->max_bytes_, grid);
    in.require(cell >= static_cast<float>(min_cell) && cell <= max_cell, "a field's cell is out of range");
    matter->load_structure(in);
    in.require(matter->parts().size() <= grid.chunks().size(), "a part has no chunk");

    Surveyor surveyor(cell, false);
    Mesher mesher(cell, false);
    std::size_t lumps = 0;
    for (PartId slot = 0; slot < grid.chunks().size() && in.ok(); ++slot) {
        Chunk& chunk = grid[slot];
        in(chunk.lumps);
        lumps += chunk.lumps.size();
        const Box room{
            position_of(chunk.first_sample(), cell),
            position_of(Chunk{{chunk.at[0] + 1, chunk.at[1] + 1, chunk.at[2] + 1}}.first_sample(), cell)};
        if (!check_lumps(in, matter->structure, chunk.lumps, slot, room) ||
            !in.require(surveyor.label(chunk).size() == chunk.lumps.size(),
                        "a chunk does not have the lumps that it lists") ||
            chunk.lumps.empty() || !in.claim(chunk.labels ? 1 : 0, sizeof(Labels)))
            continue;
        Mesh mesh;
        mesher.append(chunk, grid.neighbors(chunk.at), true, mesh);
        matter->show(slot, std::move(mesh));
        claim_mesh(in, matter->parts()[slot]);
    }
    in.require(lumps == matter->structure.lump_count(), "a lump is in no chunk");
    matter->forget_changes();
    return in.ok() ? matter : nullptr;
}

} // namespace scree::field
