#include "solid/rays.h"

namespace scree {

std::optional<Ray> unit_ray(const Ray& ray) {
    const double size = length(to_double(ray.direction));
    if (!is_finite(ray.origin) || !is_finite(ray.direction) || size == 0 || !(ray.max_distance >= 0))
        return std::nullopt;
    return Ray{ray.origin, to_float(to_double(ray.direction) / size), ray.max_distance};
}

bool enters(const Ray& ray, const Box& box) {
    double from = 0;
    double to = ray.max_distance;
    const auto crosses = [&](double start, double way, double min, double max) {
        constexpr double margin = 1e-6; // m. The box of a flat part has no thickness.
        if (way == 0)
            return start >= min - margin && start <= max + margin;
        const double first = (min - margin - start) / way;
        const double second = (max + margin - start) / way;
        from = std::max(from, std::min(first, second));
        to = std::min(to, std::max(first, second));
        return from <= to;
    };
    return crosses(ray.origin.x, ray.direction.x, box.min.x, box.max.x) &&
           crosses(ray.origin.y, ray.direction.y, box.min.y, box.max.y) &&
           crosses(ray.origin.z, ray.direction.z, box.min.z, box.max.z);
}

std::optional<SurfaceHit> cast_ray_at(const Mesh& mesh, const Ray& ray) {
    const DVec3 way = to_double(ray.direction);
    std::optional<SurfaceHit> nearest;
    for (std::size_t i = 0; i < mesh.facets.size(); ++i) {
        const auto corner = [&](std::size_t k) {
            return to_double(mesh.vertices[mesh.indices[3 * i + k]].position) - ray.origin;
        };
        const DVec3 a = corner(0);
        const DVec3 b = corner(1);
        const DVec3 c = corner(2);
        // Two triangles get exactly opposite values for the edge that they share, so no ray slips between.
        if (dot(way, cross(a, b)) > 0 || dot(way, cross(b, c)) > 0 || dot(way, cross(c, a)) > 0)
            continue;
        const DVec3 normal = cross(b - a, c - a);
        if (!(dot(normal, way) < 0))
            continue;
        const double distance = dot(normal, a) / dot(normal, way);
        if (distance >= 0 && distance <= (nearest ? nearest->distance : ray.max_distance))
            nearest = {distance, ray.origin + way * distance, to_float(normalized(normal)), mesh.facets[i]};
    }
    return nearest;
}

} // namespace scree
