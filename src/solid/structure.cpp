#include "solid/structure.h"

#include <cassert>

namespace scree {
namespace {

std::uint64_t pair_key(LumpId a, LumpId b) {
    return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
}

/// The index of a slot that is free, which is made if there is none.
template <class Slot>
std::uint32_t take_slot(std::vector<Slot>& slots, std::vector<std::uint32_t>& free) {
    if (free.empty()) {
        slots.emplace_back();
        return static_cast<std::uint32_t>(slots.size() - 1);
    }
    const std::uint32_t id = free.back();
    free.pop_back();
    return id;
}

} // namespace

void Structure::note(LumpId id) {
    if (!slots_[id].changed)
        changed_.push_back(id);
    slots_[id].changed = true;
}

LumpId Structure::add(const Lump& lump, LumpId from) {
    const LumpId id = take_slot(slots_, free_lumps_);
    slots_[id].alive = true;
    slots_[id].origin = from == no_lump ? id : slots_[from].origin;
    slots_[id].links.reserve(6);
    born_.push_back(id);
    ++lump_count_;
    update(id, lump);
    return id;
}

void Structure::update(LumpId id, const Lump& lump) {
    assert(alive(id) && lump.volume.size > 0);
    slots_[id].lump = lump;
    slots_[id].reshaped = true;
    note(id);
}

void Structure::remove(LumpId id) {
    assert(alive(id));
    unbond_all(id);
    slots_[id].alive = false;
    slots_[id].reshaped = true;
    removed_.push_back(id);
    --lump_count_;
}

BondId Structure::bond(LumpId first, LumpId second, const Joint& joint) {
    assert(alive(first) && alive(second) && first != second && link(first, second) == nullptr);
    const BondId id = take_slot(bonds_, free_bonds_);
    const bool cracked =
        std::ranges::binary_search(lost_cracks_, pair_key(slots_[first].origin, slots_[second].origin));
    bonds_[id] = {first, second, joint, cracked};
    slots_[first].links.push_back({second, id});
    slots_[second].links.push_back({first, id});
    note(first);
    note(second);
    return id;
}

void Structure::update(BondId id, const Joint& joint) {
    bonds_[id].joint = joint;
}

void Structure::unlink(LumpId id, BondId bond) {
    std::vector<Link>& links = slots_[id].links;
    *std::ranges::find(links, bond, &Link::bond) = links.back();
    links.pop_back();
    note(id);
}

void Structure::release(BondId id) {
    Bond& bond = bonds_[id];
    const LumpId first = slots_[bond.first].origin;
    const LumpId second = slots_[bond.second].origin;
    if (bond.cracked && first != second) {
        const auto place = std::ranges::lower_bound(lost_cracks_, pair_key(first, second));
        if (place == lost_cracks_.end() || *place != pair_key(first, second))
            lost_cracks_.insert(place, pair_key(first, second));
    }
    bond.first = bond.second = no_lump;
    free_bonds_.push_back(id);
}

void Structure::unbond(BondId id) {
    unlink(bonds_[id].first, id);
    unlink(bonds_[id].second, id);
    release(id);
}

void Structure::unbond_all(LumpId id) {
    for (const Link& link : slots_[id].links) {
        unlink(link.other, link.bond);
        release(link.bond);
    }
    slots_[id].links.clear();
    note(id);
}

void Structure::crack(BondId id) {
    bonds_[id].cracked = true;
    note(bonds_[id].first);
    note(bonds_[id].second);
}

void Structure::end_edit() {
    for (const LumpId id : born_)
        slots_[id].origin = id;
    born_.clear();
    free_lumps_.insert(free_lumps_.end(), removed_.begin(), removed_.end());
    removed_.clear();
    lost_cracks_.clear();
}

const Link* Structure::link(LumpId from, LumpId to) const {
    const auto found = std::ranges::find(slots_[from].links, to, &Link::other);
    return found == slots_[from].links.end() ? nullptr : &*found;
}

bool Structure::has_cracks(LumpId id) const {
    return std::ranges::any_of(links(id), [&](const Link& link) { return bonds_[link.bond].cracked; });
}

std::size_t Structure::bytes() const {
    return slots_.capacity() * sizeof(Slot) + bonds_.capacity() * (sizeof(Bond) + 2 * sizeof(Link));
}

void Structure::forget_changes() {
    for (const LumpId id : changed_)
        slots_[id].changed = slots_[id].reshaped = false;
    changed_.clear();
}

} // namespace scree
