// Boxes that hold fields.
#include "core/trig.h"
#include "field/node.h"
#include "solid/shapes.h"

namespace scree::field {
namespace {

Box centered(DVec3 half, double margin) {
    return expanded({-half, half}, margin);
}

/// Holds a sector of a ring, whose extremes are at its corners or at quarter turns.
Box bent(const Box& box, double curvature) {
    constexpr double half_turn = std::numbers::pi;
    const double from =
        std::clamp(std::min(box.min.y * curvature, box.max.y * curvature), -half_turn, half_turn);
    const double to =
        std::clamp(std::max(box.min.y * curvature, box.max.y * curvature), -half_turn, half_turn);
    std::optional<Box> whole;
    for (const double angle : {from, to, -half_turn / 2, 0.0, half_turn / 2}) {
        const auto [sin, cos] = sin_cos(std::clamp(angle, from, to));
        for (const double x : {box.min.x, box.max.x}) {
            const double radius = std::max(0.0, 1 - curvature * x);
            const double bent_x = (1 - radius * cos) / curvature;
            const double bent_y = radius * sin / curvature;
            const Box line{{bent_x, bent_y, box.min.z}, {bent_x, bent_y, box.max.z}};
            whole = merged(whole.value_or(line), line);
        }
    }
    return *whole;
}

Box twisted(const Box& box) {
    const double radius = length(DVec2{std::max(-box.min.x, box.max.x), std::max(-box.min.z, box.max.z)});
    return {{-radius, box.min.y, -radius}, {radius, box.max.y, radius}};
}

std::optional<Box> warped_bounds(const Node& node, double level) {
    const std::optional<Box> box =
        bounds_at(*node.first, node.kind == Kind::affine ? level / node.amount : level);
    if (!box)
        return std::nullopt;
    if (node.kind == Kind::bend)
        return bent(*box, node.amount);
    if (node.kind == Kind::twist)
        return twisted(*box);
    const auto scaled = [&](DVec3 p) {
        return DVec3{p.x * node.size.x, p.y * node.size.y, p.z * node.size.z};
    };
    return bounds_of(Box{scaled(box->min), scaled(box->max)}, node.pose);
}

} // namespace

Box common_part(const Box& a, const Box& b) {
    const DVec3 min{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y), std::max(a.min.z, b.min.z)};
    const DVec3 max{std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y), std::min(a.max.z, b.max.z)};
    return {min, overlaps(a, b) ? max : min};
}

std::optional<Box> bounds_at(const Node& node, double level) {
    const DVec3 size = to_double(node.size);
    switch (node.kind) {
    case Kind::sphere:
    case Kind::capsule: return centered({0, size.y, 0}, size.x + level);
    case Kind::cylinder: return centered({size.x, size.y, size.x}, level);
    case Kind::box: return centered(size, level);
    case Kind::torus: return centered({size.x, 0, size.x}, size.y + level);
    case Kind::planes:
    case Kind::blobs:
    case Kind::mesh:
    case Kind::function:
        return node.extent ? std::optional(expanded(*node.extent, level + node.amount)) : std::nullopt;
    case Kind::affine:
    case Kind::bend:
    case Kind::twist: return warped_bounds(node, level);
    case Kind::inflate: return bounds_at(*node.first, std::max(0.0, level + node.amount));
    case Kind::noise: return bounds_at(*node.first, level + node.noise.amplitude);
    case Kind::unite: {
        const std::optional<Box> a = bounds_at(*node.first, level + node.amount / 4);
        const std::optional<Box> b = bounds_at(*node.second, level + node.amount / 4);
        return a && b ? std::optional(merged(*a, *b)) : std::nullopt;
    }
    case Kind::intersect: {
        const std::optional<Box> a = bounds_at(*node.first, level);
        const std::optional<Box> b = bounds_at(*node.second, level);
        if (a && b)
            return common_part(*a, *b);
        return a ? a : b;
    }
    default: return bounds_at(*node.first, level);
    }
}

} // namespace scree::field
