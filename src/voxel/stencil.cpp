#include "voxel/stencil.h"

#include "solid/shapes.h"

namespace scree::voxel {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

/// A mesh that spans more rows than this is scanned in tiles, where they are needed.
constexpr std::int64_t max_scan_rows = 1 << 21;
constexpr int tile_rows = 256;

/// The points `start + t * step` of a row, in the shape's own frame.
struct Line {
    DVec3 start, step;
};

/// Values of t. It is empty unless `from < to`.
struct Span {
    double from = endless, to = -endless;

    friend Span operator&(Span a, Span b) { return {std::max(a.from, b.from), std::min(a.to, b.to)}; }
};

Span in_slab(double start, double step, double half) {
    if (step == 0)
        return start >= -half && start < half ? Span{-endless, endless} : Span{};
    const double a = (-half - start) / step;
    const double b = (half - start) / step;
    return {std::min(a, b), std::max(a, b)};
}

Span in_ball(const Line& line, double radius) {
    const double steps = dot(line.step, line.step);
    if (steps == 0)
        return dot(line.start, line.start) < radius * radius ? Span{-endless, endless} : Span{};
    const double per_step = 1 / steps;
    const double middle = -dot(line.start, line.step) * per_step;
    const DVec3 nearest = line.start + line.step * middle;
    const double half_squared = (radius * radius - dot(nearest, nearest)) * per_step;
    if (!(half_squared > 0))
        return {};
    const double half = std::sqrt(half_squared);
    return {middle - half, middle + half};
}

Span inside(const Sphere& sphere, const Line& line) {
    return in_ball(line, sphere.radius);
}

Span inside(const Cuboid& box, const Line& line) {
    return in_slab(line.start.x, line.step.x, box.half_extents.x) &
           in_slab(line.start.y, line.step.y, box.half_extents.y) &
           in_slab(line.start.z, line.step.z, box.half_extents.z);
}

Span inside(const Cylinder& rod, const Line& line) {
    const Line from_above{{line.start.x, 0, line.start.z}, {line.step.x, 0, line.step.z}};
    return in_slab(line.start.y, line.step.y, rod.half_height) & in_ball(from_above, rod.radius);
}

Span inside(const Capsule& rod, const Line& line) {
    const DVec3 end{0, rod.half_height, 0};
    Span whole;
    for (const Span part : {inside(Cylinder{rod.radius, rod.half_height}, line),
                            in_ball({line.start - end, line.step}, rod.radius),
                            in_ball({line.start + end, line.step}, rod.radius)})
        if (part.from < part.to)
            whole = {std::min(whole.from, part.from), std::max(whole.to, part.to)};
    return whole;
}

/// The first voxel of a chunk's row at or after `t`, from 0 to 16.
int first_from(double t) {
    const double within = std::min(std::max(t, 0.0), double{chunk_cells});
    const auto whole = static_cast<int>(within);
    return whole + (whole < within ? 1 : 0);
}

} // namespace

Range voxels_in(const Box& box, double cell) {
    const auto first_at = [&](double x) {
        return static_cast<int>(
            std::ceil(std::clamp<double>(x / cell - 0.5, -max_voxel_index - 1, max_voxel_index + 1)));
    };
    return {{first_at(box.min.x), first_at(box.min.y), first_at(box.min.z)},
            {first_at(box.max.x), first_at(box.max.y), first_at(box.max.z)}};
}

Stencil::Stencil(const Shape& shape, const Pose& pose, double cell, const Range& limits)
    : shape_(shape), pose_(pose), cell_(cell),
      voxels_(overlap(voxels_in(expanded(scree::bounds_of(shape, pose), cell / 1024), cell), limits)) {
    if (std::holds_alternative<ConvexHull>(shape))
        hull_ = scree::mesh_of(shape);
}

template <class Round>
Bits Stencil::solve(const Round& shape, Int3 chunk) const {
    const Int3 corner = chunk * chunk_cells;
    const Range part = overlap({voxels_.min - corner, voxels_.max - corner}, {{}, {16, 16, 16}});
    if (part.empty())
        return {};
    const Quat back = std::is_same_v<Round, Sphere> ? Quat{} : inverse(pose_.rotation);
    const DVec3 first = rotate(back, center_of(corner, cell_) - pose_.position);
    const DVec3 per_x = rotate(back, DVec3{cell_, 0, 0});
    const DVec3 per_y = rotate(back, DVec3{0, cell_, 0});
    const DVec3 per_z = rotate(back, DVec3{0, 0, cell_});
    const Row allowed = row_between(part.min.x, part.max.x);
    const auto row = [&](int y, int z) {
        const Span span = inside(shape, {first + per_z * z + per_y * y, per_x});
        return static_cast<Row>(row_between(first_from(span.from), first_from(span.to)) & allowed);
    };

    // The shape is convex, so it holds the chunk if it holds its corners.
    if (part.size() == chunk_voxels && (row(0, 0) & row(15, 0) & row(0, 15) & row(15, 15)) == 0xffff)
        return all_bits;
    Bits bits;
    for (int z = part.min.z; z < part.max.z; ++z)
        for (int y = part.min.y; y < part.max.y; ++y)
            bits.rows[z * chunk_cells + y] = row(y, z);
    return bits;
}

std::span<const Stretch> Stencil::stretches_in(Int3 chunk, int slice) {
    const int y = chunk.y * chunk_cells;
    const int z = chunk.z * chunk_cells + slice;
    Range wanted = voxels_;
    if (std::int64_t{wanted.max.y - wanted.min.y} * (wanted.max.z - wanted.min.z) > max_scan_rows) {
        const Int3 tile{wanted.min.x, y & -tile_rows, z & -tile_rows};
        wanted = overlap(wanted, {tile, {wanted.max.x, tile.y + tile_rows, tile.z + tile_rows}});
    }
    if (wanted.empty())
        return {};
    if (wanted.min != scanned_.min || scanned_.empty()) {
        const auto* mesh = std::get_if<MeshShape>(&shape_);
        stretches_ = scan_.scan(mesh ? *mesh->mesh : hull_, mesh ? mesh->scale : 1, pose_,
                                {center_of({}, cell_), cell_, wanted.min, wanted.max});
        scanned_ = wanted;
    }
    const auto row_of = [](const Stretch& stretch) { return std::pair(stretch.z, stretch.y); };
    const auto first = std::ranges::lower_bound(stretches_, std::pair(z, y), {}, row_of);
    return {first, std::find_if(first, stretches_.end(), [&](const Stretch& stretch) {
                return stretch.z != z || stretch.y >= y + chunk_cells;
            })};
}

Bits Stencil::at(Int3 chunk) {
    return std::visit(
        [&]<class Kind>(const Kind& shape) {
            if constexpr (std::is_same_v<Kind, ConvexHull> || std::is_same_v<Kind, MeshShape>) {
                const auto local = [&](int x) {
                    return std::clamp(x - chunk.x * chunk_cells, 0, chunk_cells);
                };
                Bits bits;
                for_each_stretch(chunk, [&](int row, const Stretch& stretch) {
                    bits.rows[row] |= row_between(local(stretch.begin), local(stretch.end));
                });
                return bits;
            } else {
                return solve(shape, chunk);
            }
        },
        shape_);
}

} // namespace scree::voxel
