#include "convex/frame.h"
#include "convex/patterns.h"
#include "solid/hits.h"

#include <numeric>

namespace scree::convex {
namespace {

constexpr int min_shards = 12, max_shards = 18;
constexpr int sample_count = 96; // From which the shards' seeds are picked.

class Dice {
public:
    explicit Dice(std::uint32_t seed) { hasher_.add(seed); }

    /// From 0 to 1.
    double share() { return static_cast<double>(hasher_.add(1).value() >> 11) * 0x1p-53; }
    DVec3 in(const Box& box) {
        const DVec3 size = box.max - box.min;
        return box.min + DVec3{size.x * share(), size.y * share(), size.z * share()};
    }

private:
    Hasher hasher_;
};

/// A crooked dodecahedron of about a ball's volume, drawn out along the path.
Cutter blast_zone(const Hit& hit, PlaneTable& planes, Dice& dice) {
    const DVec3 way = normalized(to_double(hit.direction));
    const DVec3 end = hit.position + way * std::max(0.0f, hit.depth - hit.radius);
    const Frame frame = Frame::facing({}, way);
    Cutter zone{{planes.add(way, hit.position + way * hit.depth)}, 2 * hit.radius};
    for (const double a : {-1.0, 1.0}) {
        for (const double b : {-std::numbers::phi, std::numbers::phi}) {
            for (const DVec3 corner : {DVec3{0, a, b}, DVec3{b, 0, a}, DVec3{a, b, 0}}) {
                const DVec3 normal = normalized(frame.direction(corner + dice.in(expanded({}, 0.35))));
                const double distance = hit.radius * (0.82 + 0.14 * dice.share());
                zone.planes.push_back(
                    planes.add(normal, (dot(normal, way) > 0 ? end : hit.position) + normal * distance));
            }
        }
    }
    return zone;
}

/// Points spread evenly through the cells, so that a thin wall gets as many shards as a block.
std::vector<DVec3> sample(const Complex& complex, std::span<const CellId> cells, Dice& dice) {
    std::vector<double> volume_so_far;
    double total = 0;
    for (const CellId id : cells) {
        total += complex.cell(id).shape.moments().size;
        volume_so_far.push_back(total);
    }
    std::vector<DVec3> points;
    for (int i = 0; i < sample_count; ++i) {
        const auto index =
            std::ranges::lower_bound(volume_so_far, total * dice.share()) - volume_so_far.begin();
        const Polytope& shape = complex.cell(cells[index]).shape;
        const Box bounds = shape.bounds();
        DVec3 point = dice.in(bounds);
        const auto in_front = [&](PlaneId face) { return complex.planes[face].distance(point) > 0; };
        for (int tries = 0; tries < 32 && std::ranges::any_of(shape.faces, in_front); ++tries)
            point = dice.in(bounds);
        points.push_back(point);
    }
    return points;
}

/// Each is the sample farthest from those so far. Distances count for more near the path, where shards are
/// smaller. They are on the grid, so that the planes between them meet exactly, and leave no gaps.
std::vector<exact::IVec3> pick_seeds(std::span<const DVec3> samples, const Hit& hit, double unit, int count) {
    std::vector<double> from_path(samples.size());
    std::ranges::transform(samples, from_path.begin(),
                           [&](DVec3 point) { return distance_from_path(hit, point); });
    const double spread = std::ranges::max(from_path) + unit;
    std::vector<double> room(samples.size(), std::numeric_limits<double>::max());
    std::vector<exact::IVec3> seeds;
    auto next = std::ranges::min_element(from_path) - from_path.begin();
    while (std::ssize(seeds) < count && room[next] > 0) {
        const DVec3 seed = samples[next];
        seeds.push_back(
            {std::llround(seed.x / unit), std::llround(seed.y / unit), std::llround(seed.z / unit)});
        for (std::size_t i = 0; i < samples.size(); ++i)
            room[i] =
                std::min(room[i], (length(samples[i] - seed) - 4 * unit) / (0.3 * spread + from_path[i]));
        next = std::ranges::max_element(room) - room.begin();
    }
    return seeds;
}

/// What is nearer to `a` is behind it.
exact::Plane bisector(exact::IVec3 a, exact::IVec3 b) {
    const exact::IVec3 normal = (b - a) * 2;
    const std::int64_t offset = dot(a, a) - dot(b, b);
    const std::int64_t divisor = std::gcd(std::gcd(normal.x, normal.y), std::gcd(normal.z, offset));
    return {normal / divisor, offset / divisor};
}

/// Cells are tagged with their shard, from 1.
void crack_round(Complex& complex, std::span<const std::vector<CellId>> shards) {
    const auto for_each_bond = [&](const auto& visit) {
        for (const std::vector<CellId>& shard : shards)
            for (const CellId id : shard)
                for (const PatchId each : complex.cell(id).patches)
                    if (Patch& patch = complex.patch(each); !patch.bare())
                        visit(id, patch);
    };
    for_each_bond([&](CellId id, const Patch& patch) { complex.cell(patch.other(id)).tag = 0; });
    for (std::uint32_t i = 0; i < shards.size(); ++i)
        for (const CellId id : shards[i])
            complex.cell(id).tag = i + 1;
    for_each_bond([&](CellId id, Patch& patch) {
        patch.cracked = complex.cell(patch.back).tag != complex.cell(patch.front).tag;
        complex.touch(id);
    });
}

} // namespace

void shatter(Complex& complex, std::vector<CellId>& cells, const Hit& hit) {
    PlaneTable& planes = complex.planes;
    Dice dice(hit.seed);
    std::vector<CellId> blasted;
    complex.divide(cells, blast_zone(hit, planes, dice), blasted);
    if (blasted.empty())
        return;

    const int count = min_shards + static_cast<int>(dice.share() * (max_shards - min_shards + 1));
    const std::vector<exact::IVec3> seeds =
        pick_seeds(sample(complex, blasted, dice), hit, planes.unit(), count);
    std::vector<std::vector<CellId>> shards(seeds.size());
    Cutter nearest;
    // From the outside in. What is left for a seed is no nearer to any that has had its turn.
    for (std::size_t i = seeds.size(); i-- > 0;) {
        nearest.planes.clear();
        for (std::size_t j = 0; j < i; ++j)
            nearest.planes.push_back(planes.add(bisector(seeds[i], seeds[j])));
        complex.divide(blasted, nearest, shards[i]);
    }
    crack_round(complex, shards);
}

} // namespace scree::convex
