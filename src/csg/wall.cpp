#include "csg/wall.h"

namespace scree::csg {
namespace {

constexpr std::array<std::int64_t, 3> primes{2'147'483'647, 2'147'483'629, 2'147'483'587};
constexpr std::array<std::int64_t, 3> numerators{820'265'771, 889'516'853, 650'203'237};

constexpr int low = 0, high = 1, on_wall = 2;

} // namespace

Plane Wall::plane() const {
    return Plane({on_axis(axis, primes[axis]), -(primes[axis] * position + numerators[axis])});
}

double Wall::coordinate() const {
    return position + static_cast<double>(numerators[axis]) / static_cast<double>(primes[axis]);
}

void WallSplitter::cut_edges(Brep& brep, Index plane) {
    halves_.resize(brep.points.size());
    tied_ = false;
    for (Index point = 0; point < brep.points.size(); ++point) {
        const int side = brep.side_of(point, plane);
        halves_[point] = side > 0 ? high : low;
        tied_ = tied_ || side == 0;
    }
    far_piece_.assign(brep.edges.size(), none);
    for (Index index = 0; index < far_piece_.size(); ++index) {
        const Edge edge = brep.edges[index];
        if (halves_[edge.from] == halves_[edge.to])
            continue;
        const Index point = brep.add_point(edge.planes[0], edge.planes[1], plane);
        halves_.push_back(on_wall);
        brep.edges[index].to = point;
        far_piece_[index] = edge_of(brep.add_edge({point, edge.to, edge.planes}));
    }
}

void WallSplitter::add_face(Brep& brep, Face face, std::span<const Use> uses, int half) {
    if (uses.empty())
        return;
    const Index first = size_of(brep.uses);
    brep.uses.insert(brep.uses.end(), uses.begin(), uses.end());
    brep.close(face, first);
    faces_[half].push_back(face);
}

void WallSplitter::cut_face(Brep& brep, const Face& face, Index plane) {
    for (const int half : {low, high}) {
        uses_[half].clear();
        arrivals_[half].clear();
    }
    for (const Use use : brep.uses_of(face)) {
        const Edge& edge = brep.edges[edge_of(use)];
        const int near = halves_[edge.from];
        uses_[near].push_back(use);
        if (const Index far = far_piece_[edge_of(use)]; far != none) {
            uses_[1 - near].push_back(2 * far + (use & 1));
            arrivals_[(use & 1) != 0 ? near : 1 - near].push_back(edge.to);
        }
    }
    if (uses_[low].empty() || uses_[high].empty()) {
        faces_[uses_[low].empty() ? high : low].push_back(face);
        return;
    }
    const DVec3 line = direction(brep.planes[face.plane], brep.planes[plane]);
    const int axis = longest_axis(line);
    const int heading = along(line, axis) > 0 ? 1 : -1;
    for (std::vector<Index>& points : arrivals_)
        sort_stably(std::span(points),
                    [&](Index a, Index b) { return brep.order(a, b, axis) * heading < 0; });
    for (std::size_t i = 0; i < std::min(arrivals_[low].size(), arrivals_[high].size()); ++i) {
        const Use use = brep.add_edge({arrivals_[high][i], arrivals_[low][i], {face.plane, plane}});
        uses_[low].push_back(use);
        caps_[low].push_back(use ^ 1);
        uses_[high].push_back(use ^ 1);
        caps_[high].push_back(use);
    }
    for (const int half : {low, high})
        add_face(brep, face, uses_[half], half);
}

/// A point lies on the wall where a neighbour has the same wall.
Brep WallSplitter::copy_half(const Brep& brep, int half) {
    Brep copy = copier_.copy(brep, faces_[half]);
    if (!tied_)
        return copy;
    collapser_.run(copy);
    return copier_.copy(copy, copy.faces);
}

std::array<Brep, 2> WallSplitter::split(Brep brep, Wall wall) {
    if (along(brep.bounds.max, wall.axis) <= wall.position)
        return {std::move(brep), Brep{}};
    if (along(brep.bounds.min, wall.axis) > wall.position)
        return {Brep{}, std::move(brep)};
    const Index plane = size_of(brep.planes);
    brep.planes.push_back(wall.plane());
    brep.planes.push_back(-wall.plane());
    cut_edges(brep, plane);
    for (const int half : {low, high}) {
        faces_[half].clear();
        caps_[half].clear();
    }
    for (const Face& face : brep.faces) {
        if (along(face.bounds.max, wall.axis) <= wall.position)
            faces_[low].push_back(face);
        else if (along(face.bounds.min, wall.axis) > wall.position)
            faces_[high].push_back(face);
        else
            cut_face(brep, face, plane);
    }
    for (const int half : {low, high}) {
        const Skin skin{.source = side_of_cell(wall.axis, half == low), .kind = Skin::Kind::wall};
        add_face(brep, {.plane = plane + half, .skin = skin}, caps_[half], half);
    }
    return {copy_half(brep, low), copy_half(brep, high)};
}

} // namespace scree::csg
