// The queries that put the surface and the caves together, and those that show the caves' blocks.
#include "core/fail.h"
#include "ground/cave_view.h"
#include "ground/ground_access.h"
#include "ground/outer_surface.h"

namespace scree {
namespace {

/// m. A point that is no further than this under a cave's floor has sunk into that, and not into the hill.
constexpr double sunk_depth = 0.5;
/// m. Two patches' surfaces differ by less than this, so a ray may go under one and meet a wall by the other.
constexpr double seam = 0.03;
/// m past a mouth from which a ray is cast again.
constexpr double restart = 1e-4;
constexpr int max_mouths = 256;
constexpr double max_reach = 1e12; // m

/// The first wall along a ray, no further than `lip` above the surface.
std::optional<GroundRayHit> cast_at_walls(const Ground& ground, DVec3 origin, DVec3 direction,
                                          double max_distance, double lip) {
    const CaveView own(field_of(ground));
    std::optional<CaveView> view = own;
    const std::optional<WallHit> hit =
        own.caves().cast(own.to_world(origin), normalized(rotate(own.field().frame.rotation, direction)),
                         max_distance, [&](DVec3 point) {
                             if (atlas_of(ground) != nullptr)
                                 view = cave_view_at(ground, point);
                             return view && view->depth(view->from_world(point)) >= -lip;
                         });
    if (!hit || !view)
        return std::nullopt;
    const DVec3 position = origin + direction * hit->distance;
    return GroundRayHit{hit->distance,
                        {.position = position,
                         .normal = to_float(rotate(inverse(own.field().frame.rotation), hit->normal)),
                         .material = view->material(view->from_world(own.to_world(position))),
                         .floor = atlas_of(ground) != nullptr ? length(position) : position.y}};
}

/// What a ray meets, given where it first meets the surface, which may be open there.
std::optional<GroundRayHit> cast_past_mouths(const Ground& ground, const Ray& ray, DVec3 direction,
                                             std::optional<GroundRayHit> outer) {
    const CaveView view(field_of(ground));
    double from = 0;
    for (int mouths = 0;; ++mouths) {
        const double to = outer ? outer->distance : std::min(ray.max_distance, max_reach);
        const double lip = mouths > 0 && atlas_of(ground) != nullptr ? seam : CaveView::lip;
        if (auto wall = cast_at_walls(ground, ray.origin + direction * from, direction, to - from, lip)) {
            wall->distance += from;
            return wall;
        }
        if (!outer || mouths == max_mouths || !view.in_air(outer->surface.position))
            return outer;
        from = to;
        outer = cast_at_outer_surface(ground, {ray.origin + direction * (to + restart), ray.direction,
                                               ray.max_distance - to - restart});
        if (outer)
            outer->distance += to + restart;
    }
}

/// Of unit length, or nothing if the ray is not valid.
std::optional<DVec3> direction_of(const Ray& ray) {
    const DVec3 direction = normalized(to_double(ray.direction));
    const bool valid = length(ray.origin) < 1e11 && is_finite(direction) && ray.max_distance >= 0;
    return valid ? std::optional(direction) : std::nullopt;
}

/// From in a cave's air, the first wall, unless the ray meets the surface before it. Taking them in this
/// order spares the surface a long walk under the hill.
std::optional<GroundRayHit> cast_from_inside(const Ground& ground, const Ray& ray) {
    const std::optional<DVec3> direction = direction_of(ray);
    const std::optional<GroundRayHit> wall =
        direction ? cast_at_walls(ground, ray.origin, *direction, std::min(ray.max_distance, max_reach),
                                  CaveView::lip)
                  : std::nullopt;
    return wall && !cast_at_outer_surface(ground, {ray.origin, ray.direction, wall->distance}) ? wall
                                                                                               : std::nullopt;
}

std::optional<GroundRayHit> cast_by_caves(const Ground& ground, const Ray& ray) {
    const CaveView view(field_of(ground));
    const Caves& caves = view.caves();
    const DVec3 start = view.to_world(ray.origin);
    const bool inside = contains(caves.bounds(), start) && caves.sample(start).distance < 0;
    std::optional<GroundRayHit> hit = inside ? cast_from_inside(ground, ray) : std::nullopt;
    if (hit)
        return hit;

    const auto passes_air = [&](DVec3 to) { return near_caves(ground, ray.origin, to); };
    hit = cast_at_outer_surface(ground, ray);
    if (hit && !passes_air(hit->surface.position))
        return hit;
    if (const std::optional<DVec3> direction = direction_of(ray);
        direction && (hit || passes_air(ray.origin + *direction * std::min(ray.max_distance, max_reach))))
        hit = cast_past_mouths(ground, ray, *direction, hit);
    return hit;
}

std::optional<Surface> cave_floor(const Ground& ground, DVec3 point, const Surface& outer) {
    const CaveView view(field_of(ground));
    const DVec3 up = ground.up(point);
    const auto floor_under = [&](DVec3 start) -> std::optional<Surface> {
        const std::optional<GroundRayHit> hit = cast_at_walls(ground, start, -up, 1e9, seam);
        return hit ? std::optional(hit->surface) : std::nullopt;
    };
    if (const double depth = dot(outer.position - point, up); depth > 0) {
        if (view.caves().sample(view.to_world(point)).distance < 0)
            return floor_under(point);
        constexpr int tries = 4;
        for (int i = 1; i <= tries; ++i)
            if (const double rise = sunk_depth * i / tries; rise < depth && view.in_air(point + up * rise))
                return floor_under(point + up * rise);
    }
    return view.in_air(outer.position) ? floor_under(outer.position) : std::nullopt;
}

Result<> check_block(const Ground& ground, CaveId block) {
    if (!ground.has_cave(block))
        return fail(ErrorCode::not_found, "there is no block of cave at ({}, {}, {})", block.x, block.y,
                    block.z);
    return {};
}

} // namespace

std::optional<Surface> Ground::surface_at(DVec3 point) const {
    const std::optional<Surface> outer = outer_surface_at(*this, point);
    if (outer && has_caves(*field_))
        if (const std::optional<Surface> floor = cave_floor(*this, point, *outer))
            return floor;
    return outer;
}

bool over_cave_floor(const Ground& ground, DVec3 point) {
    if (!has_caves(field_of(ground)))
        return false;
    const std::optional<Surface> outer = outer_surface_at(ground, point);
    return outer && cave_floor(ground, point, *outer);
}

bool Ground::contains(DVec3 point) const {
    const std::optional<Surface> outer = is_finite(point) ? outer_surface_at(*this, point) : std::nullopt;
    if (!outer || !(dot(outer->position - point, up(point)) > 0))
        return false;
    return !has_caves(*field_) || field_->caves->sample(CaveView(*field_).to_world(point)).distance >= 0;
}

std::optional<GroundRayHit> Ground::cast_ray(const Ray& ray) const {
    return has_caves(*field_) ? cast_by_caves(*this, ray) : cast_at_outer_surface(*this, ray);
}

bool near_caves(const Ground& ground, DVec3 from, DVec3 to) {
    const CaveView view(field_of(ground));
    const DVec3 start = view.to_world(from);
    const DVec3 end = view.to_world(to);
    const Box path = expanded(merged({start, start}, {end, end}), seam);
    return overlaps(path, view.caves().bounds()) && view.caves().has_air(path);
}

std::vector<CaveId> Ground::caves() const {
    return has_caves(*field_) ? field_->caves->blocks() : std::vector<CaveId>();
}

bool Ground::has_cave(CaveId block) const {
    return has_caves(*field_) && field_->caves->has_block(block);
}

Box Ground::cave_bounds(CaveId block) const {
    return field_->caves != nullptr ? field_->caves->bounds_of(block) : Box{};
}

Result<> Ground::cave_mesh(CaveId block, int level, Mesh& mesh) const {
    if (level < 0 || level > max_cave_level)
        return fail(ErrorCode::invalid_value, "a cave's level must be from 0 to {}, not {}", max_cave_level,
                    level);
    SCREE_TRY(check_block(*this, block));
    field_->caves->mesh(block, level, mesh);
    return {};
}

Result<> Ground::read_cave(CaveId block, std::span<float> out) const {
    constexpr std::size_t side = cave_cells + 1;
    if (out.size() != side * side * side)
        return fail(ErrorCode::invalid_value, "a block of cave has {} samples, but the array has {} values",
                    side * side * side, out.size());
    SCREE_TRY(check_block(*this, block));
    field_->caves->read(block, out);
    return {};
}

} // namespace scree
