#include "csg/drafter.h"

#include "csg/soup.h"

namespace scree::csg {
namespace {

/// Volumes that differ by less than this share are the same but for rounding.
constexpr double noise = 1e-10;

Brep surroundings_of(const Cell& cell) {
    return box_brep(cell.bounds().grown(2));
}

/// A cell that has come to be all of one material needs no inlays.
void drop_needless_inlays(Filling& filling) {
    if (filling.inlays.empty())
        return;
    const MaterialId material =
        filling.members.empty() ? filling.material : filling.members[0].body->main_material();
    for (const Member& member : filling.members)
        if (member.body->shares.size() > 1 || member.body->shares[0].material != material)
            return;
    filling.material = material;
    filling.inlays.clear();
}

bool may_reach(const Brep& cutter, const Bounds& bounds) {
    if (!bounds.overlaps(cutter.bounds))
        return false;
    const auto passes_through = [&](const Face& face) {
        return face.bounds.overlaps(bounds) && bounds.straddles(cutter.planes[face.plane]);
    };
    if (std::ranges::any_of(cutter.faces, passes_through))
        return true;
    const Winding winding = winding_of(cutter, cutter.faces, bounds.center());
    return !winding.sure || winding.number != 0;
}

} // namespace

Draft& Drafter::start_draft(const Cell& cell, Index leaf) {
    return drafts.emplace_back(Draft{{{}, cell.inlays, cell.material, cell.longest}, leaf});
}

/// With no face of the cutter's, the result is some of the shells that there were.
bool Drafter::changes(Kernel::Effect effect, double volume) const {
    return effect.used_second || kernel.result.faces.empty() ||
           std::abs(volume_of(kernel.result, kernel.result.faces, grid).size - volume) > noise * volume;
}

void Drafter::show_inlays(const Filling& filling, Body& body) {
    for (const Inlay& inlay : filling.inlays) {
        if (inlay.region->bounds.overlaps(body.brep.bounds) &&
            kernel.paint(body.brep, *inlay.region, inlay.material).used_second) {
            body.brep = kernel.take();
            body.find_rims();
        }
    }
}

void Drafter::find_shares(const Filling& filling, Body& body) {
    body.shares.clear();
    Moments rest = body.volume;
    for (const Inlay& inlay : filling.inlays) {
        if (!inlay.region->bounds.overlaps(body.brep.bounds))
            continue;
        kernel.intersect(body.brep, *inlay.region);
        const Moments volume = volume_of(kernel.result, kernel.result.faces, grid);
        if (volume.size > noise * body.volume.size) {
            body.shares.push_back({inlay.material, volume});
            rest += volume * -1;
        }
    }
    if (rest.size > noise * body.volume.size)
        body.shares.push_back({filling.material, rest});
}

void Drafter::fill(Filling& filling, const Brep& brep, LumpId from) {
    for (BodyPtr& body : maker_.separate(brep, grid)) {
        find_shares(filling, *body);
        filling.members.push_back({std::move(body), from});
    }
}

void Drafter::trim_inlays(Cell& cell) {
    for (Inlay& inlay : cell.inlays)
        inlay.region =
            std::make_shared<const Brep>(kernel.intersection(*inlay.region, surroundings_of(cell)));
    std::erase_if(cell.inlays, [](const Inlay& inlay) { return inlay.region->faces.empty(); });
}

void Drafter::inlay(Filling& filling, const Cell& cell, const Brep& region, MaterialId material) {
    Brep near = kernel.intersection(region, surroundings_of(cell));
    if (near.faces.empty())
        return;
    // Any of these may come to be drawn, which a wall's triangles are not fit for.
    for (Face& face : near.faces)
        if (std::exchange(face.skin, {}).kind == Skin::Kind::wall)
            face.triangle_count = 0;
    kernel.finisher.finish(near);
    for (Inlay& inlay : filling.inlays) {
        if (inlay.material == material)
            kernel.unite(*inlay.region, near);
        inlay.region = std::make_shared<const Brep>(
            inlay.material == material ? kernel.take() : kernel.difference(*inlay.region, near));
    }
    if (material != filling.material && std::ranges::count(filling.inlays, material, &Inlay::material) == 0)
        filling.inlays.push_back({material, std::make_shared<const Brep>(std::move(near))});
    std::erase_if(filling.inlays, [](const Inlay& inlay) { return inlay.region->faces.empty(); });
}

void Drafter::remove(const CellTree& tree, std::span<const Index> leaves, const Brep& cutter,
                     bool keep_whole) {
    for (const Index leaf : leaves) {
        const Cell& cell = tree[leaf];
        Draft& draft = start_draft(cell, leaf);
        bool changed = false;
        for (const Member& member : cell.members) {
            const Body& old = *member.body;
            const bool near = may_reach(cutter, old.brep.bounds);
            const Skin skin{.material = cell.material, .broken = true};
            const Kernel::Effect effect = near ? kernel.intersect(old.brep, cutter, skin) : Kernel::Effect{};
            if (!near || !changes(effect, old.volume.size)) {
                draft.members.push_back(member);
                continue;
            }
            changed = true;
            draft.local = draft.local && !effect.rebuilt && cell.inlays.empty();
            for (BodyPtr& body :
                 keep_whole ? maker_.whole(kernel.result, grid) : maker_.separate(kernel.result, grid)) {
                show_inlays(draft, *body);
                find_shares(draft, *body);
                draft.members.push_back({std::move(body), member.lump});
            }
        }
        drop_needless_inlays(draft);
        if (!changed)
            drafts.pop_back();
    }
}

Brep Drafter::within_walls(Brep brep, const Cell& cell) {
    for (const int axis : {0, 1, 2}) {
        brep = std::move(splitter.split(std::move(brep), {axis, along(cell.walls.min, axis)})[1]);
        brep = std::move(splitter.split(std::move(brep), {axis, along(cell.walls.max, axis)})[0]);
    }
    kernel.finisher.finish(brep);
    return brep;
}

/// What of the cutter is not matter yet. The bodies' walls cancel, so that it has no face on one.
Brep Drafter::air_in(const CellTree& tree, std::span<const Index> leaves, const Brep& cutter) {
    Brep matter;
    for (const Index leaf : leaves) {
        for (const Member& member : tree[leaf].members) {
            if (member.body->brep.bounds.overlaps(cutter.bounds)) {
                kernel.unite(matter, member.body->brep);
                matter = kernel.take();
            }
        }
    }
    return kernel.difference(cutter, std::move(matter));
}

void Drafter::add(const CellTree& tree, std::span<const Index> leaves, const Brep& cutter,
                  MaterialId material, double longest) {
    std::optional<Brep> air;
    for (const Index leaf : leaves) {
        const Cell& cell = tree[leaf];
        const Brep added = within_walls(cutter, cell);
        if (added.faces.empty())
            continue;
        Draft& draft = start_draft(cell, leaf);
        draft.local = false;
        draft.longest = std::max(cell.longest, longest);
        Brep old;
        double volume = 0;
        for (const Member& member : cell.members) {
            if (!member.body->brep.bounds.overlaps(added.bounds)) {
                draft.members.push_back(member);
                continue;
            }
            old.append(member.body->brep);
            volume += member.body->volume.size;
        }
        if (!changes(kernel.unite(old, added), volume)) {
            drafts.pop_back();
            continue;
        }
        const Brep united = kernel.take();
        if (cell.members.empty()) {
            draft.material = material;
            draft.inlays.clear();
        } else if (material != cell.material || !cell.inlays.empty()) {
            if (!air)
                air = air_in(tree, leaves, cutter);
            inlay(draft, cell, *air, material);
        }
        const std::size_t kept = draft.members.size();
        fill(draft, united, no_lump);
        for (Member& member : std::span(draft.members).subspan(kept))
            for (const Member& former : cell.members)
                if (former.body->brep.bounds.overlaps(added.bounds) &&
                    member.body->brep.bounds.holds(former.body->brep.bounds))
                    member.lump = former.lump;
        drop_needless_inlays(draft);
    }
}

void Drafter::paint(const CellTree& tree, std::span<const Index> leaves, const Brep& cutter,
                    MaterialId material) {
    for (const Index leaf : leaves) {
        const Cell& cell = tree[leaf];
        if (cell.members.empty())
            continue;
        Draft& draft = start_draft(cell, leaf);
        draft.local = false;
        draft.members = cell.members;
        inlay(draft, cell, cutter, material);
        for (Member& member : draft.members) {
            if (!member.body->brep.bounds.overlaps(cutter.bounds))
                continue;
            Body body = *member.body;
            const bool shows = kernel.paint(body.brep, cutter, material).used_second;
            if (shows) {
                body.brep = kernel.take();
                body.find_rims();
            }
            find_shares(draft, body);
            const auto same = [&](const Share& a, const Share& b) {
                return a.material == b.material &&
                       std::abs(a.volume.size - b.volume.size) <= noise * body.volume.size;
            };
            if (shows || !std::ranges::equal(body.shares, member.body->shares, same))
                member.body = std::make_shared<Body>(std::move(body));
        }
        drop_needless_inlays(draft);
    }
}

// One cutter serves every cell, so that the cells still agree on their walls.
void Drafter::spare_tough(const CellTree& tree, std::span<const Index> leaves, Materials materials,
                          float max_toughness, Brep& cutter) {
    const auto tough = [&](MaterialId material) { return materials[material].toughness > max_toughness; };
    const auto any_weak = [&](Index leaf) {
        return std::ranges::any_of(tree[leaf].members, [&](const Member& member) {
            return !std::ranges::all_of(member.body->shares, tough, &Share::material);
        });
    };
    if (std::ranges::none_of(leaves, any_weak))
        cutter = {};
    for (const Index leaf : leaves) {
        const Cell& cell = tree[leaf];
        if (cell.members.empty() || cutter.faces.empty())
            continue;
        if (!tough(cell.material)) {
            for (const Inlay& inlay : cell.inlays)
                if (tough(inlay.material))
                    cutter = kernel.difference(cutter, *inlay.region);
            continue;
        }
        Brep spared = box_brep(cell.bounds());
        for (const Inlay& inlay : cell.inlays)
            if (!tough(inlay.material))
                spared = kernel.difference(spared, *inlay.region);
        cutter = kernel.difference(cutter, std::move(spared));
    }
}

} // namespace scree::csg
