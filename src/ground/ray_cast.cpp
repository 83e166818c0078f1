// The public ray cast: it checks a ray, and hands it to a planet's charts or to the one surface.
#include <scree/ground.h>

#include "ground/atlas.h"
#include "ground/outer_surface.h"
#include "ground/surface_cast.h"

namespace scree {

std::optional<GroundRayHit> cast_at_outer_surface(const Ground& ground, const Ray& ray) {
    const DVec3 start = ray.origin - field_of(ground).grid.origin();
    const DVec3 direction = normalized(to_double(ray.direction));
    // From farther than this, a double could not tell one cell from the next.
    constexpr double max_range = 1e11;
    if (!(length(start) < max_range && is_finite(direction) && ray.max_distance >= 0))
        return std::nullopt;
    if (atlas_of(ground))
        return atlas_of(ground)->cast_ray({ray.origin, to_float(direction), ray.max_distance});
    return cast_at_surface(field_of(ground), start, direction, std::min(ray.max_distance, 2 * max_range));
}

} // namespace scree
