// Moving lumps out of a CSG solid.
#include "csg/csg_matter.h"
#include "csg/soup.h"

namespace scree::csg {
namespace {

Bounds bounds_on(const Body& body, Index side) {
    Bounds bounds;
    for (const Face& face : body.brep.faces)
        if (face.skin.kind == Skin::Kind::wall && face.skin.source == side)
            bounds.include(face.bounds);
    return bounds;
}

} // namespace

const Member& CsgMatter::member_of(LumpId lump) const {
    return *std::ranges::find(tree_[leaf_of(lump)].members, lump, &Member::lump);
}

/// A face of wall cannot be shown, since the cell beyond must match it. So a few steps are cut away round it.
void CsgMatter::cut_bonds_to_the_rest(std::span<const LumpId> sorted) {
    std::vector<Bounds> slabs;
    for (const LumpId lump : sorted) {
        for (const Link& link : structure.links(lump)) {
            if (std::ranges::binary_search(sorted, link.other))
                continue;
            const Bond& bond = structure.bond(link.bond);
            const int axis = longest_axis(to_double(bond.joint.normal));
            const Bounds wall =
                tree_[leaf_of(bond.first)].bounds().within(tree_[leaf_of(bond.second)].bounds());
            const Bounds below = bounds_on(*member_of(bond.first).body, side_of_cell(axis, true));
            const Bounds above = bounds_on(*member_of(bond.second).body, side_of_cell(axis, false));
            const Bounds slab = wall.within(below).within(above);
            // It is empty only if the bond was forged.
            if (slab.min.x <= slab.max.x && slab.min.y <= slab.max.y && slab.min.z <= slab.max.z)
                slabs.push_back(slab.grown(1));
        }
    }
    if (slabs.empty())
        return;
    Drafter& drafter = tools().drafter;
    for (const Bounds& slab : slabs) {
        Brep cutter = box_brep(slab);
        cutter = drafter.kernel.resolved(std::move(cutter));
        cutter.invert();
        tools().leaves.clear();
        tree_.append_leaves(cutter.bounds, tools().leaves);
        drafter.remove(tree_, tools().leaves, cutter, true);
        if (!drafter.kernel.status())
            break;
        commit(cutter.bounds, false);
    }
    put_tools_away();
}

std::shared_ptr<Matter> CsgMatter::extract(std::span<const LumpId> lumps, const SolidContext& /*context*/) {
    std::vector<LumpId> leaving(lumps.begin(), lumps.end());
    // A lump that was thinner than such a cut is gone.
    const auto gone = [&](LumpId lump) { return !structure.alive(lump); };
    std::erase_if(leaving, gone);
    std::ranges::sort(leaving);
    cut_bonds_to_the_rest(leaving);
    std::erase_if(leaving, gone);

    auto piece = std::make_shared<CsgMatter>();
    piece->grid_ = grid_;
    piece->source_ = source_;
    piece->part_size_ = part_size_;
    piece->tree_[CellTree::root].longest = part_size_;
    // The piece numbers its lumps in this order.
    for (const LumpId lump : leaving) {
        const Cell& from = tree_[leaf_of(lump)];
        const Index leaf = piece->tree_.graft(tree_, leaf_of(lump));
        piece->mark_stale(leaf);
        Cell& to = piece->tree_[leaf];
        to.inlays = from.inlays;
        to.material = from.material;
        to.longest = from.longest;
        const BodyPtr& body = member_of(lump).body;
        to.members.push_back({body, piece->structure.add(lump_of(*body, to.part))});
        piece->extent_.include(body->brep.bounds);
    }
    const auto new_id = [&](LumpId lump) {
        return static_cast<LumpId>(std::ranges::lower_bound(leaving, lump) - leaving.begin());
    };
    for (const LumpId lump : leaving) {
        for (const Link& link : structure.links(lump)) {
            const Bond& bond = structure.bond(link.bond);
            if (bond.first != lump || !std::ranges::binary_search(leaving, link.other))
                continue;
            const BondId copy = piece->structure.bond(new_id(lump), new_id(link.other), bond.joint);
            if (bond.cracked)
                piece->structure.crack(copy);
        }
    }
    for (const LumpId lump : leaving) {
        mark_stale(leaf_of(lump));
        std::erase_if(tree_[leaf_of(lump)].members,
                      [&](const Member& member) { return member.lump == lump; });
        structure.remove(lump);
    }
    return piece;
}

} // namespace scree::csg
