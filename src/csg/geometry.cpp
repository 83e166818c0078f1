#include "csg/geometry.h"

namespace scree::csg {
namespace {

exact::Point exact_point(const Point& point, Planes planes) {
    if (point.on_grid())
        return exact::point_at(widened(key_of(point.at)));
    return exact::meet(planes[point.planes[0]].exact, planes[point.planes[1]].exact,
                       planes[point.planes[2]].exact);
}

double sum_of_sizes(DVec3 v) {
    return std::abs(v.x) + std::abs(v.y) + std::abs(v.z);
}

/// Moves each coordinate that is nearly half way between two of the grid to the side where the truth is.
void settle_halves(Point& point, Planes planes) {
    const exact::Point truth = exact_point(point, planes);
    std::array<double, 3> at{point.at.x, point.at.y, point.at.z};
    for (int axis = 0; axis < 3; ++axis) {
        const double half = std::floor(at[axis]) + 0.5;
        if (std::abs(at[axis] - half) > slack)
            continue;
        const exact::Plane middle{on_axis<std::int64_t>(axis, 2), static_cast<std::int64_t>(-2 * half)};
        at[axis] = exact::side(middle, truth) >= 0 ? std::max(at[axis], half)
                                                   : std::min(at[axis], half - slack / 16);
    }
    point.at = {at[0], at[1], at[2]};
}

} // namespace

Plane::Plane(const exact::Plane& plane) : exact(plane) {
    const DVec3 rough = exact::to_double(plane.normal);
    const double scale = 1 / length(rough);
    normal = rough * scale;
    offset = exact::to_double(plane.offset) * scale;
}

Point meet(Planes planes, Index a, Index b, Index c) {
    const Plane& p = planes[a];
    const Plane& q = planes[b];
    const Plane& r = planes[c];
    const DVec3 qr = cross(q.normal, r.normal);
    const double w = dot(p.normal, qr);
    const DVec3 sum =
        qr * p.offset + cross(r.normal, p.normal) * q.offset + cross(p.normal, q.normal) * r.offset;
    Point point{DVec3{} - sum * (1 / w), {a, b, c}};
    // 32 roundings of the largest term cover those of the planes and of Cramer's rule.
    const double error =
        (sum_of_sizes({p.offset, q.offset, r.offset}) + sum_of_sizes(point.at) + 1) * 0x1p-48;
    if (!(error < slack * std::abs(w)))
        point.at = exact::approximate(exact_point(point, planes));
    if (!(std::abs(point.at.x) <= reach && std::abs(point.at.y) <= reach && std::abs(point.at.z) <= reach))
        return {};

    const Key key = key_of(point.at);
    const DVec3 rest = point.at - position_of(key);
    const double furthest = std::max({std::abs(rest.x), std::abs(rest.y), std::abs(rest.z)});
    const auto holds_key = [&](const Plane& plane) { return exact::side(plane.exact, widened(key)) == 0; };
    if (furthest <= slack && holds_key(p) && holds_key(q) && holds_key(r))
        return {position_of(key)};
    if (furthest >= 0.5 - slack)
        settle_halves(point, planes);
    return point;
}

int exact_side(const Plane& plane, const Point& point, Planes planes) {
    if (point.on_grid())
        return exact::side(plane.exact, widened(key_of(point.at)));
    for (const Index index : point.planes) {
        const exact::Plane& own = planes[index].exact;
        if (own == plane.exact || (own.normal == -plane.exact.normal && own.offset == -plane.exact.offset))
            return 0;
    }
    return exact::side(plane.exact, exact_point(point, planes));
}

int compare(const Point& a, Planes of_a, const Point& b, Planes of_b, int axis) {
    const double gap = along(a.at, axis) - along(b.at, axis);
    if (std::abs(gap) > doubt)
        return gap > 0 ? 1 : -1;
    if (a.on_grid() && b.on_grid())
        return 0;
    return exact::compare(exact_point(a, of_a), exact_point(b, of_b), axis);
}

bool coincide(const Point& a, const Point& b, Planes planes) {
    if (sum_of_sizes(a.at - b.at) > 2 * doubt)
        return false;
    return std::ranges::all_of(b.planes, [&](Index plane) {
        return b.on_grid() ? a.on_grid() : side(planes[plane], a, planes) == 0;
    });
}

std::array<exact::Int128, 3> exact_cross(IVec3 a, IVec3 b) {
    using exact::multiply;
    return {multiply(a.y, b.z) - multiply(a.z, b.y), multiply(a.z, b.x) - multiply(a.x, b.z),
            multiply(a.x, b.y) - multiply(a.y, b.x)};
}

DVec3 direction(const Plane& a, const Plane& b) {
    const DVec3 rough = cross(a.normal, b.normal);
    if (sum_of_sizes(rough) > 1e-9)
        return rough;
    const auto [x, y, z] = exact_cross(a.exact.normal, b.exact.normal);
    const DVec3 wide{exact::to_double(x), exact::to_double(y), exact::to_double(z)};
    return wide == DVec3{} ? wide : normalized(wide) * 1e-9;
}

} // namespace scree::csg
