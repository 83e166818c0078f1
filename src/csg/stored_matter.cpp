#include "csg/stored_matter.h"

#include "csg/csg_matter.h"
#include "csg/stored_body.h"

namespace scree::csg {
namespace {

// What `Grid::fitting` and `CsgDef::part_size` can give.
constexpr int min_exponent = -124, max_exponent = 8;
constexpr double furthest = 2e9;    // m
constexpr double min_length = 1e-9; // Steps.

void transfer_bounds(auto& io, Is<Bounds> auto& bounds) {
    for (auto* key : {&bounds.min, &bounds.max})
        for (auto* value : {&key->x, &key->y, &key->z}) {
            io(*value);
            io.require(*value >= -Bounds::beyond && *value <= Bounds::beyond, "a box is out of reach");
        }
}

void transfer_length(auto& io, Is<double> auto& length) {
    io(length);
    io.require(length >= min_length && std::isfinite(length), "a part has an impossible size");
}

/// The axis across which two cells share some area, if the first is below the second.
std::optional<int> axis_between(const Cell& low, const Cell& high) {
    const DVec3 size = low.walls.within(high.walls).size();
    for (const int axis : {0, 1, 2})
        if (along(low.walls.max, axis) == along(high.walls.min, axis) && along(size, (axis + 1) % 3) > 0 &&
            along(size, (axis + 2) % 3) > 0)
            return axis;
    return std::nullopt;
}

void save_cell(ByteWriter& out, const Cell& cell, BrepStore& store) {
    out(cell.part + 1, cell.material, cell.longest, cell.inlays.size());
    for (const Inlay& inlay : cell.inlays) {
        out(inlay.material);
        out.shared(inlay.region, [&](const Brep& region) { store.save(out, region); });
    }
    out(cell.members.size());
    for (const Member& member : cell.members) {
        out(member.lump);
        save_body(out, member.body, store);
    }
}

void load_cell(ByteReader& in, Cell& cell, const Grid& grid, const Mesh& source, BrepStore& store) {
    cell.part = in.read<PartId>() - 1;
    in(cell.material);
    transfer_length(in, cell.longest);
    cell.inlays.resize(in.count(sizeof(Inlay)));
    for (Inlay& inlay : cell.inlays) {
        in(inlay.material);
        in.shared(inlay.region, [&] { return std::make_shared<const Brep>(store.load(in)); });
        // An edit gives each holder a copy.
        if (in.require(inlay.region != nullptr, "an inlay has no region"))
            in.claim(1, inlay.region->bytes());
    }
    cell.members.resize(in.count(sizeof(Member)));
    std::vector<const Brep*> breps;
    breps.reserve(cell.members.size());
    for (Member& member : cell.members) {
        in(member.lump);
        member.body = load_body(in, grid, source, store);
        if (!in.ok() ||
            !in.require(cell.walls.grown(1).holds(member.body->brep.bounds), "a lump is outside its cell"))
            return;
        breps.push_back(&member.body->brep);
    }
    // The next edit would divide it, into any number.
    in.require(!choose_wall(breps, cell.longest, true), "a part is longer than it may be");
}

} // namespace

void CsgMatter::save(ByteWriter& out) const {
    out(grid_.origin, std::ilogb(grid_.unit), part_size_);
    transfer_bounds(out, extent_);
    save_source(out, source_);
    structure.save_graph(out);
    out(tree_, leaf_of_part_.size());
    BrepStore store;
    for (const Index leaf : tree_.leaves())
        save_cell(out, tree_[leaf], store);
    for (BondId id = 0; id < structure.bond_end(); ++id)
        if (const Bond& bond = structure.bond(id); bond.first != no_lump)
            out(bond.joint.area, bond.joint.center, bond.joint.spread);
}

std::shared_ptr<CsgMatter> CsgMatter::load(ByteReader& in) {
    const auto origin = in.read<DVec3>();
    const auto exponent = in.read<int>();
    if (!in.require(length(origin) <= furthest && exponent >= min_exponent && exponent <= max_exponent &&
                        length(origin) <= std::ldexp(1, exponent + 66),
                    "a CSG solid has an impossible grid") ||
        !in.claim(1, sizeof(CsgMatter)))
        return nullptr;
    auto matter = std::make_shared<CsgMatter>();
    matter->grid_ = {origin, std::ldexp(1, exponent)};
    transfer_length(in, matter->part_size_);
    transfer_bounds(in, matter->extent_);
    matter->source_ = load_source(in);
    matter->structure.load_graph(in);
    in(matter->tree_);
    matter->load_cells(in);
    matter->load_joints(in);
    if (!in.ok())
        return nullptr;
    matter->remesh({});
    matter->forget_changes();
    return matter;
}

void CsgMatter::load_cells(ByteReader& in) {
    leaf_of_part_.assign(in.count(sizeof(Part) + sizeof(Mesh)), none);
    std::size_t lumps = 0;
    BrepStore store;
    for (const Index leaf : tree_.leaves()) {
        Cell& cell = tree_[leaf];
        if (in.ok())
            load_cell(in, cell, grid_, *source_, store);
        if (cell.part == none && cell.members.empty())
            continue;
        if (!in.require(cell.part < leaf_of_part_.size() &&
                            std::exchange(leaf_of_part_[cell.part], leaf) == none,
                        "a part is not one cell"))
            return;
        mark_stale(leaf);
        for (const Member& member : cell.members) {
            if (!in.require(structure.alive(member.lump) && !structure.reshaped(member.lump),
                            "a lump is not in one cell"))
                return;
            structure.update(member.lump, lump_of(*member.body, cell.part));
            ++lumps;
        }
    }
    in.require(lumps == structure.lump_count() && stale_.size() == leaf_of_part_.size(),
               "a part or a lump is nowhere");
}

void CsgMatter::load_joints(ByteReader& in) {
    for (BondId id = 0; id < structure.bond_end() && in.ok(); ++id) {
        const Bond& bond = structure.bond(id);
        if (bond.first == no_lump)
            continue;
        Joint joint;
        in(joint.area, joint.center, joint.spread);
        const std::optional<int> axis = axis_between(tree_[leaf_of(bond.first)], tree_[leaf_of(bond.second)]);
        const auto [xx, yy, zz, xy, xz, yz] = joint.spread;
        if (!in.require(axis && joint.area >= 0 && std::isfinite(joint.area + xx + yy + zz + xy + xz + yz),
                        "a bond is not on a wall"))
            return;
        joint.normal = on_axis(axis.value_or(0), 1.0f);
        structure.update(id, joint);
    }
}

void save_matter(ByteWriter& out, const Matter& matter) {
    static_cast<const CsgMatter&>(matter).save(out);
}

std::shared_ptr<Matter> load_matter(ByteReader& in) {
    return CsgMatter::load(in);
}

} // namespace scree::csg
