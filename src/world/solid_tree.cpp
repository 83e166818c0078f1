#include "world/solid_tree.h"

namespace scree {

SolidTree::SolidTree(const SolidTable& table) {
    std::vector<Node> leaves;
    leaves.reserve(table.ids().size());
    for (const SolidId id : table.ids())
        leaves.push_back({.bounds = expanded(table.bounds(id), 1e-6), .solid = table.find(id)});
    nodes_.reserve(2 * leaves.size());
    if (!leaves.empty())
        grow(leaves);
}

void SolidTree::grow(std::span<Node> leaves) {
    const std::size_t index = nodes_.size();
    nodes_.push_back(leaves[0]);
    if (leaves.size() > 1) {
        Box bounds = leaves[0].bounds;
        for (const Node& leaf : leaves)
            bounds = merged(bounds, leaf.bounds);
        nodes_[index] = {bounds};
        const DVec3 side = bounds.max - bounds.min;
        auto axis = side.x > side.y ? &DVec3::x : &DVec3::y;
        axis = side.z > side.*axis ? &DVec3::z : axis;
        const std::size_t half = leaves.size() / 2;
        std::ranges::nth_element(
            leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {}, [&](const Node& leaf) {
                return std::pair(leaf.bounds.min.*axis + leaf.bounds.max.*axis, leaf.solid->id);
            });
        grow(leaves.first(half));
        grow(leaves.subspan(half));
    }
    nodes_[index].after = static_cast<std::uint32_t>(nodes_.size());
}

void SolidTree::cast_ray(const Ray& ray, WorldRayHit& nearest) const {
    const auto inverse_of = [](double way) { return way != 0 ? 1 / way : 1e100; };
    const DVec3 pace{inverse_of(ray.direction.x), inverse_of(ray.direction.y), inverse_of(ray.direction.z)};
    const auto times_of = [&](DVec3 corner) {
        const DVec3 offset = corner - ray.origin;
        return DVec3{offset.x * pace.x, offset.y * pace.y, offset.z * pace.z};
    };
    double reach = std::min(ray.max_distance, nearest.distance);
    for (std::size_t index = 0; index < nodes_.size();) {
        const Node& node = nodes_[index];
        const DVec3 a = times_of(node.bounds.min);
        const DVec3 b = times_of(node.bounds.max);
        if (std::max({0.0, std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}) >
            std::min({reach, std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)})) {
            index = node.after;
            continue;
        }
        ++index;
        if (!node.solid)
            continue;
        const auto& [position, rotation] = node.solid->state.pose;
        const Ray local{to_local({position, rotation}, ray.origin), rotate(inverse(rotation), ray.direction),
                        reach};
        if (const std::optional<SurfaceHit> hit = node.solid->state.solid.cast_ray(local)) {
            nearest = {hit->distance, from_local({position, rotation}, hit->position),
                       rotate(rotation, hit->normal), hit->facet.material, node.solid->id};
            reach = hit->distance;
        }
    }
}

} // namespace scree
