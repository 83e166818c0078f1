#include "convex/stored_matter.h"

#include "convex/convex_matter.h"
#include "convex/stored_cells.h"

namespace scree::convex {

void ConvexMatter::save(ByteWriter& out) const {
    out(std::ilogb(complex_.planes.unit()), group_count_, skins_);
    structure.save_graph(out);
    save_cells(out, complex_, structure, cell_ids_);
    out(tree_);
}

std::shared_ptr<ConvexMatter> ConvexMatter::load(ByteReader& in) {
    const auto exponent = in.read<int>();
    if (!in.require(exponent >= std::ilogb(unit_for({})) &&
                        exponent <= std::ilogb(unit_for(expanded({}, ConvexDef::max_reach))),
                    "a convex solid's grid has an impossible step") ||
        !in.claim(1, sizeof(ConvexMatter)))
        return nullptr;
    auto matter = std::make_shared<ConvexMatter>(std::ldexp(1.0, exponent), Box{});
    in(matter->group_count_, matter->skins_);
    matter->structure.load_graph(in);
    matter->cell_ids_ = load_cells(in, matter->complex_, matter->structure, matter->skins_.size());

    std::vector<LumpTree::Entry> lumps(matter->cell_ids_.size());
    for (LumpId id = 0; id < lumps.size() && in.ok(); ++id)
        if (matter->structure.alive(id))
            lumps[id] = {matter->cell_of(id).shape.bounds(), id};
    const PartId parts = matter->tree_.load(in, std::move(lumps), matter->complex_.planes.range());
    if (!in.ok())
        return nullptr;
    for (PartId part = 0; part < parts; ++part) {
        matter->measure_lumps(part);
        matter->set_part(part, matter->mesh_of_part(part));
    }
    matter->forget_changes();
    return matter;
}

void ConvexMatter::measure_lumps(PartId part) {
    for (const LumpTree::Entry& entry : tree_.entries(part)) {
        const Cell& cell = cell_of(entry.lump);
        structure.update(entry.lump, {cell.shape.moments(), entry.bounds, cell.stuff.material, part});
    }
}

void save_matter(ByteWriter& out, const Matter& matter) {
    static_cast<const ConvexMatter&>(matter).save(out);
}

std::shared_ptr<Matter> load_matter(ByteReader& in) {
    return ConvexMatter::load(in);
}

} // namespace scree::convex
