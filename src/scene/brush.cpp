#include "scene/brush.h"

#include "core/hull.h"

namespace scree {
namespace {

using Side = Brush::Side;
using Polygon = std::vector<DVec3>;

/// m. Sizes come as floats, so faces that were meant to be flush miss each other by up to about this.
constexpr double tolerance = 1e-4;
constexpr double larger_than_any = 1e5; // m

double height_above(const Side& side, DVec3 point) {
    return dot(side.normal, point) - side.distance;
}

bool along_an_axis(DVec3 normal) {
    return std::max({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)}) == 1;
}

/// A turn through a right angle is not exact in floats, and a box should stay a box.
DVec3 straightened(DVec3 normal) {
    const auto flush = [](double part) { return std::abs(part) < 1e-5 ? 0 : part; };
    return normalized(DVec3{flush(normal.x), flush(normal.y), flush(normal.z)});
}

Polygon square_on(const Side& side) {
    const DVec3 n = side.normal;
    const DVec3 u =
        normalized(cross(n, std::abs(n.y) < 0.7 ? DVec3{0, 1, 0} : DVec3{1, 0, 0})) * larger_than_any;
    const DVec3 v = cross(n, u);
    const DVec3 middle = n * side.distance;
    return {middle + u + v, middle - u + v, middle - u - v, middle + u - v};
}

Polygon clip(const Polygon& polygon, const Side& side) {
    Polygon kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const DVec3 from = polygon[i];
        const DVec3 to = polygon[(i + 1) % polygon.size()];
        const double a = height_above(side, from);
        const double b = height_above(side, to);
        if (a <= tolerance)
            kept.push_back(from);
        if (std::min(a, b) < -tolerance && std::max(a, b) > tolerance)
            kept.push_back(from + (to - from) * (a / (a - b)));
    }
    return kept;
}

} // namespace

Brush::Brush(std::span<const DVec3> points) {
    std::vector<Vec3> rounded(points.size());
    std::ranges::transform(points, rounded.begin(), [&](DVec3 point) { return to_float(point - points[0]); });
    Hull hull;
    if (!hull.build(rounded))
        return;
    std::vector<std::uint32_t> indices;
    hull.append_triangles(indices);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const std::array triangle{points[indices[i]], points[indices[i + 1]], points[indices[i + 2]]};
        const auto holds_triangle = [&](const Side& side) {
            return std::ranges::all_of(triangle, [&](DVec3 p) { return height_above(side, p) > -tolerance; });
        };
        const DVec3 area = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
        if (length(area) < tolerance * tolerance || std::ranges::any_of(sides_, holds_triangle))
            continue;
        const DVec3 normal = straightened(normalized(area));
        sides_.push_back({normal, dot(normal, triangle[0])});
    }
    // Upright sides cut first, so that a wall is left as whole piers with panels between them.
    std::ranges::stable_sort(sides_, {}, [](const Side& side) { return side.normal.y != 0; });
    find_corners();
}

void Brush::find_corners() {
    std::vector<Side> touching;
    for (const Side& side : sides_) {
        Polygon face = square_on(side);
        for (const Side& other : sides_)
            face = clip(face, other);
        if (face.size() >= 3)
            touching.push_back(side);
        for (const DVec3 point : face)
            if (std::ranges::none_of(corners_,
                                     [&](DVec3 known) { return length(known - point) < tolerance; }))
                corners_.push_back(point);
    }
    sides_ = std::move(touching);
}

Box Brush::bounds() const {
    Box box{corners_[0], corners_[0]};
    for (const DVec3 corner : corners_)
        box = merged(box, {corner, corner});
    return box;
}

bool Brush::is_box() const {
    return std::ranges::all_of(sides_, along_an_axis, &Side::normal);
}

Brush Brush::clipped(const Side& side) const {
    if (std::ranges::none_of(corners_, [&](DVec3 p) { return height_above(side, p) < -2 * tolerance; }))
        return {};
    if (std::ranges::none_of(corners_, [&](DVec3 p) { return height_above(side, p) > 2 * tolerance; }))
        return *this;
    Brush smaller;
    smaller.sides_ = sides_;
    smaller.sides_.push_back(side);
    smaller.find_corners();
    return smaller;
}

void Brush::subtract(const Brush& cutter, std::vector<Brush>& out) const {
    std::vector<Brush> outside;
    Brush rest = *this;
    for (const Side& side : cutter.sides_) {
        if (Brush beyond = rest.clipped({-side.normal, -side.distance}); !beyond.empty())
            outside.push_back(std::move(beyond));
        rest = rest.clipped(side);
    }
    if (rest.empty() || cutter.empty())
        out.push_back(*this);
    else
        out.insert(out.end(), outside.begin(), outside.end());
}

} // namespace scree
