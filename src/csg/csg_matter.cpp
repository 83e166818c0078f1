// Editing a CSG solid, and keeping its structure up to date.
#include "csg/csg_matter.h"

#include "core/fail.h"
#include "csg/cutter.h"

namespace scree::csg {
namespace {

/// A solid with fewer parts, such as a piece of debris, does not hold on to its working memory.
constexpr std::size_t parts_to_keep_tools = 16;
constexpr std::size_t most_faces_to_keep_tools = 4096;

constexpr int crumbs_per_cell = 4;

/// Visits the shares of the members that the other filling lacks.
template <class Visit>
void for_each_share_only_in(const Filling& filling, const Filling& other, const Visit& visit) {
    for (const Member& member : filling.members)
        if (std::ranges::count(other.members, member.body, &Member::body) == 0)
            std::ranges::for_each(member.body->shares, visit);
}

/// At the corners of a tetrahedron that spreads as far as the lost matter did.
void add_crumbs(const Moments& lost, MaterialId material, const Box& bounds, std::vector<Crumb>& out) {
    const Symmetric spread = lost.spread();
    const auto width = [](double square) { return std::sqrt(std::max(square, 0.0)); };
    const DVec3 half{width(spread.xx), width(spread.yy), width(spread.zz)};
    if (!contains(bounds, lost.centroid()) || !(length(half) > 0))
        return;
    const auto size = static_cast<float>(std::min(length(half), std::sqrt(lost.size / length(half))) / 3);
    for (int i = 0; i < crumbs_per_cell; ++i) {
        const double x = (i & 1) != 0 ? 1 : -1;
        const double y = (i & 2) != 0 ? 1 : -1;
        out.push_back({.position = lost.centroid() + DVec3{x * half.x, y * half.y, x * y * half.z},
                       .size = size,
                       .material = material});
    }
}

} // namespace

CsgMatter::Tools& CsgMatter::tools() {
    if (!toolbox_.tools) {
        toolbox_.tools = std::make_unique<Tools>();
        toolbox_.tools->drafter.grid = grid_;
    }
    return *toolbox_.tools;
}

void CsgMatter::put_tools_away() {
    Drafter& drafter = tools().drafter;
    drafter.drafts.clear();
    drafter.kernel.forget_failure();
    if (leaf_of_part_.size() < parts_to_keep_tools ||
        drafter.kernel.result.faces.capacity() > most_faces_to_keep_tools)
        toolbox_.tools.reset();
}

Result<> CsgMatter::draft(const Edit& edit, Materials materials, Bounds& reached) {
    Drafter& drafter = tools().drafter;
    Result<Brep> cutter = cutter_of(edit, grid_, extent_, drafter.kernel);
    SCREE_TRY(cutter);
    if (cutter->faces.empty())
        return drafter.kernel.status();
    reached = cutter->bounds;
    std::vector<Index>& leaves = tools().leaves;
    leaves.clear();
    // As far as the inlays of a cell reach past it.
    tree_.append_leaves(reached.grown(3), leaves);

    if (edit.operation == Operation::add) {
        drafter.add(tree_, leaves, *cutter, edit.material, part_size_for(*cutter, part_size_));
        return drafter.kernel.status();
    }
    if (edit.max_toughness != irresistible)
        drafter.spare_tough(tree_, leaves, materials, edit.max_toughness, *cutter);
    if (cutter->faces.empty())
        return drafter.kernel.status();
    if (edit.operation == Operation::paint) {
        drafter.paint(tree_, leaves, *cutter, edit.material);
    } else {
        cutter->invert();
        drafter.remove(tree_, leaves, *cutter, false);
    }
    return drafter.kernel.status();
}

void CsgMatter::report(const Edit& edit, Damage& damage) {
    const std::vector<Draft>& drafts = tools().drafter.drafts;
    const std::size_t every = drafts.size() * crumbs_per_cell / (max_crumbs / 2) + 1;
    Damage gross;
    for (std::size_t i = 0; i < drafts.size(); ++i) {
        const Cell& cell = tree_[drafts[i].leaf];
        Moments lost;
        for_each_share_only_in(cell, drafts[i], [&](const Share& share) {
            record(gross, share.material, share.volume.size);
            lost += share.volume;
        });
        for_each_share_only_in(drafts[i], cell, [&](const Share& share) {
            record(gross, share.material, 0, share.volume.size);
            lost += share.volume * -1;
        });
        if (edit.operation == Operation::remove && lost.size > 0 && i % every == 0 &&
            damage.crumbs.size() + crumbs_per_cell <= max_crumbs)
            add_crumbs(lost, cell.members[0].body->main_material(), grid_.metres(cell.bounds()),
                       damage.crumbs);
    }
    for (const MaterialVolume& volume : gross.volumes) {
        const double gain = volume.added - volume.removed;
        const bool may_gain = edit.operation != Operation::remove && volume.material == edit.material;
        const bool may_lose = edit.operation != Operation::add && !may_gain;
        if (std::abs(gain) > 1e-12 * volume.removed && (gain > 0 ? may_gain : may_lose))
            record(damage, volume.material, std::max(-gain, 0.0), std::max(gain, 0.0));
    }
}

Result<> CsgMatter::apply(const Edit& edit, const SolidContext& context, Damage& damage) {
    Bounds reached;
    const Result<> drafted = draft(edit, context.materials, reached);
    if (drafted) {
        report(edit, damage);
        commit(reached, true);
        if (edit.operation == Operation::add)
            extent_.include(reached);
    }
    put_tools_away();
    return drafted;
}

void CsgMatter::commit(const Bounds& reached, bool refine) {
    std::vector<Border>& borders = tools().borders;
    std::vector<Index>& leaves = tools().leaves;
    std::vector<Draft>& drafts = tools().drafter.drafts;
    for (Draft& draft : drafts)
        draft.local = replace_filling(draft.leaf, std::move(static_cast<Filling&>(draft))) && draft.local;
    leaves.clear();
    for (Draft& draft : drafts) {
        if (refine && divide_if_need_be(draft.leaf))
            draft.leaf = none;
        else if (!draft.local)
            leaves.push_back(draft.leaf);
    }
    borders.clear();
    for (const Draft& draft : drafts)
        if (draft.local && draft.leaf != none)
            tree_.append_borders(draft.leaf, borders);
    std::erase_if(borders, [&](const Border& border) {
        return !tree_[border.low].bounds().within(tree_[border.high].bounds()).overlaps(reached);
    });
    join_borders();
    drafts.clear();
}

Lump CsgMatter::lump_of(const Body& body, PartId part) const {
    return {body.volume, grid_.metres(body.brep.bounds.grown(-1)), body.main_material(), part};
}

void CsgMatter::mark_stale(Index leaf) {
    Cell& cell = tree_[leaf];
    if (cell.part == none) {
        cell.part = size_of(leaf_of_part_);
        leaf_of_part_.push_back(leaf);
    }
    if (!std::exchange(cell.stale, true))
        stale_.push_back(cell.part);
}

/// A lump that has one heir lives on in it. Returns whether no lump is new.
bool CsgMatter::replace_filling(Index leaf, Filling filling) {
    Cell& cell = tree_[leaf];
    if (!std::ranges::equal(cell.members, filling.members, {}, &Member::body, &Member::body))
        mark_stale(leaf);
    for (const Member& old : cell.members)
        if (std::ranges::count(filling.members, old.lump, &Member::lump) != 1)
            structure.remove(old.lump);
    bool same_lumps = true;
    for (Member& member : filling.members) {
        const auto old = std::ranges::find(cell.members, member.lump, &Member::lump);
        if (old == cell.members.end() || !structure.alive(member.lump)) {
            member.lump = structure.add(lump_of(*member.body, cell.part), member.lump);
            same_lumps = false;
        } else if (old->body != member.body) {
            structure.update(member.lump, lump_of(*member.body, cell.part));
        }
    }
    static_cast<Filling&>(cell) = std::move(filling);
    return same_lumps;
}

/// Those in the tools, and all of those of the tools' leaves.
void CsgMatter::join_borders() {
    std::vector<Border>& borders = tools().borders;
    for (const Index leaf : tools().leaves)
        tree_.append_borders(leaf, borders);
    std::ranges::sort(borders);
    borders.erase(std::ranges::unique(borders).begin(), borders.end());
    for (const Border& border : borders)
        join(border);
}

void CsgMatter::join(const Border& border) {
    Cell& low = tree_[border.low];
    Cell& high = tree_[border.high];
    if (low.members.empty() || high.members.empty())
        return;
    Seamer& seamer = tools().seamer;
    const std::span<const Contact> contacts = seamer.join(low, high, border.axis, grid_);
    if (seamer.changed(0))
        mark_stale(border.low);
    if (seamer.changed(1))
        mark_stale(border.high);

    for (Index i = 0; i < low.members.size(); ++i) {
        for (Index j = 0; j < high.members.size(); ++j) {
            const Link* link = structure.link(low.members[i].lump, high.members[j].lump);
            const auto contact =
                std::ranges::find_if(contacts, [&](const Contact& c) { return c.low == i && c.high == j; });
            if (contact == contacts.end()) {
                if (link != nullptr)
                    structure.unbond(link->bond);
                continue;
            }
            const Joint joint = Joint::of(contact->area, on_axis(border.axis, 1.0f));
            if (link != nullptr)
                structure.update(link->bond, joint);
            else
                structure.bond(low.members[i].lump, high.members[j].lump, joint);
        }
    }
}

} // namespace scree::csg
