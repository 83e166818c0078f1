// Rays that see the ground and the solids together.
#include "solid/rays.h"
#include "world/solid_tree.h"
#include "world/world_state.h"

namespace scree {
namespace {

/// Fewer rays than this do not repay a tree over the solids.
constexpr std::size_t rays_for_a_tree = 16;
constexpr std::size_t rays_per_task = 2048;

WorldRayHit cast_at_ground(const Ground& ground, const Ray& ray) {
    const std::optional<RayHit> hit = ground.cast_ray(ray);
    return hit ? WorldRayHit{hit->distance, hit->surface.position, hit->surface.normal, hit->surface.material}
               : WorldRayHit{};
}

struct Batch {
    const Ground& ground;
    const SolidTree* solids; // Null if there are none.
    std::span<const Ray> rays;
    std::span<WorldRayHit> hits;
};

void cast_share(void* context, int task) {
    const auto& [ground, solids, rays, hits] = *static_cast<const Batch*>(context);
    for (std::size_t i = task * rays_per_task; i < std::min(rays.size(), (task + 1) * rays_per_task); ++i) {
        hits[i] = cast_at_ground(ground, rays[i]);
        if (const std::optional<Ray> unit = solids ? unit_ray(rays[i]) : std::nullopt)
            solids->cast_ray(*unit, hits[i]);
    }
}

} // namespace

WorldRayHit World::cast_ray(const Ray& ray) const {
    const WorldRayHit on_ground = cast_at_ground(ground(), ray);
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
    Batch batch{ground(), solids().empty() ? nullptr : &tree, rays, hits};
    const auto tasks = static_cast<int>((rays.size() + rays_per_task - 1) / rays_per_task);
    if (executor != nullptr && tasks > 1)
        executor->run(tasks, cast_share, &batch);
    else
        for (int task = 0; task < tasks; ++task)
            cast_share(&batch, task);
    return {};
}

} // namespace scree
