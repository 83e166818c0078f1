#include "cli/carve_tools.h"

#include "solid/shapes.h"

#include <array>
#include <limits>

namespace scree {
namespace {

using Corners = std::array<DVec3, 3>;

Corners corners_of(const Mesh& mesh, std::size_t first) {
    const auto at = [&](std::size_t k) { return to_double(mesh.vertices[mesh.indices[first + k]].position); };
    return {at(0), at(1), at(2)};
}

DVec3 area_vector(const Corners& corners) {
    return cross(corners[1] - corners[0], corners[2] - corners[0]);
}

double distance_to(const Corners& corners, DVec3 normal, DVec3 point) {
    bool over_it = true;
    double to_an_edge = std::numeric_limits<double>::infinity();
    for (std::size_t k = 0; k < 3; ++k) {
        const DVec3 edge = corners[(k + 1) % 3] - corners[k];
        const DVec3 offset = point - corners[k];
        over_it = over_it && dot(cross(edge, offset), normal) >= 0;
        const double along = std::clamp(dot(offset, edge) / dot(edge, edge), 0.0, 1.0);
        to_an_edge = std::min(to_an_edge, length(offset - edge * along));
    }
    return over_it ? std::abs(dot(point - corners[0], normal)) : to_an_edge;
}

/// The largest of 1, 2, 2.5 and 5 times a power of ten that is no more than `value`.
double round_down(double value) {
    // Dividing whole numbers gives the double that a user's own "0.025" would.
    double up = 1;
    double down = 1;
    while (value * down < 10)
        down *= 10;
    while (value >= 100 * up)
        up *= 10;
    double best = 10;
    for (const double figure : {20.0, 25.0, 50.0})
        best = figure * up / down <= value ? figure : best;
    return best * up / down;
}

} // namespace

Mesh faceted_ball() {
    const Mesh coarse = mesh_of(Sphere{1});
    Mesh ball;
    for (std::size_t i = 0; i < coarse.indices.size(); i += 3) {
        const auto [a, b, c] = corners_of(coarse, i);
        for (const DVec3 corner : {a, a + b, a + c, b, b + c, a + b, c, a + c, b + c, a + b, b + c, a + c}) {
            ball.indices.push_back(static_cast<std::uint32_t>(ball.vertices.size()));
            ball.vertices.push_back({to_float(normalized(corner))});
        }
    }
    // Two steps of Newton's method take the cube root, with the same bits on every platform.
    const double ratio = 4 * std::numbers::pi / 3 / volume_of(ball);
    double scale = (2 + ratio) / 3;
    scale = (2 * scale + ratio / (scale * scale)) / 3;
    for (Vertex& vertex : ball.vertices)
        vertex.position = vertex.position * static_cast<float>(scale);
    return ball;
}

Vec3 inward_near(const Mesh& closed, DVec3 point) {
    double nearest = std::numeric_limits<double>::infinity();
    double squarest = 0;
    DVec3 outward{0, 1, 0};
    for (std::size_t i = 0; i < closed.indices.size(); i += 3) {
        const Corners corners = corners_of(closed, i);
        const DVec3 normal = normalized(area_vector(corners));
        const double height = std::abs(dot(point - corners[0], normal));
        if (!(height <= nearest * (1 + 1e-9)))
            continue;
        // Of faces that are nearest at an edge that they share, take the one that faces the point most
        // squarely.
        const double distance = distance_to(corners, normal, point);
        if (distance < nearest * (1 - 1e-9) || (distance <= nearest * (1 + 1e-9) && height > squarest)) {
            nearest = distance;
            squarest = height;
            outward = normal;
        }
    }
    return to_float(-outward);
}

double default_cell(const Mesh& closed, std::span<const CarveHit> hits) {
    const Box box = bounds_of(closed);
    const DVec3 size = box.max - box.min;
    const double longest = std::max({size.x, size.y, size.z});
    double area = 0;
    for (std::size_t i = 0; i < closed.indices.size(); i += 3)
        area += length(area_vector(corners_of(closed, i))) / 2;
    const double mean_thickness = 2 * volume_of(closed) / area;
    double cell = std::min(longest / 64, mean_thickness / 8);
    if (!hits.empty()) {
        std::vector<double> radii;
        for (const CarveHit& hit : hits)
            radii.push_back(hit.radius);
        std::ranges::sort(radii);
        cell = std::min(cell, radii[radii.size() / 2] / 4);
    }
    return round_down(std::max(cell, longest / 256));
}

} // namespace scree
