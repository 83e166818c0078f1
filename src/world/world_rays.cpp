// Rays that see the ground and the solids together.
#include "world/world_state.h"

namespace scree {

WorldRayHit World::cast_ray(const Ray& ray) const {
    WorldRayHit nearest;
    if (const std::optional<RayHit> hit = ground().cast_ray(ray))
        nearest = {hit->distance, hit->surface.position, hit->surface.normal, hit->surface.material};
    if (const auto hit =
            cast_ray_at_solids({ray.origin, ray.direction, std::min(ray.max_distance, nearest.distance)}))
        nearest = {hit->surface.distance, hit->surface.position, hit->surface.normal,
                   hit->surface.facet.material, hit->solid};
    return nearest;
}

} // namespace scree
