#include "csg/cell_tree.h"

#include "core/archive.h"

namespace scree::csg {
namespace {

/// An edit costs a little for each face of a cell, and a wall adds triangles. This is where the two balance.
constexpr std::size_t crowd = 112;
constexpr double least_length = 256;

Key with(Key key, int axis, std::int32_t value) {
    return key + on_axis(axis, value - along(key, axis));
}

/// The roundest place in a range, so that neighbours tend to be divided alike. Round is counted from an odd
/// start, since models have their faces at round numbers, and a wall beside one would shave off a wafer.
std::int32_t round_place(double from, double to) {
    constexpr std::int64_t start = -0x4F1B'BCDD;
    const auto low = static_cast<std::uint64_t>(static_cast<std::int64_t>(from) - start);
    const auto high = static_cast<std::uint64_t>(static_cast<std::int64_t>(to) - start);
    const std::uint64_t step = std::bit_floor((low ^ high) | 1);
    return static_cast<std::int32_t>(static_cast<std::int64_t>(high & ~(step - 1)) + start);
}

/// Whether it leaves each side with clearly fewer faces, and cuts few.
bool thins_out(std::span<const Brep* const> breps, Wall wall, std::size_t faces) {
    std::size_t low = 0;
    std::size_t high = 0;
    for (const Brep* brep : breps) {
        for (const Face& face : brep->faces) {
            low += along(face.bounds.min, wall.axis) <= wall.position ? 1 : 0;
            high += along(face.bounds.max, wall.axis) > wall.position ? 1 : 0;
        }
    }
    return 10 * std::max(low, high) <= 9 * faces && 10 * (low + high) <= 14 * faces;
}

} // namespace

std::optional<Wall> choose_wall(std::span<const Brep* const> breps, double longest, bool only_if_long) {
    Bounds bounds;
    std::size_t faces = 0;
    for (const Brep* brep : breps) {
        bounds.include(brep->bounds);
        faces += brep->faces.size();
    }
    if (faces == 0)
        return {};
    const DVec3 size = bounds.size();
    const auto wall_near = [&](int axis, double place) {
        return Wall{axis, round_place(place - along(size, axis) / 8, place + along(size, axis) / 8)};
    };
    if (const int axis = longest_axis(size); along(size, axis) > std::max(longest + 4, least_length))
        return wall_near(axis, along(bounds.center(), axis));
    if (faces <= crowd || only_if_long)
        return {};

    DVec3 mean;
    for (const Brep* brep : breps)
        for (const Face& face : brep->faces)
            mean = mean + face.bounds.center();
    mean = mean / static_cast<double>(faces);
    std::array axes{0, 1, 2};
    sort_stably(std::span<int>(axes), [&](int a, int b) { return along(size, a) > along(size, b); });
    for (const int axis : axes) {
        if (along(size, axis) < least_length)
            break;
        for (const Wall wall : {wall_near(axis, along(mean, axis)), Wall{axis, along(key_of(mean), axis)}})
            if (thins_out(breps, wall, faces))
                return wall;
    }
    return {};
}

CellTree::CellTree() : nodes_{{.cell = 0}}, cells_(1) {
    cells_[0].walls = Bounds{{}, {}}.grown(reach - 8);
}

Index CellTree::divide(Index leaf, Wall wall) {
    const Index low = size_of(nodes_);
    const Index cell = nodes_[leaf].cell;
    nodes_[leaf].wall = wall;
    nodes_[leaf].low = low;
    nodes_.push_back({.parent = leaf, .cell = cell});
    nodes_.push_back({.parent = leaf, .cell = size_of(cells_)});
    cells_.push_back(
        {{{}, cells_[cell].inlays, cells_[cell].material, cells_[cell].longest}, cells_[cell].walls});
    cells_[cell].walls.max = with(cells_[cell].walls.max, wall.axis, wall.position);
    cells_.back().walls.min = with(cells_.back().walls.min, wall.axis, wall.position);
    return low;
}

Index CellTree::graft(const CellTree& other, Index leaf) {
    const Key corner = other[leaf].walls.min;
    Index here = root;
    for (Index there = root; there != leaf;) {
        const Node& node = other.nodes_[there];
        const Index half = along(corner, node.wall.axis) >= node.wall.position ? 1 : 0;
        here = (nodes_[here].low == none ? divide(here, node.wall) : nodes_[here].low) + half;
        there = node.low + half;
    }
    return here;
}

std::vector<Index> CellTree::leaves() const {
    std::vector<Index> found;
    found.reserve(cells_.size());
    for (Index index = 0; index < nodes_.size(); ++index)
        if (nodes_[index].low == none)
            found.push_back(index);
    return found;
}

Index CellTree::leaf_at(DVec3 point) const {
    Index index = root;
    while (nodes_[index].low != none) {
        const Wall wall = nodes_[index].wall;
        index = nodes_[index].low + (along(point, wall.axis) > wall.coordinate() ? 1 : 0);
    }
    return index;
}

/// Walks by the links to parents, so it needs no stack however deep the tree is.
template <class Visit>
void CellTree::visit_leaves(const Bounds& bounds, const Visit& visit) const {
    const auto reaches_high = [&](const Node& node) {
        return along(bounds.max, node.wall.axis) >= node.wall.position;
    };
    for (Index index = root;;) {
        while (nodes_[index].low != none) {
            const Node& node = nodes_[index];
            index = node.low + (along(bounds.min, node.wall.axis) <= node.wall.position ? 0 : 1);
        }
        visit(index);
        for (;; index = nodes_[index].parent) {
            if (index == root)
                return;
            const Node& parent = nodes_[nodes_[index].parent];
            if (index == parent.low && reaches_high(parent))
                break;
        }
        ++index;
    }
}

void CellTree::append_leaves(const Bounds& bounds, std::vector<Index>& out) const {
    visit_leaves(bounds, [&](Index leaf) { out.push_back(leaf); });
}

void CellTree::append_borders(Index leaf, std::vector<Border>& out) const {
    const Bounds& walls = (*this)[leaf].walls;
    visit_leaves(walls, [&](Index other) {
        const Bounds shared = walls.within((*this)[other].walls);
        const Key size = shared.max - shared.min;
        if (std::ranges::count(std::array{size.x, size.y, size.z}, 0) != 1)
            return;
        const int axis = size.x == 0 ? 0 : 1 + static_cast<int>(size.z == 0);
        const bool above = along(shared.min, axis) == along(walls.max, axis);
        out.push_back(above ? Border{leaf, other, axis} : Border{other, leaf, axis});
    });
}

std::size_t CellTree::bytes() const {
    std::size_t sum = nodes_.capacity() * sizeof(Node) + cells_.capacity() * sizeof(Cell);
    for (const Cell& cell : cells_) {
        for (const Member& member : cell.members)
            sum += sizeof(Member) + member.body->bytes();
        for (const Inlay& inlay : cell.inlays)
            sum += sizeof(Inlay) + inlay.region->bytes();
    }
    return sum;
}

void CellTree::save(ByteWriter& out) const {
    out(cells_.size() - 1);
    for (Index low = 1; low < nodes_.size(); low += 2) {
        const Index parent = nodes_[low].parent;
        out(low - parent, nodes_[parent].wall.axis, nodes_[parent].wall.position);
    }
}

void CellTree::load(ByteReader& in) {
    const std::size_t walls = in.count(2 * sizeof(Node) + sizeof(Cell));
    nodes_.reserve(2 * walls + 1);
    cells_.reserve(walls + 1);
    while (cells_.size() <= walls) {
        const Index leaf = size_of(nodes_) - in.read<Index>();
        Wall wall;
        in(wall.axis, wall.position);
        if (!in.require(leaf < nodes_.size() && nodes_[leaf].low == none && wall.axis >= 0 && wall.axis < 3 &&
                            (*this)[leaf].is_crossed_by(wall),
                        "a wall does not divide a cell"))
            return;
        divide(leaf, wall);
    }
}

} // namespace scree::csg
