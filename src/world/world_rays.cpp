// Rays that see the ground and the solids together.
#include "ground/atlas.h"
#include "ground/cave_view.h"
#include "ground/outer_surface.h"
#include "ground/ray_bundle.h"
#include "solid/rays.h"
#include "world/solid_tree.h"
#include "world/world_state.h"

namespace scree {
namespace {

/// Fewer rays than these do not repay a tree over the solids, and unpacking the ground.
constexpr std::size_t rays_for_a_tree = 16, rays_for_bundles = 2048;
constexpr std::size_t bundle_size = RayBundler::max_rays;
/// m over a planet's relief. From higher up, rays would have a patch built that they may never reach.
constexpr double highest_bundle = 200;

WorldRayHit as_world_hit(const std::optional<GroundRayHit>& hit) {
    return hit ? WorldRayHit{hit->distance, hit->surface.position, hit->surface.normal, hit->surface.material}
               : WorldRayHit{};
}

/// A ray that is not valid goes nowhere.
DVec3 end_of(const Ray& ray, const std::optional<GroundRayHit>& hit) {
    if (hit)
        return hit->surface.position;
    const std::optional<Ray> unit = unit_ray(ray);
    return unit ? ray.origin + to_double(unit->direction) * std::min(ray.max_distance, 1e11) : ray.origin;
}

/// From there, a bundle would only find that each of its rays starts under the surface.
bool under_a_roof(const Ground& ground, DVec3 point) {
    if (!has_caves(field_of(ground)) || !is_finite(point) || !near_caves(ground, point, point))
        return false;
    const std::optional<Surface> outer = outer_surface_at(ground, point);
    return outer && dot(outer->position - point, ground.up(point)) > 0;
}

/// One thread's casts at the ground.
class GroundCaster {
public:
    explicit GroundCaster(const World& world) : ground_(world.ground()), planet_(world.planet()) {}

    void cast(std::span<const Ray> rays, std::span<WorldRayHit> hits) {
        const std::span found = std::span(found_).first(rays.size());
        if (planet_)
            cast_at_chart(rays, found);
        else
            bundler_.cast(ground_, rays, found);
        const bool caves = has_caves(field_of(ground_));
        for (std::size_t i = 0; i < rays.size(); ++i) {
            hits[i] = as_world_hit(found[i]);
            if (caves && near_caves(ground_, rays[i].origin, end_of(rays[i], found[i])))
                hits[i] = as_world_hit(ground_.cast_ray(rays[i]));
        }
    }

private:
    /// Most rays start and end on the patch where the first starts.
    void cast_at_chart(std::span<const Ray> rays, std::span<std::optional<GroundRayHit>> found) {
        const DVec3 eye = rays[0].origin;
        const std::optional<Chart> chart =
            length(eye) > 1 && length(eye) < 1e11 &&
                    length(eye) - planet_->radius() - planet_->land_at(eye).height < highest_bundle
                ? ground_.chart_at(eye)
                : std::nullopt;
        if (!chart) {
            std::ranges::transform(rays, found.begin(),
                                   [&](const Ray& ray) { return cast_at_outer_surface(ground_, ray); });
            return;
        }
        const Pose& frame = chart->frame;
        const std::span local = std::span(local_).first(rays.size());
        std::ranges::transform(rays, local.begin(), [&](const Ray& ray) {
            return Ray{to_local(frame, ray.origin), rotate(inverse(frame.rotation), ray.direction),
                       ray.max_distance};
        });
        bundler_.cast(chart->ground, local, found);

        const PatchWalls walls(chart->patch);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const Ray& ray = rays[i];
            if (found[i])
                found[i]->surface = from_chart(frame, found[i]->surface);
            if (!(walls.clearance(ray.origin) > 1 && walls.clearance(end_of(ray, found[i])) > 0))
                found[i] = cast_at_outer_surface(ground_, ray);
        }
    }

    const Ground& ground_;
    const Planet* planet_;
    RayBundler bundler_;
    std::vector<Ray> local_{bundle_size};
    std::vector<std::optional<GroundRayHit>> found_{bundle_size};
};

struct Batch {
    const World& world;
    const SolidTree& solids;
    std::span<const Ray> rays;
    std::span<WorldRayHit> hits;
    std::size_t share; ///< Rays to a task. It does not depend on the threads, so neither do the results.
};

void cast_share(void* context, int task) {
    const auto& [world, solids, rays, hits, share] = *static_cast<const Batch*>(context);
    std::optional<GroundCaster> caster;
    if (rays.size() >= rays_for_bundles)
        caster.emplace(world);
    const std::size_t end = std::min(rays.size(), (task + 1) * share);
    for (std::size_t first = task * share; first < end; first += bundle_size) {
        const auto some = rays.subspan(first, std::min(bundle_size, end - first));
        const auto found = hits.subspan(first, some.size());
        if (caster && !under_a_roof(world.ground(), some[0].origin))
            caster->cast(some, found);
        else
            std::ranges::transform(some, found.begin(), [&](const Ray& ray) {
                return as_world_hit(world.ground().cast_ray(ray));
            });
        solids.cast_rays(some, found);
    }
}

} // namespace

WorldRayHit World::cast_ray(const Ray& ray) const {
    const WorldRayHit on_ground = as_world_hit(ground().cast_ray(ray));
    const std::optional<SolidRayHit> hit =
        cast_ray_at_solids({ray.origin, ray.direction, std::min(ray.max_distance, on_ground.distance)});
    if (!hit)
        return on_ground;
    const SurfaceHit& surface = hit->surface;
    return {surface.distance, surface.position, surface.normal, surface.facet.material, hit->solid};
}

Result<> World::cast_rays(std::span<const Ray> rays, std::span<WorldRayHit> hits, Executor* executor) const {
    if (rays.size() != hits.size())
        return fail(ErrorCode::invalid_value, "there are {} rays, but room for {} hits", rays.size(),
                    hits.size());
    if (rays.size() < rays_for_a_tree) {
        std::ranges::transform(rays, hits.begin(), [&](const Ray& ray) { return cast_ray(ray); });
        return {};
    }
    const SolidTree tree(state_->solids.table());
    Batch batch{*this, tree, rays, hits, 8 * bundle_size};
    const auto tasks = static_cast<int>((rays.size() + batch.share - 1) / batch.share);
    if (executor != nullptr && tasks > 1)
        executor->run(tasks, cast_share, &batch);
    else
        for (int task = 0; task < tasks; ++task)
            cast_share(&batch, task);
    return {};
}

} // namespace scree
