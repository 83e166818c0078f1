// What hangs on what: a solid's lumps and the bonds between them. Each kind of solid keeps this graph up to
// date as it changes, and connectivity and stress read nothing else.
#pragma once

#include "solid/measures.h"

#include <span>
#include <vector>

namespace scree {

class ByteReader;
class ByteWriter;

/// A bit of matter that hangs together whatever the load.
struct Lump {
    Moments volume{}; ///< Its size is above 0.
    Box bounds{};
    MaterialId material = 0; ///< Gives its density and strength. Of a mixed lump, the one it has most of.
    PartId part = 0;         ///< Whose mesh shows it.
};

using BondId = std::uint32_t;

struct Bond {
    LumpId first = no_lump, second = no_lump; ///< `no_lump` in a slot that is free.
    Joint joint{};
    bool cracked = false; ///< The two still touch, but hold nothing.
};

/// One end of a bond.
struct Link {
    LumpId other;
    BondId bond;
};

class Structure {
public:
    /// The ids of removed lumps are given out again, but not before `end_edit`. A lump that takes the place
    /// of some or all of another names it as `from`, before or after that is removed, and so keeps its
    /// cracks.
    LumpId add(const Lump& lump, LumpId from = no_lump);
    /// Its bonds stay.
    void update(LumpId id, const Lump& lump);
    /// With its bonds.
    void remove(LumpId id);

    /// The two must not be bonded yet, and the joint must have an area.
    BondId bond(LumpId first, LumpId second, const Joint& joint);
    /// The area that they share has changed.
    void update(BondId id, const Joint& joint);
    /// They no longer touch.
    void unbond(BondId id);
    void unbond_all(LumpId id);
    void crack(BondId id);

    /// Ends one edit. A kind of solid calls it only at the end of building one.
    void end_edit();

    bool alive(LumpId id) const { return id < slots_.size() && slots_[id].alive; }
    const Lump& lump(LumpId id) const { return slots_[id].lump; }
    /// Cracked bonds too. A change to the structure invalidates it.
    std::span<const Link> links(LumpId id) const { return slots_[id].links; }
    const Bond& bond(BondId id) const { return bonds_[id]; }
    /// Null if the two do not touch.
    const Link* link(LumpId from, LumpId to) const;
    bool has_cracks(LumpId id) const;

    std::size_t lump_count() const { return lump_count_; }
    /// One past the largest ids that there have been.
    LumpId lump_end() const { return static_cast<LumpId>(slots_.size()); }
    BondId bond_end() const { return static_cast<BondId>(bonds_.size()); }
    std::size_t bytes() const;

    /// Since `forget_changes`, each once: lumps that were added, updated or removed, or whose bonds were.
    std::span<const LumpId> changed() const { return changed_; }
    /// Whether a changed lump was added, updated or removed itself.
    bool reshaped(LumpId id) const { return slots_[id].reshaped; }
    void forget_changes();

    /// Between changes. What is loaded gives out the same ids, and lists links in the same order.
    void save(ByteWriter& out) const;
    void load(ByteReader& in);
    /// The same without the lumps' and the joints' measures, for a kind that works them out and `update`s
    /// them.
    void save_graph(ByteWriter& out) const;
    void load_graph(ByteReader& in);

private:
    struct Slot {
        Lump lump;
        std::vector<Link> links;
        LumpId origin = no_lump; // What it was part of when the edit began.
        bool alive = false, changed = false, reshaped = false;
    };

    void note(LumpId id);
    void unlink(LumpId id, BondId bond);
    void release(BondId id);

    std::vector<Slot> slots_;
    std::vector<Bond> bonds_;
    std::vector<LumpId> free_lumps_, removed_, born_, changed_;
    std::vector<BondId> free_bonds_;
    std::vector<std::uint64_t> lost_cracks_; // Pairs of origins, sorted.
    std::size_t lump_count_ = 0;
};

} // namespace scree
