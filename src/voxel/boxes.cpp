// Covers a chunk's voxels with a few boxes, as a collider. It starts from their bounds, and always makes the
// cut that saves the most empty space.
#include "voxel/grid.h"

namespace scree::voxel {
namespace {

constexpr std::size_t max_boxes = 8;
/// A box with a smaller share of empty space is left whole.
constexpr double least_waste = 1.0 / 16;

using SliceBounds = std::array<std::array<Range, chunk_cells>, 3>;

/// Of each slice across each axis, from the voxels' shadows on the three planes.
SliceBounds slice_bounds(const Bits& voxels) {
    std::array<std::array<Row, chunk_cells>, 3> us{};
    std::array<std::array<Row, chunk_cells>, 3> vs{};
    for (int z = 0; z < chunk_cells; ++z)
        for (int y = 0; y < chunk_cells; ++y) {
            const Row row = voxels.rows[z * chunk_cells + y];
            us[1][y] |= row;
            us[2][z] |= row;
            vs[1][y] |= static_cast<Row>((row != 0 ? 1 : 0) << z);
            vs[2][z] |= static_cast<Row>((row != 0 ? 1 : 0) << y);
        }
    for (int x = 0; x < chunk_cells; ++x)
        for (int i = 0; i < chunk_cells; ++i) {
            us[0][x] |= static_cast<Row>((us[2][i] >> x & 1) << i);
            vs[0][x] |= static_cast<Row>((us[1][i] >> x & 1) << i);
        }

    SliceBounds bounds;
    for (int axis = 0; axis < 3; ++axis)
        for (int slice = 0; slice < chunk_cells; ++slice) {
            const auto span = [&](int direction, Row bits) {
                along(bounds[axis][slice].min, direction) = std::countr_zero(bits);
                along(bounds[axis][slice].max, direction) = chunk_cells - std::countl_zero(bits);
            };
            span(axis, static_cast<Row>(1 << slice));
            span(u_axis(axis), us[axis][slice]);
            span(v_axis(axis), vs[axis][slice]);
        }
    return bounds;
}

/// A box, and the best two that could take its place.
struct Cover {
    Range box{}, low{}, high{};
    std::int64_t worth = 0; ///< Of that cut. 0: the box stays.
};

Cover cover(const Bits& filled, const Range& box) {
    const Bits voxels = filled & bits_in(box);
    Cover best{box};
    if (static_cast<double>(box.size() - count(voxels)) < least_waste * static_cast<double>(box.size()))
        return best;
    for (const std::array<Range, chunk_cells>& slices : slice_bounds(voxels)) {
        std::array<Range, chunk_cells + 1> from{};
        for (int slice = chunk_cells - 1; slice >= 0; --slice)
            from[slice] = merged(from[slice + 1], slices[slice]);
        Range before;
        for (int cut = 1; cut < chunk_cells; ++cut) {
            before = merged(before, slices[cut - 1]);
            // A hollow, such as a doorway, takes two cuts, and the first saves nothing: cut those in half.
            const std::int64_t saving = box.size() - before.size() - from[cut].size();
            const std::int64_t worth = saving * chunk_voxels + std::min(before.size(), from[cut].size());
            if (!before.empty() && !from[cut].empty() && worth > best.worth)
                best = {box, before, from[cut], worth};
        }
    }
    return best;
}

} // namespace

void Grid::append_hulls(PartId part, Hulls& out) const {
    const Chunk& chunk = chunks_[part];
    if (!chunk.block)
        return;
    const Bits& filled = chunk.block->filled;
    std::vector<Cover> covers{cover(filled, bounds_of(filled))};
    while (covers.size() < max_boxes) {
        Cover& best = *std::ranges::max_element(covers, {}, &Cover::worth);
        if (best.worth == 0)
            break;
        const Range high = best.high;
        best = cover(filled, best.low);
        covers.push_back(cover(filled, high));
    }
    for (const Cover& found : covers) {
        const Box box = box_of(chunk.place, found.box);
        for (const double z : {box.min.z, box.max.z})
            for (const double y : {box.min.y, box.max.y})
                for (const double x : {box.min.x, box.max.x})
                    out.points.push_back(to_float({x, y, z}));
        out.ends.push_back(static_cast<std::uint32_t>(out.points.size()));
    }
}

} // namespace scree::voxel
