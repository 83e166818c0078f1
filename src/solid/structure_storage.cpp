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
    for (std::uint32_t id = 0; id < slots; ++id) {
        if (!is_free(id))
            continue;
        if (next == ids.end() || *next != id)
            return false;
        ++next;
    }
    return next == ids.end();
}

void transfer_lump(auto& io, Is<Lump> auto& lump) {
    io(lump.volume, lump.bounds, lump.material, lump.part);
    const DVec3 side = lump.bounds.max - lump.bounds.min;
    io.require(lump.volume.size > 0 && is_finite(side) && std::min({side.x, side.y, side.z}) >= 0,
               "a lump has an impossible size");
}

// A link is one number: the step from the bond before it, and these two bits.
constexpr std::uint64_t first_end = 1, cracked_end = 2;

} // namespace

void Structure::save_graph(ByteWriter& out) const {
    out(bonds_.size(), slots_.size());
    std::int64_t last = 0;
    for (LumpId id = 0; id < slots_.size(); ++id) {
        out(alive(id) ? links(id).size() + 1 : 0);
        for (const Link& link : links(id)) {
            const Bond& bond = bonds_[link.bond];
            const std::uint64_t end = bond.first == id ? first_end | (bond.cracked ? cracked_end : 0) : 0;
            out(zigzag(link.bond - last) << 2 | end);
            last = link.bond;
        }
    }
    out(free_lumps_, free_bonds_);
}

void Structure::load_graph(ByteReader& in) {
    *this = {};
    bonds_.resize(in.count(sizeof(Bond) + 2 * sizeof(Link)));
    slots_.resize(in.count(sizeof(Slot)));
    std::int64_t last = 0;
    for (LumpId id = 0; id < slots_.size(); ++id) {
        Slot& slot = slots_[id];
        const std::size_t ends = in.count(sizeof(Link));
        slot.origin = id;
        slot.alive = ends != 0;
        slot.links.resize(slot.alive ? ends - 1 : 0);
        lump_count_ += slot.alive ? 1 : 0;
        for (Link& link : slot.links) {
            const std::uint64_t code = in.varint();
            last += unzigzag(code >> 2);
            if (!in.require(last >= 0 && last < std::ssize(bonds_), "a lump has a bond that is not there"))
                break;
            link.bond = static_cast<BondId>(last);
            Bond& bond = bonds_[link.bond];
            bond.cracked |= (code & cracked_end) != 0;
            in.require(std::exchange((code & first_end) != 0 ? bond.first : bond.second, id) == no_lump,
                       "a bond has more than two ends");
        }
    }

    std::vector<LumpId> last_linked(slots_.size(), no_lump);
    for (LumpId id = 0; id < slots_.size() && in.ok(); ++id) {
        for (Link& link : slots_[id].links) {
            link.other = bonds_[link.bond].first ^ bonds_[link.bond].second ^ id;
            in.require(link.other != no_lump && link.other != id &&
                           std::exchange(last_linked[link.other], id) != id,
                       "a bond does not join two lumps of its own");
        }
    }
    in(free_lumps_, free_bonds_);
    in.require(lists_free_slots(free_lumps_, slots_.size(), [&](LumpId id) { return !alive(id); }) &&
                   lists_free_slots(free_bonds_, bonds_.size(),
                                    [&](BondId id) { return bonds_[id].first == no_lump; }),
               "a solid's free slots are not those that it lists");
    if (!in.ok())
        *this = {};
}

void Structure::save(ByteWriter& out) const {
    save_graph(out);
    for (const Slot& slot : slots_)
        if (slot.alive)
            transfer_lump(out, slot.lump);
    for (const Bond& bond : bonds_)
        if (bond.first != no_lump)
            out(bond.joint);
}

void Structure::load(ByteReader& in) {
    load_graph(in);
    for (Slot& slot : slots_)
        if (slot.alive)
            transfer_lump(in, slot.lump);
    for (Bond& bond : bonds_)
        if (bond.first != no_lump)
            in(bond.joint);
    if (!in.ok())
        *this = {};
}

} // namespace scree
