#include "cave/simplify.h"

#include <array>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

namespace scree::cave {
namespace {

using VertexId = std::uint32_t;

/// The sum of the squared distances to some planes, each times an area.
struct Quadric {
    Symmetric square{};
    DVec3 linear{};
    double constant = 0, area = 0;

    friend Quadric operator+(const Quadric& a, const Quadric& b) {
        return {a.square + b.square, a.linear + b.linear, a.constant + b.constant, a.area + b.area};
    }
    double at(DVec3 point) const { return dot(point, square * point) + 2 * dot(linear, point) + constant; }
};

class Simplifier {
public:
    Simplifier(Mesh& mesh, double tolerance)
        : mesh_(mesh), tolerance_(tolerance), quadrics_(mesh.vertices.size()),
          touched_(mesh.vertices.size()) {
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const DVec3 first = point(mesh.indices[i]);
            const DVec3 normal =
                cross(point(mesh.indices[i + 1]) - first, point(mesh.indices[i + 2]) - first);
            const double area = length(normal);
            if (area == 0)
                continue;
            const double offset = -dot(normal, first);
            const Quadric plane{outer(normal) * (1 / area), normal * (offset / area), offset * offset / area,
                                area};
            for (const VertexId vertex : std::span(mesh.indices).subspan(i, 3))
                quadrics_[vertex] = quadrics_[vertex] + plane;
        }
    }

    /// Collapses edges of which no two are neighbours. Returns how many.
    int pass() {
        list_corners();
        std::ranges::fill(touched_, 0);
        int collapsed = 0;
        for (VertexId vertex = 0; vertex < mesh_.vertices.size(); ++vertex)
            if (touched_[vertex] == 0 && is_free(vertex))
                collapsed += int{collapse(vertex)};
        drop_collapsed();
        return collapsed;
    }

private:
    DVec3 point(VertexId vertex) const { return to_double(mesh_.vertices[vertex].position); }
    VertexId next(std::uint32_t corner) const {
        return mesh_.indices[corner - corner % 3 + (corner + 1) % 3];
    }
    VertexId previous(std::uint32_t corner) const {
        return mesh_.indices[corner - corner % 3 + (corner + 2) % 3];
    }
    std::span<const std::uint32_t> corners_of(VertexId vertex) const {
        return std::span(corners_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
    }

    void list_corners() {
        starts_.assign(mesh_.vertices.size() + 2, 0);
        for (const VertexId vertex : mesh_.indices)
            ++starts_[vertex + 2];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        corners_.resize(mesh_.indices.size());
        for (std::uint32_t corner = 0; corner < corners_.size(); ++corner)
            corners_[starts_[mesh_.indices[corner] + 1]++] = corner;
    }

    /// Its triangles close round it, and are of one material.
    bool is_free(VertexId vertex) const {
        const auto corners = corners_of(vertex);
        return !corners.empty() && std::ranges::all_of(corners, [&](std::uint32_t corner) {
            return mesh_.facets[corner / 3] == mesh_.facets[corners[0] / 3] &&
                   std::ranges::any_of(corners,
                                       [&](std::uint32_t other) { return previous(other) == next(corner); });
        });
    }

    /// The ends of an edge may share only the two neighbours across it, or the mesh would pinch.
    bool keeps_shape(VertexId from, VertexId to) const {
        int shared = 0;
        for (const std::uint32_t corner : corners_of(from)) {
            const VertexId b = next(corner);
            const VertexId c = previous(corner);
            shared += int{b != to && std::ranges::any_of(corners_of(to), [&](std::uint32_t other) {
                              return next(other) == b || previous(other) == b;
                          })};
            if (b == to || c == to)
                continue;
            const DVec3 after = cross(point(b) - point(to), point(c) - point(to));
            const DVec3 facing =
                to_double(mesh_.vertices[from].normal + mesh_.vertices[b].normal + mesh_.vertices[c].normal);
            if (dot(after, facing) <= 0.4 * length(after) * length(facing))
                return false;
        }
        return shared == 2 && corners_of(from).size() + corners_of(to).size() > 6;
    }

    bool collapse(VertexId from) {
        std::optional<VertexId> best;
        double least = std::numeric_limits<double>::infinity();
        for (const std::uint32_t corner : corners_of(from)) {
            const VertexId to = next(corner);
            const double error = quadrics_[from].at(point(to)) / std::max(quadrics_[from].area, 1e-30);
            // Where the wall is flat, the shortest edge goes, which leaves the best triangles.
            const double cost = error + 1e-4 * dot(point(to) - point(from), point(to) - point(from));
            if (touched_[to] != 2 && error <= tolerance_ * tolerance_ && cost < least &&
                keeps_shape(from, to)) {
                least = cost;
                best = to;
            }
        }
        if (!best)
            return false;
        for (const std::uint32_t corner : corners_of(from))
            touched_[next(corner)] = std::max<std::uint8_t>(touched_[next(corner)], 1);
        for (const std::uint32_t corner : corners_of(from))
            mesh_.indices[corner] = *best;
        quadrics_[*best] = quadrics_[*best] + quadrics_[from];
        touched_[*best] = 2;
        return true;
    }

    void drop_collapsed() {
        std::size_t kept = 0;
        for (std::uint32_t corner = 0; corner < mesh_.indices.size(); corner += 3) {
            const VertexId first = mesh_.indices[corner];
            if (first == next(corner) || first == previous(corner) || next(corner) == previous(corner))
                continue;
            for (int i = 0; i < 3; ++i)
                mesh_.indices[3 * kept + i] = mesh_.indices[corner + i];
            mesh_.facets[kept++] = mesh_.facets[corner / 3];
        }
        mesh_.indices.resize(3 * kept);
        mesh_.facets.resize(kept);
    }

    Mesh& mesh_;
    double tolerance_;
    std::vector<Quadric> quadrics_;
    // In this pass: 1 if its triangles have changed, and 2 if it has gained some that are not listed.
    std::vector<std::uint8_t> touched_;
    std::vector<std::uint32_t> starts_, corners_; // Each vertex's places in the indices.
};

} // namespace

void simplify(Mesh& mesh, float tolerance) {
    constexpr int max_passes = 24;
    Simplifier simplifier(mesh, tolerance);
    for (int pass = 0; pass < max_passes; ++pass)
        if (std::cmp_less_equal(simplifier.pass() * 100, mesh.facets.size()))
            break;
}

void drop_unused_vertices(Mesh& mesh) {
    std::vector<VertexId> places(mesh.vertices.size(), 0);
    for (const VertexId vertex : mesh.indices)
        places[vertex] = 1;
    VertexId kept = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (places[i] == 0)
            continue;
        mesh.vertices[kept] = mesh.vertices[i];
        places[i] = kept++;
    }
    mesh.vertices.resize(kept);
    for (VertexId& vertex : mesh.indices)
        vertex = places[vertex];
}

} // namespace scree::cave
