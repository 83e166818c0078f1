#pragma once

#include <scree/math.h>

#include <optional>

namespace scree::field {

/// Distances along a ray.
struct RayStretch {
    double from, to;
};

/// The part of a ray that lies in a box, if any.
inline std::optional<RayStretch> stretch_in(const Ray& ray, const Box& box) {
    RayStretch stretch{0, ray.max_distance};
    const DVec3 direction = to_double(ray.direction);
    for (const auto axis : {&DVec3::x, &DVec3::y, &DVec3::z}) {
        const double min = box.min.*axis - ray.origin.*axis;
        const double max = box.max.*axis - ray.origin.*axis;
        if (direction.*axis == 0) {
            if (min > 0 || max < 0)
                return std::nullopt;
            continue;
        }
        stretch.from = std::max(stretch.from, std::min(min / direction.*axis, max / direction.*axis));
        stretch.to = std::min(stretch.to, std::max(min / direction.*axis, max / direction.*axis));
    }
    return stretch.from <= stretch.to ? std::optional(stretch) : std::nullopt;
}

} // namespace scree::field
