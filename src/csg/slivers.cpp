#include "csg/slivers.h"

#include "csg/geometry.h"

#include <map>
#include <utility>

namespace scree::csg {
namespace {

// In roundings. A vertex that is welded keeps its texture coordinates, so it must not go far enough to show.
constexpr double least_width = 4, longest_weld = 1024;
constexpr int max_passes = 24;

using Corners = std::array<Vec3, 3>;
using Place = std::array<float, 3>;

Place place_of(Vec3 position) {
    return {position.x, position.y, position.z};
}

/// A triangle in roundings, which may differ in size from one axis to another.
struct Outline {
    Outline(const Corners& corners, double unit) {
        const auto rounding = [&](float Vec3::* axis) {
            const auto size = [&](int i) { return std::abs(corners[i].*axis); };
            return std::max(unit, 0x1p-23 * std::max({size(0), size(1), size(2)}));
        };
        scale = {1 / rounding(&Vec3::x), 1 / rounding(&Vec3::y), 1 / rounding(&Vec3::z)};
        for (int i = 0; i < 3; ++i) {
            sides[i] = scaled(to_double(corners[(i + 1) % 3]) - to_double(corners[i]));
            lengths[i] = length(sides[i]);
        }
        longest = static_cast<int>(std::ranges::max_element(lengths) - lengths.begin());
        shortest = static_cast<int>(std::ranges::min_element(lengths) - lengths.begin());
        width = lengths[shortest] > 0 ? length(cross(sides[0], sides[1])) / lengths[longest] : 0;
    }

    DVec3 scaled(DVec3 v) const { return {v.x * scale.x, v.y * scale.y, v.z * scale.z}; }

    DVec3 scale;
    std::array<DVec3, 3> sides; ///< Each runs from its corner to the next.
    std::array<double, 3> lengths{};
    int longest, shortest;
    double width;
};

class SliverRemover {
public:
    SliverRemover(Mesh& mesh, double unit) : mesh_(mesh), unit_(unit) {}

    void run() {
        find_slivers();
        if (slivers_.empty())
            return;
        for (int pass = 0; pass < max_passes && (weld() || flip()); ++pass)
            find_slivers();
        drop_collapsed();
    }

private:
    /// Three times a triangle, plus one of its corners or the side that starts there.
    using Corner = Index;

    static Corner next(Corner corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }
    Vec3 at(Corner corner) const { return mesh_.vertices[mesh_.indices[corner]].position; }
    Corners corners_from(Corner first) const { return {at(first), at(next(first)), at(next(next(first)))}; }
    double width_of(const Corners& corners) const { return Outline(corners, unit_).width; }

    /// Its sides cancel one another, so the mesh is closed without it.
    bool collapsed(Corner first) const {
        const auto [a, b, c] = corners_from(first);
        return a == b || b == c || c == a;
    }

    void find_slivers() {
        slivers_.clear();
        for (Corner first = 0; first < mesh_.indices.size(); first += 3)
            if (!collapsed(first) && width_of(corners_from(first)) < least_width)
                slivers_.push_back(first);
    }

    /// Moves one end of each sliver's shortest side onto the other, where that changes no other triangle's
    /// plane by more than a sliver's width. Returns whether it could for any.
    bool weld() {
        std::multimap<Place, Vec3> wishes;
        for (const Corner first : slivers_) {
            const Outline outline(corners_from(first), unit_);
            const Vec3 a = at(first + outline.shortest);
            const Vec3 b = at(next(first + outline.shortest));
            if (outline.lengths[outline.shortest] < longest_weld)
                wishes.insert({{place_of(a), b}, {place_of(b), a}});
        }
        for (Corner corner = 0; corner < mesh_.indices.size() && !wishes.empty(); ++corner)
            for (auto [wish, end] = wishes.equal_range(place_of(at(corner))); wish != end;)
                wish = may_move(corner, wish->second) ? std::next(wish) : wishes.erase(wish);

        std::map<Place, Vec3> moves;
        for (const auto& [from, to] : wishes)
            if (!moves.contains(from) && !moves.contains(place_of(to)))
                moves[from] = moves[place_of(to)] = to;
        for (Vertex& vertex : mesh_.vertices)
            if (const auto move = moves.find(place_of(vertex.position)); move != moves.end())
                vertex.position = move->second;
        return !moves.empty();
    }

