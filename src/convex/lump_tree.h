// Finds lumps by place, and shares them out among parts.
//
// It is a k-d tree of the lumps' centres, with a part at each leaf. A node is halved in the middle of its
// region, so the depth does not depend on the order in which lumps arrive.
#pragma once

#include "core/function_ref.h"

#include <scree/edit.h>
#include <scree/mesh.h>

#include <array>
#include <optional>
#include <span>

namespace scree {
class ByteReader;
class ByteWriter;
} // namespace scree

namespace scree::convex {

class LumpTree {
public:
    /// Where a lump is in its part's mesh.
    struct Drawing {
        std::uint32_t first_vertex = 0, vertices = 0, first_facet = 0, facets = 0;
    };
    struct Entry {
        Box bounds;
        LumpId lump = no_lump;
        std::optional<Drawing> drawing{}; ///< Unset once the lump looks different, or is in another part.
    };

    /// Lumps may lie outside the region, at some cost in depth.
    explicit LumpTree(const Box& region);

    /// The part that a lump with these bounds belongs in.
    PartId part_for(const Box& bounds) { return part_below(0, bounds); }
    void insert(PartId part, const Entry& entry);
    void remove(PartId part, LumpId lump);
    /// The lump looks different.
    void redraw(PartId part, LumpId lump);

    /// Halves the parts that have grown too full, and tells of each lump that moves.
    void balance(FunctionRef<void(LumpId, PartId)> moved);
    /// Tells of each stale part, once its bounds have shrunk to fit. They are then no longer stale.
    void refresh(FunctionRef<void(PartId)> visit);

    /// Visits the lumps whose bounds meet the box.
    void find(const Box& box, FunctionRef<void(LumpId)> visit) const;
    std::span<const Entry> entries(PartId part) const { return leaves_[part].entries; }
    std::span<Entry> entries(PartId part) { return leaves_[part].entries; }
    std::size_t bytes() const;

    /// With no part stale.
    void save(ByteWriter& out) const;
    /// Into a new tree, which must hold each of `lumps` that names one. They are by id, and within `range` of
    /// the origin. Returns the number of parts.
    PartId load(ByteReader& in, std::vector<Entry> lumps, double range);

private:
    static constexpr std::uint32_t unset = 0xffffffff;

    struct Node {
        Box bounds; // Of all the lumps below it.
        Box region;
        std::uint32_t parent = unset;
        std::uint32_t children = unset; // The first of two.
        PartId part = unset;            // A leaf has one once it has had a lump.
        int axis = 0;
        double middle = 0;
    };
    struct Leaf {
        std::vector<Entry> entries;
        std::uint32_t node = 0;
        bool stale = false, crowded = false; // Whether it is in those lists.
    };

    static std::array<Box, 2> halves_of(const Box& region, int axis);
    /// Halves a leaf across the longest side of the region, and returns the low child.
    std::uint32_t add_children(std::uint32_t at, Box region);
    PartId part_below(std::uint32_t node, const Box& bounds);
    void touch(PartId part);
    void halve(PartId part, FunctionRef<void(LumpId, PartId)> moved);
    void fit(Node& node) const;
    void refit(PartId part);

    std::vector<Node> nodes_;
    std::vector<Leaf> leaves_;
    std::vector<PartId> stale_, crowded_;
};

} // namespace scree::convex
