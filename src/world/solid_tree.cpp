#include "world/solid_tree.h"

#include "solid/rays.h"

namespace scree {
namespace {

constexpr std::size_t packet_size = 8;

DVec3 absolute(DVec3 v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

DVec3 larger(DVec3 a, DVec3 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

/// A ray, thickened by some way along each axis.
struct Beam {
    Beam(const Ray& ray, DVec3 spread)
        : low(ray.origin + spread), high(ray.origin - spread),
          pace{pace_of(ray.direction.x), pace_of(ray.direction.y), pace_of(ray.direction.z)},
          reach(ray.max_distance) {}

    bool meets(const Box& box) const {
        double from = 0;
        double to = reach;
        for (const auto axis : {&DVec3::x, &DVec3::y, &DVec3::z}) {
            const double a = (box.min.*axis - low.*axis) * pace.*axis;
            const double b = (box.max.*axis - high.*axis) * pace.*axis;
            from = std::max(from, std::min(a, b));
            to = std::min(to, std::max(b, a));
        }
        return from <= to;
    }

    static double pace_of(double way) { return way != 0 ? 1 / way : 1e100; }

    DVec3 low, high, pace;
    double reach;
};

void cast_at(const PlacedSolid& solid, const Ray& ray, WorldRayHit& nearest) {
    const Pose& pose = solid.state.pose;
    const std::optional<SurfaceHit> hit = solid.state.solid.cast_ray(
        {to_local(pose, ray.origin), rotate(inverse(pose.rotation), ray.direction), ray.max_distance});
    if (hit)
        nearest = {hit->distance, from_local(pose, hit->position), rotate(pose.rotation, hit->normal),
                   hit->facet.material, solid.id};
}

} // namespace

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

void SolidTree::cast_rays(std::span<const Ray> rays, std::span<WorldRayHit> nearest) const {
    for (std::size_t first = 0; first < rays.size() && !nodes_.empty(); first += packet_size) {
        std::array<Ray, packet_size> packet;
        const std::size_t count = std::min(packet_size, rays.size() - first);
        for (std::size_t i = 0; i < count; ++i) {
            packet[i] = unit_ray(rays[first + i]).value_or(Ray{.max_distance = -1});
            packet[i].max_distance = std::min(packet[i].max_distance, nearest[first + i].distance);
        }
        cast_together(std::span(packet).first(count), nearest.subspan(first, count));
    }
}

void SolidTree::cast_together(std::span<Ray> rays, std::span<WorldRayHit> nearest) const {
    Ray middle = rays[rays.size() / 2];
    middle.max_distance = -1;
    DVec3 spread{};
    for (const Ray& ray : rays) {
        const Box& all = nodes_[0].bounds;
        const DVec3 farthest = larger(all.max - ray.origin, ray.origin - all.min);
        const double reach = std::min(ray.max_distance, farthest.x + farthest.y + farthest.z);
        middle.max_distance = std::max(middle.max_distance, reach);
        spread = larger(spread, absolute(ray.origin - middle.origin) +
                                    absolute(to_double(ray.direction) - to_double(middle.direction)) * reach);
    }
    if (rays.size() > 1 && !(spread.x + spread.y + spread.z < middle.max_distance / 8)) {
        const std::size_t half = rays.size() / 2;
        cast_together(rays.first(half), nearest.first(half));
        cast_together(rays.subspan(half), nearest.subspan(half));
        return;
    }

    const Beam beam(middle, spread);
    for (std::size_t index = 0; index < nodes_.size();) {
        const Node& node = nodes_[index];
        if (!beam.meets(node.bounds)) {
            index = node.after;
            continue;
        }
        ++index;
        for (std::size_t i = 0; i < rays.size() && node.solid != nullptr; ++i) {
            if (Beam(rays[i], {}).meets(node.bounds)) {
                cast_at(*node.solid, rays[i], nearest[i]);
                rays[i].max_distance = std::min(rays[i].max_distance, nearest[i].distance);
            }
        }
    }
}

} // namespace scree
