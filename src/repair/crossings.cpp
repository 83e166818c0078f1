#include "repair/crossings.h"

namespace scree::mending {
namespace {

constexpr std::size_t tries_per_face = 64, spare_tries = 8'000'000;

struct Triangle {
    std::array<DVec3, 3> corners;
    DVec3 normal;

    /// In its plane, and of unit length.
    DVec3 inward(Index side) const { return unit(cross(normal, corners[next_corner(side)] - corners[side])); }
};

/// Where one triangle's corners are, from the plane of another.
struct Heights {
    std::array<double, 3> values{}; ///< 0 within rounding.
    int above = 0, below = 0;

    Heights(const Triangle& of, const Triangle& base, double rounding) {
        for (int k = 0; k < 3; ++k) {
            const double height = dot(base.normal, of.corners[k] - base.corners[0]);
            above += int{height > rounding};
            below += int{height < -rounding};
            values[k] = std::abs(height) > rounding ? height : 0;
        }
    }
    bool straddle() const { return above > 0 && below > 0; }
    bool level() const { return above + below == 0; }
    bool meet_in_a_line() const { return straddle() || above + below < 2; }
};

bool a_side_separates(const Triangle& a, const Triangle& b, double rounding) {
    for (Index side = 0; side < 3; ++side) {
        const DVec3 inward = a.inward(side);
        if (std::ranges::all_of(b.corners,
                                [&](DVec3 p) { return dot(inward, p - a.corners[side]) <= rounding; }))
            return true;
    }
    return false;
}

/// Whether the line in which `blade` meets the plane of `base` passes through the inside of `base`.
bool cuts(const Triangle& blade, const Heights& heights, const Triangle& base, double rounding) {
    std::array<DVec3, 3> ends{};
    int count = 0;
    for (Index k = 0; k < 3; ++k) {
        const double here = heights.values[k];
        const double next = heights.values[next_corner(k)];
        if (here == 0)
            ends[count++] = blade.corners[k];
        else if (here * next < 0)
            ends[count++] = blade.corners[k] +
                            (blade.corners[next_corner(k)] - blade.corners[k]) * (here / (here - next));
    }
    double enter = 0;
    double leave = 1;
    for (Index side = 0; side < 3; ++side) {
        const DVec3 inward = base.inward(side);
        const double first = dot(inward, ends[0] - base.corners[side]) - rounding;
        const double second = dot(inward, ends[1] - base.corners[side]) - rounding;
        if (first <= 0 && second <= 0)
            return false;
        if (first < 0)
            enter = std::max(enter, first / (first - second));
        if (second < 0)
            leave = std::min(leave, first / (first - second));
    }
    return enter < leave;
}

bool interfere(const Triangle& a, const Triangle& b, double rounding) {
    const Heights of_b(b, a, rounding);
    if (!of_b.meet_in_a_line())
        return false;
    const Heights of_a(a, b, rounding);
    if (!of_a.meet_in_a_line())
        return false;
    if (of_a.level() || of_b.level())
        return !a_side_separates(a, b, rounding) && !a_side_separates(b, a, rounding);
    return (of_a.straddle() && cuts(b, of_b, a, rounding)) || (of_b.straddle() && cuts(a, of_a, b, rounding));
}

} // namespace

std::size_t count_crossing_pairs(const Surface& surface, const BoxTree& faces, std::size_t enough) {
    std::vector<DVec3> normals;
    normals.reserve(surface.faces.size());
    for (const Face& face : surface.faces)
        normals.push_back(unit(surface.area_vector(face)));
    const auto triangle = [&](Index face) {
        return Triangle{surface.corners(surface.faces[face]), normals[face]};
    };
    std::size_t found = 0;
    std::size_t tries_left = tries_per_face * surface.faces.size() + spare_tries;
    faces.each_pair([&](Index a, Index b) {
        if (interfere(triangle(a), triangle(b), surface.rounding))
            ++found;
        return found < enough && --tries_left > 0;
    });
    return found;
}

} // namespace scree::mending
