#include "csg/stored_brep.h"

#include "convex/stored_geometry.h"

namespace scree::csg {
namespace {

constexpr int normal_bits = 61;

/// Indices are stored as steps from one that is likely, which the caller names.
void write_index(ByteWriter& out, Index index, Index likely) {
    out(std::int64_t{index} - likely);
}

/// It is 0 after a fault.
Index read_index(ByteReader& in, Index likely, std::size_t end) {
    const std::int64_t index = std::int64_t{likely} + in.read<std::int32_t>();
    return in.require(index >= 0 && std::cmp_less(index, end), "a polyhedron has an index out of range")
               ? static_cast<Index>(index)
               : 0;
}

void transfer_skin(auto& io, Is<Skin> auto& skin) {
    io(skin.kind, skin.source, skin.material, skin.broken);
    io.require(skin.kind < Skin::Kind::wall || (skin.kind == Skin::Kind::wall && skin.source < 6),
               "a face has an unknown skin");
}

bool is_within_reach(DVec3 at) {
    return std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z)}) <= reach;
}

void write_point(ByteWriter& out, const Point& point, Key& last) {
    if (point.on_grid()) {
        const Key key = key_of(point.at);
        out(0U, key.x - last.x, key.y - last.y, key.z - last.z);
        last = key;
    } else {
        out(point.planes[0] + 1, point.planes[1], point.planes[2]);
    }
}

Point read_point(ByteReader& in, Planes planes, DVec3& last) {
    const auto first = in.read<Index>();
    if (first == 0) {
        last =
            last + position_of({in.read<std::int32_t>(), in.read<std::int32_t>(), in.read<std::int32_t>()});
        return in.require(is_within_reach(last), "a point is out of reach") ? Point{last} : Point{};
    }
    const std::array named{first - 1, in.read<Index>(), in.read<Index>()};
    if (!in.require(std::ranges::max(named) < planes.size(), "a polyhedron has an index out of range"))
        return {};
    const Point point = meet(planes, named[0], named[1], named[2]);
    return in.require(!point.on_grid(), "three planes do not name a point") ? point : Point{};
}

bool lies_on(const Brep& brep, Index point, Index plane) {
    const auto [a, b, c] = brep.points[point].planes;
    return a == plane || b == plane || c == plane || brep.side_of(point, plane) == 0;
}

Edge read_edge(ByteReader& in, const Brep& brep, Index last_point) {
    Edge edge;
    edge.from = read_index(in, last_point, brep.points.size());
    edge.to = read_index(in, edge.from, brep.points.size());
    for (Index& plane : edge.planes)
        plane = read_index(in, 0, brep.planes.size());
    const auto holds_ends = [&](Index plane) {
        return lies_on(brep, edge.from, plane) && lies_on(brep, edge.to, plane);
    };
    in.require(in.ok() && edge.from != edge.to && std::ranges::all_of(edge.planes, holds_ends) &&
                   brep.direction_of(edge) != DVec3{},
               "an edge is not on its line");
    return edge;
}

} // namespace

void BrepStore::save(ByteWriter& out, const Brep& brep) {
    out(brep.planes.size());
    for (const Plane& plane : brep.planes)
        exact::save_plane(out, plane.exact);
    out(brep.points.size());
    for (Key last; const Point& point : brep.points)
        write_point(out, point, last);
    out(brep.edges.size());
    for (Index last = 0; const Edge& edge : brep.edges) {
        write_index(out, edge.from, std::exchange(last, edge.to));
        write_index(out, edge.to, edge.from);
        for (const Index plane : edge.planes)
            write_index(out, plane, 0);
    }

    corner_of_.resize(brep.points.size());
    edges_seen_ = 0;
    out(brep.faces.size());
    for (Index next_plane = 0; const Face& face : brep.faces) {
        write_index(out, face.plane, std::exchange(next_plane, face.plane + 1));
        transfer_skin(out, face.skin);
        out(face.use_count);
        for (Index corner = 0; const Use use : brep.uses_of(face)) {
            write_index(out, use, 2 * edges_seen_);
            edges_seen_ += edge_of(use) == edges_seen_ ? 1 : 0;
            corner_of_[brep.tail(use)] = corner++;
        }
        out(face.triangle_count);
        for (const Triangle& triangle : brep.triangles_of(face))
            out(corner_of_[triangle[0]], corner_of_[triangle[1]], corner_of_[triangle[2]]);
    }
}

