#include "csg/brep.h"

namespace scree::csg {
namespace {

template <class T>
std::span<T> extend(std::vector<T>& to, const std::vector<T>& from) {
    to.insert(to.end(), from.begin(), from.end());
    return std::span(to).last(from.size());
}

template <class T>
std::size_t bytes_of(const std::vector<T>& items) {
    return items.capacity() * sizeof(T);
}

/// Numbers indices in the order in which they come. It is held by value, so that its count stays in a
/// register.
struct Numberer {
    Index* new_of_old;
    Index* old_of_new;
    Index count = 0;

    /// Has no branch, since nothing could predict it.
    Index operator()(Index old) {
        const Index known = new_of_old[old];
        const Index number = std::min(known, count);
        new_of_old[old] = number;
        old_of_new[count] = old;
        count += static_cast<Index>(known == none);
        return number;
    }
};

/// A copy with more faces is about to be cut, so it gets room for that.
constexpr std::size_t most_faces_to_fit = 128;

/// No model lines up with it.
constexpr DVec3 ray{0.0372839, 0.0613771, 1};

} // namespace

void Brep::close(Face& face, Index first) const {
    face.first_use = first;
    face.use_count = size_of(uses) - first;
    face.triangle_count = 0;
    fit(face);
}

void Brep::fit(Face& face) const {
    face.bounds = {};
    if (face.use_count == 0)
        return;
    DVec3 min = points[tail(uses[face.first_use])].at;
    DVec3 max = min;
    for (const Use use : uses_of(face).subspan(1)) {
        const DVec3 at = points[tail(use)].at;
        min = {std::min(min.x, at.x), std::min(min.y, at.y), std::min(min.z, at.z)};
        max = {std::max(max.x, at.x), std::max(max.y, at.y), std::max(max.z, at.z)};
    }
    face.bounds = Bounds{key_of(min), key_of(max)}.grown(1);
}

void Brep::clear() {
    planes.clear();
    points.clear();
    edges.clear();
    uses.clear();
    triangles.clear();
    faces.clear();
    bounds = {};
    inverted = false;
}

void Brep::append(const Brep& other) {
    const Index plane = size_of(planes);
    const Index point = size_of(points);
    const Index edge = size_of(edges);
    const Index use = size_of(uses);
    const Index triangle = size_of(triangles);
    extend(planes, other.planes);
    for (Point& added : extend(points, other.points))
        if (!added.on_grid())
            added.planes = {added.planes[0] + plane, added.planes[1] + plane, added.planes[2] + plane};
    for (Edge& added : extend(edges, other.edges))
        added = {added.from + point, added.to + point, {added.planes[0] + plane, added.planes[1] + plane}};
    for (Use& added : extend(uses, other.uses))
        added += 2 * edge;
    for (Triangle& added : extend(triangles, other.triangles))
        added = {added[0] + point, added[1] + point, added[2] + point};
    for (Face& added : extend(faces, other.faces)) {
        added.plane += plane;
        added.first_use += use;
        added.first_triangle += triangle;
    }
    bounds.include(other.bounds);
}

void Brep::invert() {
    for (Plane& plane : planes)
        plane = -plane;
    for (Use& use : uses)
        use ^= 1;
    for (Triangle& triangle : triangles)
        std::swap(triangle[1], triangle[2]);
    for (const Face& face : faces)
        std::ranges::reverse(std::span(uses).subspan(face.first_use, face.use_count));
    inverted = !inverted;
}

void Brep::weld(Sets& same_points) {
    for (Edge& edge : edges) {
        edge.from = same_points.find(edge.from);
        edge.to = same_points.find(edge.to);
    }
    for (Triangle& triangle : triangles)
        for (Index& corner : triangle)
            corner = same_points.find(corner);
}

std::size_t Brep::bytes() const {
    return bytes_of(planes) + bytes_of(points) + bytes_of(edges) + bytes_of(uses) + bytes_of(triangles) +
           bytes_of(faces);
}

void Copier::Renumbering::begin(std::size_t most) {
    for (const Index old : olds())
        new_of_old[old] = none;
    count = 0;
    if (new_of_old.size() <= most) {
        new_of_old.resize(most + most / 4 + 1, none);
        old_of_new.resize(new_of_old.size());
    }
}

Brep Copier::copy(const Brep& from, std::span<const Face> faces) {
    planes_.begin(from.planes.size());
    points_.begin(from.points.size());
    edges_.begin(from.edges.size());
    Numberer plane{planes_.new_of_old.data(), planes_.old_of_new.data()};
    Numberer point{points_.new_of_old.data(), points_.old_of_new.data()};
    Numberer edge{edges_.new_of_old.data(), edges_.old_of_new.data()};
    const bool roomy = faces.size() > most_faces_to_fit;
    const auto room = [&](Index count) { return roomy ? count + count / 2 + 64 : count; };
    Index uses = 0;
    Index triangles = 0;
    Brep to;
    for (const Face& face : faces) {
        uses += face.use_count;
        triangles += face.triangle_count;
        to.bounds.include(face.bounds);
    }
    to.faces.assign(faces.begin(), faces.end());
    to.uses.reserve(room(uses));
    to.uses.resize(uses);
    to.triangles.resize(triangles);
    uses = triangles = 0;
    for (Face& face : to.faces) {
        for (const Use use : from.uses_of(face))
            to.uses[uses++] = 2 * edge(edge_of(use)) + (use & 1);
        for (const Triangle& triangle : from.triangles_of(face))
            to.triangles[triangles++] = {point(triangle[0]), point(triangle[1]), point(triangle[2])};
        face.plane = plane(face.plane);
        face.first_use = uses - face.use_count;
        face.first_triangle = triangles - face.triangle_count;
    }
    edges_.count = edge.count;
    to.edges.reserve(room(edge.count));
    to.edges.resize(edge.count);
    for (Index i = 0; i < edge.count; ++i) {
        const Edge old = from.edges[edge.old_of_new[i]];
        to.edges[i] = {point(old.from), point(old.to), {plane(old.planes[0]), plane(old.planes[1])}};
    }
    points_.count = point.count;
    to.points.reserve(room(point.count));
    for (const Index old : points_.olds()) {
        Point& added = to.points.emplace_back(from.points[old]);
        if (!added.on_grid())
            added.planes = {plane(added.planes[0]), plane(added.planes[1]), plane(added.planes[2])};
    }
    planes_.count = plane.count;
    to.planes.reserve(plane.count + (roomy ? 2 : 0));
    for (const Index old : planes_.olds())
        to.planes.push_back(from.planes[old]);
    return to;
}

Winding winding_of(const Brep& brep, std::span<const Face> faces, DVec3 point) {
    const auto seen = [&](Index index) {
        const DVec3 offset = brep.points[index].at - point;
        return DVec2{offset.x - ray.x * offset.z, offset.y - ray.y * offset.z};
    };
    Winding winding;
    for (const Face& face : faces) {
        const DVec3 min = position_of(face.bounds.min) - point;
        const DVec3 max = position_of(face.bounds.max) - point;
        if (max.x < 0 || max.y < 0 || max.z < 0 || min.x > ray.x * max.z || min.y > ray.y * max.z)
            continue;
        int turns = 0;
        for (const Use use : brep.uses_of(face)) {
            const DVec2 a = seen(brep.tail(use));
            const DVec2 b = seen(brep.head(use));
            const double area = cross(a, b);
            const double margin =
                4 * doubt * (std::abs(a.x) + std::abs(a.z) + std::abs(b.x) + std::abs(b.z) + 1);
            winding.sure = winding.sure && (std::abs(area) > margin || dot(a, b) > margin);
            if ((a.z > 0) != (b.z > 0) && (area > 0) == (b.z > 0))
                turns += b.z > 0 ? 1 : -1;
        }
        if (turns == 0)
            continue;
        const double distance = brep.planes[face.plane].distance(point);
        winding.sure = winding.sure && std::abs(distance) > doubt;
        if ((distance < 0) == (turns > 0))
            winding.number += turns;
    }
    return winding;
}

DVec3 area_vector(const Brep& brep, const Face& face) {
    const DVec3 middle = face.bounds.center();
    DVec3 sum;
    for (const Use use : brep.uses_of(face))
        sum = sum + cross(brep.points[brep.tail(use)].at - middle, brep.points[brep.head(use)].at - middle);
    return sum;
}

} // namespace scree::csg
