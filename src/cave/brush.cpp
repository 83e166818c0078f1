#include "cave/brush.h"

namespace scree::cave {
namespace {

constexpr float endless = 1e6f;     // m
constexpr float same_plane = 2e-4f; // m
/// In cells: from a block's middle to its corners, and a little.
constexpr double block_radius = 0.87 * cave_cells;

} // namespace

Brush Brush::of(const QuantizedShape& shape, std::span<const HalfSpace> faces, const Pose& pose) {
    Brush brush{pose.position, shape.bounds(pose)};
    if (shape.radius > 0)
        brush.rods.push_back({.axis = rotate(pose.rotation, Vec3{0, 1, 0}),
                              .half_length = shape.round_ends ? faces[0].distance : endless,
                              .radius = shape.radius});
    if (shape.round_ends)
        return brush;
    // A hull comes as triangles, and most lie in the plane of another.
    const auto reach = static_cast<float>(std::max(length(shape.local.min), length(shape.local.max)));
    for (const HalfSpace& face : faces) {
        const HalfSpace turned{rotate(pose.rotation, face.normal), face.distance};
        const auto repeats = [&](const HalfSpace& other) {
            return std::abs(other.distance - turned.distance) < same_plane &&
                   length(other.normal - turned.normal) * reach < same_plane;
        };
        if (std::ranges::none_of(brush.faces, repeats))
            brush.faces.push_back(turned);
    }
    return brush;
}

Brush Brush::of(const Crater& crater, DVec3 normal) {
    Brush brush{crater.center, expanded({crater.center, crater.center}, crater.radius)};
    brush.rods.push_back({.radius = crater.radius});
    if (normal != DVec3{} && crater.depth < crater.radius) {
        // The ball through the crater's lip and its deepest point.
        const float depth = std::max(crater.depth, crater.radius / 100);
        const float radius = (crater.radius * crater.radius + depth * depth) / (2 * depth);
        brush.rods.push_back({.middle = to_float(normal) * (radius - depth), .radius = radius});
    }
    return brush;
}

float Brush::distance(DVec3 point) const {
    const Vec3 offset = to_float(point - center);
    float furthest = -endless;
    for (const HalfSpace& face : faces)
        furthest = std::max(furthest, dot(face.normal, offset) - face.distance);
    for (const Rod& rod : rods)
        furthest = std::max(furthest, rod.distance(offset));
    return furthest;
}

void Brush::sample(CaveId block, double cell, Distances& out) const {
    std::array<Vec3, side> along; // Each coordinate of the samples, which no other one affects.
    for (int i = 0; i < side; ++i)
        along[i] =
            to_float((to_double(to_index(block)) * cave_cells + to_double(Index{i, i, i})) * cell - center);
    std::array<float, side> xs{};
    std::ranges::transform(along, xs.begin(), &Vec3::x);

    const auto reach = static_cast<float>(block_radius * cell);
    const Vec3 middle = along[cave_cells / 2];
    const float least =
        std::max(distance(center + to_double(middle)) - reach, static_cast<float>(-band_cells * cell));
    out.fill(-endless);
    const auto include = [&](const auto& distance_to) {
        if (distance_to(middle) + reach < least)
            return;
        for (int row = 0; row < side * side; ++row) {
            const float y = along[row % side].y;
            const float z = along[row / side].z;
            for (int x = 0; x < side; ++x)
                out[row * side + x] = std::max(out[row * side + x], distance_to(Vec3{xs[x], y, z}));
        }
    };
    for (const HalfSpace face : faces)
        include([face](Vec3 point) { return dot(face.normal, point) - face.distance; });
    for (const Rod rod : rods)
        include([rod](Vec3 point) { return rod.distance(point); });

    // Past a sharp corner, the planes come within the band from further off than `blocks_around` looks.
    const DVec3 half = (bounds.max - bounds.min) / 2;
    const Vec3 off_center = to_float(bounds.min + half - center);
    include([&, size = to_float(half)](Vec3 point) {
        const Vec3 offset = point - off_center;
        const float beyond = std::max(std::abs(offset.x) - size.x, std::abs(offset.y) - size.y);
        return std::max(beyond, std::abs(offset.z) - size.z) - static_cast<float>(cell);
    });
}

Span Brush::blocks_around(double cell) const {
    const Box reach = expanded(bounds, (band_cells + 1.5) * cell);
    return {floor_of(reach.min / (cave_cells * cell)), floor_of(reach.max / (cave_cells * cell))};
}

bool Brush::find_blocks(double cell, std::size_t limit, std::vector<CaveId>& out) const {
    const std::size_t most = out.size() + limit;
    const auto search = [&](const auto& self, const Span& span) -> bool {
        const Index size = span.last - span.first + Index{1, 1, 1};
        const DVec3 half = to_double(size) * (cave_cells * cell / 2);
        if (distance(to_double(span.first) * (cave_cells * cell) + half) >
            length(half) + (band_cells + 0.1) * cell)
            return true;
        if (span.first == span.last) {
            out.push_back(to_id(span.first));
            return out.size() <= most;
        }
        auto axis = size.x >= size.y ? &Index::x : &Index::y;
        axis = size.z > size.*axis ? &Index::z : axis;
        Span low = span;
        Span high = span;
        high.first.*axis += size.*axis / 2;
        low.last.*axis = high.first.*axis - 1;
        return self(self, low) && self(self, high);
    };
    return search(search, blocks_around(cell));
}

} // namespace scree::cave
