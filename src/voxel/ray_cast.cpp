// Steps a ray from cell to cell (Amanatides and Woo 1987), and over a whole chunk where nothing can change.
#include "voxel/grid.h"

namespace scree::voxel {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

/// A ray, in cells.
struct Walk {
    DVec3 origin, direction;
    Int3 voxel{};
    double distance = 0;
    int side = 0; ///< By which it came into the voxel.

    /// False if it misses. A ray that starts on a face starts behind it.
    bool start_in(const Range& range, double max_distance) {
        for (int axis = 0; axis < 3; ++axis) {
            const double low = along(range.min, axis) - along(origin, axis);
            const double high = along(range.max, axis) - along(origin, axis);
            if (const double speed = along(direction, axis); speed != 0) {
                distance = std::max(distance, std::min(low / speed, high / speed));
                max_distance = std::min(max_distance, std::max(low / speed, high / speed));
            } else if (low > 0 || high <= 0) {
                return false;
            }
        }
        if (!std::isfinite(distance) || distance > max_distance)
            return false;
        settle_in(range);
        return true;
    }

    void settle_in(const Range& range) {
        for (int axis = 0; axis < 3; ++axis) {
            const double at = along(origin, axis) + along(direction, axis) * distance;
            const double index = along(direction, axis) > 0 ? std::ceil(at) - 1 : std::floor(at);
            along(voxel, axis) = static_cast<int>(
                std::clamp<double>(index, along(range.min, axis), along(range.max, axis) - 1));
        }
    }

    /// Goes to the first voxel past the cube of this size, a power of two, that it is in.
    void leave_cube(int size) {
        const Int3 low{voxel.x & -size, voxel.y & -size, voxel.z & -size};
        double nearest = endless;
        for (int axis = 0; axis < 3; ++axis) {
            const double speed = along(direction, axis);
            const int wall = along(low, axis) + (speed > 0 ? size : 0);
            if (const double t = speed == 0 ? endless : (wall - along(origin, axis)) / speed; t < nearest) {
                nearest = t;
                side = 2 * axis + (speed > 0 ? 0 : 1);
            }
        }
        distance = std::max(distance, nearest);
        if (size > 1)
            settle_in({low, low + Int3{size, size, size}});
        along(voxel, side / 2) = along(low, side / 2) + (side % 2 == 0 ? size : -1);
    }
};

} // namespace

std::optional<SurfaceHit> Grid::cast_ray(const Ray& ray) const {
    const Range range{extent().min - Int3{1, 1, 1}, extent().max + Int3{1, 1, 1}};
    const double max_distance = ray.max_distance / cell();
    Walk walk{ray.origin / cell(), to_double(ray.direction)};
    if (!walk.start_in(range, max_distance))
        return {};

    Int3 place = chunk_of(walk.voxel);
    PartId part = part_at(place);
    bool has_been_outside = false;
    while (walk.distance <= max_distance && range.holds(walk.voxel)) {
        if (chunk_of(walk.voxel) != place) {
            place = chunk_of(walk.voxel);
            part = part_at(place);
        }
        const Block* block = part == no_part ? nullptr : chunks_[part].block.get();
        const int spot = spot_of(walk.voxel);
        if (block == nullptr || !block->filled.test(spot)) {
            has_been_outside = true;
        } else if (has_been_outside) {
            const Chunk& chunk = chunks_[part];
            const double distance = walk.distance * cell();
            return SurfaceHit{distance,
                              ray.origin + walk.direction * distance,
                              to_float(to_real(step_toward(walk.side))),
                              {block->material_at(spot),
                               chunk.scars && chunk.scars->faced_by(spot, walk.side), chunk.lumps.at(spot)}};
        }
        walk.leave_cube(block ? 1 : chunk_cells);
    }
    return {};
}

} // namespace scree::voxel
