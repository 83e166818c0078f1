// A structure as bytes. Ids, and the order of links and of free slots, all decide what later edits do, so all
// are kept.
#include "solid/stored_measures.h"
#include "solid/structure.h"

namespace scree {
namespace {

/// Whether `ids` names every slot that is free, once, and no other.
template <class IsFree>
bool lists_free_slots(std::vector<std::uint32_t> ids, std::size_t slots, const IsFree& is_free) {
    std::ranges::sort(ids);
    auto next = ids.begin();
    for (std::uint32_t id = 0; id < slots; ++id)
        if (is_free(id) && (next == ids.end() || *next++ != id))
            return false;
    return next == ids.end();
}

void transfer_lump(auto& io, Is<Lump> auto& lump) {
    io(lump.volume, lump.bounds, lump.material, lump.part);
    io.require(lump.volume.size > 0 && is_finite(lump.bounds.max - lump.bounds.min),
               "a lump has an impossible size");
}

} // namespace

void Structure::save(ByteWriter& out) const {
    out(bonds_.size());
    for (const Bond& bond : bonds_) {
        out(bond.first + 1); // A free slot is then one byte.
        if (bond.first != no_lump)
            out(bond.second, bond.joint, bond.cracked);
    }
    out(slots_.size());
    for (const Slot& slot : slots_) {
        out(slot.alive);
        if (!slot.alive)
            continue;
        transfer_lump(out, slot.lump);
        out(slot.links.size());
        for (const Link& link : slot.links)
            out(link.bond);
    }
    out(free_lumps_, free_bonds_);
}

void Structure::load(ByteReader& in) {
    *this = {};
    bonds_.resize(in.count(sizeof(Bond)));
    for (Bond& bond : bonds_) {
        bond.first = in.read<LumpId>() - 1;
        if (bond.first != no_lump)
            in(bond.second, bond.joint, bond.cracked);
    }

    std::vector<std::uint8_t> ends_seen(bonds_.size());
    slots_.resize(in.count(sizeof(Slot)));
    std::vector<LumpId> last_linked(slots_.size(), no_lump);
    for (LumpId id = 0; id < slots_.size(); ++id) {
        Slot& slot = slots_[id];
        slot.origin = id;
        if (in(slot.alive); !slot.alive)
            continue;
        ++lump_count_;
        transfer_lump(in, slot.lump);
        slot.links.resize(in.count(sizeof(Link)));
        for (Link& link : slot.links) {
            in(link.bond);
            const Bond bond = link.bond < bonds_.size() ? bonds_[link.bond] : Bond{};
            link.other = bond.first == id ? bond.second : bond.first;
            if (!in.require((bond.first == id) != (bond.second == id) && link.other < slots_.size() &&
                                std::exchange(last_linked[link.other], id) != id,
                            "a lump has a bond that is not its own"))
                break;
            ++ends_seen[link.bond];
        }
    }

    in(free_lumps_, free_bonds_);
    for (BondId id = 0; id < bonds_.size(); ++id)
        in.require(bonds_[id].first == no_lump || ends_seen[id] == 2, "a bond does not join two lumps");
    in.require(lists_free_slots(free_lumps_, slots_.size(), [&](LumpId id) { return !alive(id); }) &&
                   lists_free_slots(free_bonds_, bonds_.size(),
                                    [&](BondId id) { return bonds_[id].first == no_lump; }),
               "a solid's free slots are not those that it lists");
    if (!in.ok())
        *this = {};
}

} // namespace scree