/// Whether its edges are closed loops in its plane.
bool BrepStore::goes_round(const Brep& brep, const Face& face) {
    for (const Use use : brep.uses_of(face)) {
        ++surplus_[brep.tail(use)];
        --surplus_[brep.head(use)];
    }
    return std::ranges::all_of(brep.uses_of(face), [&](Use use) {
        const auto [a, b] = brep.edges[edge_of(use)].planes;
        return surplus_[brep.tail(use)] == 0 &&
               (a == face.plane || b == face.plane || lies_on(brep, brep.tail(use), face.plane));
    });
}

void BrepStore::read_face(ByteReader& in, Brep& brep, Face& face) {
    transfer_skin(in, face.skin);
    const Index first = size_of(brep.uses);
    for (std::size_t left = in.count(sizeof(Use)); left > 0; --left) {
        const Use use = read_index(in, 2 * edges_seen_, used_.size());
        if (!in.ok() || !in.require(used_[use]++ == 0, "an edge has more than two faces"))
            return;
        edges_seen_ += edge_of(use) == edges_seen_ ? 1 : 0;
        brep.uses.push_back(use);
    }
    brep.close(face, first);
    brep.bounds.include(face.bounds);

    // Each hole adds two triangles, and has three corners or more.
    const std::size_t triangles = in.count(sizeof(Triangle));
    if (!in.require(triangles > 0 && triangles <= 2 * std::size_t{face.use_count} && goes_round(brep, face),
                    "a face is not flat and closed"))
        return;
    face.first_triangle = size_of(brep.triangles);
    face.triangle_count = static_cast<Index>(triangles);
    for (std::size_t i = 0; i < triangles; ++i) {
        for (Index& point : brep.triangles.emplace_back()) {
            const auto corner = in.read<Index>();
            point = brep.tail(
                brep.uses[first + (in.require(corner < face.use_count, "a triangle is not in its face")
                                       ? corner
                                       : 0)]);
        }
    }
}

Brep BrepStore::load(ByteReader& in) {
    Brep brep;
    brep.planes.resize(in.count(sizeof(Plane)));
    for (Plane& plane : brep.planes)
        plane = Plane(exact::load_plane(in, normal_bits));
    // So that no exact sum overflows.
    in.require(std::ranges::all_of(brep.planes,
                                   [](const Plane& plane) { return std::abs(plane.offset) <= 2.0 * reach; }),
               "a plane is out of reach");
    brep.points.resize(in.count(sizeof(Point)));
    for (DVec3 last; Point& point : brep.points)
        point = read_point(in, brep.planes, last);
    brep.edges.resize(in.count(sizeof(Edge)));
    for (Index last = 0; Edge& edge : brep.edges) {
        edge = read_edge(in, brep, last);
        last = edge.to;
    }

    surplus_.assign(brep.points.size(), 0);
    used_.assign(2 * brep.edges.size(), 0);
    edges_seen_ = 0;
    brep.faces.resize(in.count(sizeof(Face)));
    brep.uses.reserve(used_.size());
    brep.triangles.reserve(used_.size() - std::min(used_.size(), 2 * brep.faces.size()));
    for (Index next_plane = 0; Face& face : brep.faces) {
        face.plane = read_index(in, next_plane, brep.planes.size());
        next_plane = face.plane + 1;
        if (in.ok())
            read_face(in, brep, face);
    }
    const auto outside = [&](const Point& point) { return !brep.bounds.overlaps(Bounds::around(point.at)); };
    if (!in.require(!brep.faces.empty() && brep.uses.size() == used_.size(), "a polyhedron is not closed") ||
        !in.require(std::ranges::none_of(brep.points, outside), "a point is outside its polyhedron"))
        return {};
    return brep;
}

} // namespace scree::csg
