// The icosahedron and its subdivision.
#include <scree/planet.h>

#include "core/trig.h"

namespace scree {
namespace {

using Corners = std::array<DVec3, 3>;

/// Every three vertices that are each other's nearest make a face.
std::array<Corners, 20> make_faces() {
    std::vector<DVec3> vertices;
    for (const double a : {1.0, -1.0})
        for (const double b : {std::numbers::phi, -std::numbers::phi})
            for (const DVec3 vertex : {DVec3{0, a, b}, DVec3{b, 0, a}, DVec3{a, b, 0}})
                vertices.push_back(normalized(vertex));
    const auto adjacent = [&](int i, int j) { return dot(vertices[i], vertices[j]) > 0.4; };
    std::array<Corners, 20> faces;
    int count = 0;
    for (int i = 0; i < 12; ++i)
        for (int j = i + 1; j < 12; ++j)
            for (int k = i + 1; k < 12; ++k)
                if (j != k && adjacent(i, j) && adjacent(j, k) && adjacent(k, i) &&
                    dot(vertices[i], cross(vertices[j], vertices[k])) > 0)
                    faces[count++] = {vertices[i], vertices[j], vertices[k]};
    return faces;
}

const std::array<Corners, 20>& faces() {
    static const std::array<Corners, 20> all = make_faces();
    return all;
}

DVec3 middle(DVec3 a, DVec3 b) {
    return normalized(a + b);
}

/// Each is opposite the corner of the same index.
Corners middles_of(const Corners& c) {
    return {middle(c[1], c[2]), middle(c[2], c[0]), middle(c[0], c[1])};
}

Corners child_corners(const Corners& c, const Corners& m, int child) {
    switch (child) {
    case 0: return {c[0], m[2], m[1]};
    case 1: return {m[2], c[1], m[0]};
    case 2: return {m[1], m[0], c[2]};
    default: return m;
    }
}

} // namespace

DVec3 direction_of(LatLon place) {
    const SinCos north = sin_cos(place.latitude);
    const SinCos east = sin_cos(place.longitude);
    return {north.cos * east.sin, north.sin, north.cos * east.cos};
}

LatLon lat_lon_of(DVec3 direction) {
    return {arc_tangent(direction.y, length(horizontal(direction))), arc_tangent(direction.x, direction.z)};
}

DVec3 heading_at(LatLon place, double heading) {
    const SinCos longitude = sin_cos(place.longitude);
    const DVec3 east{longitude.cos, 0, -longitude.sin};
    const SinCos turn = sin_cos(heading);
    return cross(direction_of(place), east) * turn.cos + east * turn.sin;
}

PatchId patch_at(DVec3 direction, int level) {
    const auto* const face = &*std::ranges::max_element(
        faces(), {}, [&](const Corners& c) { return dot(direction, c[0] + c[1] + c[2]); });
    PatchId patch{0, static_cast<std::uint64_t>(face - faces().data())};
    for (Corners corners = *face; patch.level < std::min(level, max_patch_level);) {
        const Corners m = middles_of(corners);
        // The difference keeps its precision where the two are nearly the same.
        const auto beyond = [&](DVec3 from, DVec3 to) { return dot(direction, cross(from, to - from)) < 0; };
        int child = 0;
        while (child < 3 && !beyond(m[(child + 1) % 3], m[(child + 2) % 3]))
            ++child;
        corners = child_corners(corners, m, child);
        patch = child_of(patch, child);
    }
    return patch;
}

std::array<DVec3, 3> corners_of(PatchId patch) {
    patch.level = std::clamp(patch.level, 0, max_patch_level);
    Corners corners = faces()[(patch.index >> (2 * patch.level)) % 20];
    for (int shift = 2 * patch.level - 2; shift >= 0; shift -= 2)
        corners = child_corners(corners, middles_of(corners), static_cast<int>(patch.index >> shift & 3));
    return corners;
}

std::vector<PatchId> neighbors_of(PatchId patch) {
    // No patch spans less than 54 degrees at a corner, so eight probes round it find them all.
    const Corners corners = corners_of(patch);
    std::vector<PatchId> found;
    for (int i = 0; i < 3; ++i) {
        const DVec3 across = cross(corners[i], corners[(i + 1) % 3] - corners[i]) / 8;
        const DVec3 along = cross(across, corners[i]);
        for (const DVec2 probe : {DVec2{1, 0.414}, DVec2{0.414, 1}, DVec2{-0.414, 1}, DVec2{-1, 0.414}})
            for (const double sign : {1.0, -1.0})
                found.push_back(
                    patch_at(corners[i] + (along * probe.x + across * probe.z) * sign, patch.level));
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    std::erase(found, patch);
    return found;
}

std::vector<DVec3> lattice_of(PatchId patch, int splits) {
    const std::size_t n = std::size_t{1} << std::clamp(splits, 0, max_lattice_splits);
    std::vector<DVec3> points((n + 1) * (n + 2) / 2);
    const auto at = [&](std::size_t row, std::size_t column) -> DVec3& {
        return points[row * (row + 1) / 2 + column];
    };
    const Corners corners = corners_of(patch);
    at(0, 0) = corners[0];
    at(n, 0) = corners[1];
    at(n, n) = corners[2];
    // Every edge belongs to exactly one triangle that points at row 0.
    for (std::size_t step = n; step > 1; step /= 2) {
        const std::size_t half = step / 2;
        for (std::size_t row = 0; row < n; row += step) {
            for (std::size_t column = 0; column <= row; column += step) {
                const Corners m =
                    middles_of({at(row, column), at(row + step, column), at(row + step, column + step)});
                at(row + step, column + half) = m[0];
                at(row + half, column + half) = m[1];
                at(row + half, column) = m[2];
            }
        }
    }
    return points;
}

} // namespace scree
