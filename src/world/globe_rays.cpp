// A ray against a planet. It strides over the relief while it is high, and then goes from patch to patch,
// building the map only of those whose ground it comes close to.
#include "ground/outer_surface.h"
#include "world/globe.h"

namespace scree {
namespace {

/// No relief is steeper than this, so a ray that is h above it can go h / (1 + this) safely.
constexpr double steepest = 3;
/// m. Nothing that is heaped on the relief is higher, and so a ray above this meets no patch's ground.
constexpr double highest_heap = 400;
/// m that a cast runs on past a border, and that one may start under the ground there. Two patches' grounds
/// differ by a centimetre or so.
constexpr double overlap = 1, seam = 0.1;

DVec3 along(const Ray& ray, double distance) {
    return ray.origin + to_double(ray.direction) * distance;
}

double altitude(const Planet& planet, DVec3 point) {
    return length(point) - planet.radius() - planet.land_at(point).height;
}

/// How far the ray goes before it leaves a patch.
double exit_from(PatchId patch, const Ray& ray) {
    double exit = std::numeric_limits<double>::infinity();
    for (const DVec3 inward : PatchWalls(patch).inward)
        if (const double closing = -dot(to_double(ray.direction), inward); closing > 0)
            exit = std::min(exit, dot(ray.origin, inward) / closing);
    return exit;
}

} // namespace

std::optional<Chart> Globe::chart_near(DVec3 point, double reach) const {
    if (const Site* last = last_site_;
        (last != nullptr && last->walls.clearance(point) > 0) || !(length(point) > 1 && length(point) < 1e11))
        return chart_at(point);
    const PatchId patch = patch_at(point, planet_.physics_level());
    Lock lock(mutex_);
    const auto found = sites_.find(patch);
    const bool awake = found != sites_.end() && found->second.awake;
    const double heaped = found != sites_.end() && found->second.changed ? highest_heap : 2;
    lock.unlock();
    if (!awake && altitude(planet_, point) > heaped + reach * (1 + steepest))
        return std::nullopt;
    return chart_at(point);
}

bool Globe::may_hit(PatchId patch, const Ray& ray, double from, double to) const {
    {
        const Lock lock(mutex_);
        if (const auto found = sites_.find(patch);
            found != sites_.end() && (found->second.awake || found->second.changed))
            return true;
    }
    for (double distance = from; distance < to + overlap;) {
        const double height = altitude(planet_, along(ray, distance));
        if (height < 2)
            return true;
        distance += height / (1 + steepest);
    }
    return false;
}

std::optional<GroundRayHit> Globe::cast_over(PatchId patch, const Ray& ray, double from, double to) const {
    const Chart chart = chart_of(patch);
    const Ray local{to_local(chart.frame, along(ray, from)),
                    rotate(inverse(chart.frame.rotation), ray.direction), to - from};
    const std::optional<Surface> at_start =
        from > 0 ? outer_surface_at(chart.ground, local.origin) : std::nullopt;
    if (at_start && at_start->position.y >= local.origin.y && at_start->position.y < local.origin.y + seam &&
        dot(at_start->normal, local.direction) < 0)
        return GroundRayHit{from, from_chart(chart.frame, *at_start)};
    const std::optional<GroundRayHit> hit = cast_at_outer_surface(chart.ground, local);
    return hit ? std::optional(GroundRayHit{from + hit->distance, from_chart(chart.frame, hit->surface)})
               : std::nullopt;
}

std::optional<GroundRayHit> Globe::cast_ray(const Ray& ray) const {
    // Most rays start and end on the patch of the last query.
    if (const Site* last = last_site_; last != nullptr && last->walls.clearance(ray.origin) > overlap) {
        const Pose& frame = last->frame;
        const Ray local{to_local(frame, ray.origin), rotate(inverse(frame.rotation), ray.direction),
                        ray.max_distance};
        const std::optional<GroundRayHit> hit = cast_at_outer_surface(ground_of(last->tract->field()), local);
        if (last->walls.clearance(along(ray, hit ? hit->distance : ray.max_distance)) > 0)
            return hit ? std::optional(GroundRayHit{hit->distance, from_chart(frame, hit->surface)})
                       : std::nullopt;
    }

    // The stretch of the ray that lies within the sphere round everything.
    const DVec3 way = to_double(ray.direction);
    const double nearest = -dot(ray.origin, way) / dot(way, way);
    const double outermost = planet_.def().outer_radius + highest_heap;
    const double half = std::sqrt(outermost * outermost - dot(along(ray, nearest), along(ray, nearest)));
    if (!(half > 0))
        return std::nullopt;
    const double end = std::min(ray.max_distance, nearest + half);

    for (double distance = std::max(0.0, nearest - half); distance <= end;) {
        const DVec3 point = along(ray, distance);
        if (length(point) < planet_.def().inner_radius - highest_heap)
            return std::nullopt;
        const double height = end - distance > highest_heap ? altitude(planet_, point) : 0;
        if (std::abs(height) > highest_heap) {
            distance += std::abs(height) / (1 + steepest);
            continue;
        }
        const PatchId patch = patch_at(point, planet_.physics_level());
        const double exit = std::clamp(exit_from(patch, ray), distance, distance + 4 * highest_heap);
        const double to = std::min(exit + overlap, end);
        if (may_hit(patch, ray, distance, to))
            if (const std::optional<GroundRayHit> hit = cast_over(patch, ray, distance, to))
                return hit;
        distance = exit + overlap / 2;
    }
    return std::nullopt;
}

} // namespace scree
