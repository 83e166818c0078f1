// A k-d tree over the whole grid. Its leaves are cells, and it grows finer wherever one gets large or
// crowded.
#pragma once

#include "csg/body.h"
#include "csg/wall.h"

namespace scree {
class ByteReader;
class ByteWriter;
} // namespace scree

namespace scree::csg {

struct Member {
    BodyPtr body;
    LumpId lump = no_lump;
};

/// Where in a cell the matter is of another material. It reaches a little past the cell, and may cover air.
struct Inlay {
    MaterialId material = 0;
    std::shared_ptr<const Brep> region;
};

/// What a cell holds.
struct Filling {
    std::vector<Member> members;
    std::vector<Inlay> inlays; ///< They do not overlap.
    MaterialId material = 0;   ///< Of the rest.
    double longest = 0;        ///< It is divided if its matter is longer.
};

struct Cell : Filling {
    Bounds walls; ///< Their positions.
    PartId part = none;
    bool stale = false; ///< Its mesh is.

    /// Holds the cell.
    Bounds bounds() const { return {walls.min, walls.max + Key{1, 1, 1}}; }
    bool is_crossed_by(Wall wall) const {
        return wall.position > along(walls.min, wall.axis) && wall.position < along(walls.max, wall.axis);
    }
};

/// Where two cells meet.
struct Border {
    Index low = none, high = none;
    int axis = 0;

    friend auto operator<=>(const Border&, const Border&) = default;
};

class CellTree {
public:
    static constexpr Index root = 0;

    CellTree();

    Cell& operator[](Index leaf) { return cells_[nodes_[leaf].cell]; }
    const Cell& operator[](Index leaf) const { return cells_[nodes_[leaf].cell]; }

    /// Returns the low child, which takes the cell over. The high one is next, and has the same materials.
    Index divide(Index leaf, Wall wall);
    /// Divides this tree as far as it must to have a leaf of the other's, and returns that.
    Index graft(const CellTree& other, Index leaf);

    std::vector<Index> leaves() const;
    Index leaf_at(DVec3 point) const;
    void append_leaves(const Bounds& bounds, std::vector<Index>& out) const;
    void append_borders(Index leaf, std::vector<Border>& out) const;

    std::size_t bytes() const;

    /// The walls alone, in the order in which they came, so that the nodes keep their numbers.
    void save(ByteWriter& out) const;
    /// Into a new tree.
    void load(ByteReader& in);

private:
    struct Node {
        Wall wall;
        Index low = none; // None for a leaf.
        Index parent = none, cell = none;
    };

    template <class Visit>
    void visit_leaves(const Bounds& bounds, const Visit& visit) const;

    std::vector<Node> nodes_;
    std::vector<Cell> cells_;
};

/// Where to divide a cell that holds these, if its matter is too long or has too many faces. With
/// `only_if_long`, no number is too many.
std::optional<Wall> choose_wall(std::span<const Brep* const> breps, double longest,
                                bool only_if_long = false);

} // namespace scree::csg