    bool may_move(Corner corner, Vec3 to) const {
        const Corners corners = corners_from(corner);
        const Outline before(corners, unit_);
        const DVec3 move = before.scaled(to_double(to) - to_double(corners[0]));
        if (before.width < least_width || length(move) < 2 * least_width || to == corners[1] ||
            to == corners[2])
            return true;
        const DVec3 area = cross(before.sides[0], before.sides[1]);
        return std::abs(dot(move, normalized(area))) < least_width &&
               dot(area, cross(before.sides[0] - move, before.sides[1])) > 0;
    }

    /// Gives each sliver to the triangle across its longest side. Returns whether it could for any.
    bool flip() {
        std::map<std::pair<Place, Place>, Corner> by_opposite_side;
        for (const Corner first : slivers_) {
            const Corner side = first + Outline(corners_from(first), unit_).longest;
            by_opposite_side[{place_of(at(next(side))), place_of(at(side))}] = side;
        }
        std::vector<bool> changed(mesh_.indices.size() / 3);
        bool any = false;
        for (Corner side = 0; side < mesh_.indices.size(); ++side) {
            const auto found = by_opposite_side.find({place_of(at(side)), place_of(at(next(side)))});
            if (found == by_opposite_side.end() || changed[side / 3] || changed[found->second / 3] ||
                collapsed(side) || !improves(found->second, side))
                continue;
            split(side, found->second);
            any = changed[side / 3] = changed[found->second / 3] = true;
        }
        return any;
    }

    /// Between two slivers it need only shorten their side, so a row of them is taken from the outside in.
    bool improves(Corner sliver, Corner other) const {
        const auto [a, b, c] = corners_from(sliver);
        const Vec3 d = corners_from(other)[2];
        if (width_of({b, a, d}) < least_width)
            return length(d - c) < length(b - a);
        return std::min(width_of({b, c, d}), width_of({c, a, d})) > width_of({a, b, c});
    }

    /// Splits a side at the tip of the sliver along it. The second half takes the sliver's place.
    void split(Corner side, Corner sliver) {
        std::vector<std::uint32_t>& indices = mesh_.indices;
        const Vertex from = mesh_.vertices[indices[side]];
        const Vertex to = mesh_.vertices[indices[next(side)]];
        const Vec3 tip = corners_from(sliver)[2];
        const DVec3 way = to_double(to.position - from.position);
        const auto share = static_cast<float>(dot(to_double(tip - from.position), way) / dot(way, way));
        const Vec3 normal = from.normal + (to.normal - from.normal) * share;
        const Index middle = size_of(mesh_.vertices);
        mesh_.vertices.push_back(
            {tip, from.normal == to.normal || !(length(normal) > 0) ? from.normal : normalized(normal),
             std::lerp(from.u, to.u, share), std::lerp(from.v, to.v, share)});
        if (!mesh_.tints.empty())
            mesh_.tints.push_back(mesh_.tints[indices[share < 0.5f ? side : next(side)]]);
        if (!mesh_.facets.empty())
            mesh_.facets[sliver / 3] = mesh_.facets[side / 3];
        indices[sliver] = middle;
        indices[next(sliver)] = std::exchange(indices[next(side)], middle);
        indices[next(next(sliver))] = indices[next(next(side))];
    }

    void drop_collapsed() {
        Corner kept = 0;
        for (Corner first = 0; first < mesh_.indices.size(); first += 3) {
            if (collapsed(first))
                continue;
            if (!mesh_.facets.empty())
                mesh_.facets[kept / 3] = mesh_.facets[first / 3];
            for (Corner corner = first; corner < first + 3; ++corner)
                mesh_.indices[kept++] = mesh_.indices[corner];
        }
        mesh_.indices.resize(kept);
        mesh_.facets.resize(std::min<std::size_t>(mesh_.facets.size(), kept / 3));
    }

    Mesh& mesh_;
    double unit_;
    std::vector<Corner> slivers_; // The first of each.
};

} // namespace

void remove_slivers(Mesh& mesh, double unit) {
    SliverRemover(mesh, unit).run();
}

} // namespace scree::csg
