// Booleans between two solids, moving voxels, and reading them.
#include "core/fail.h"
#include "solid/hits.h"
#include "solid/shapes.h"
#include "voxel/grid.h"
#include "voxel/voxel_list.h"

#include <unordered_set>

namespace scree {
namespace {

using namespace voxel;

constexpr double max_reach = 1e9; // m

tl::unexpected<Error> not_voxels(std::string_view name) {
    return fail(ErrorCode::invalid_value, "{} is not a solid of voxels", name);
}

/// One grid, as it falls on the chunks of another.
class Overlay {
public:
    Overlay(const Grid& source, const Pose& pose, const Grid& target)
        : source_(source), target_(target), pose_(pose),
          aligned_(source.cell() == target.cell() && pose.position == DVec3{} && pose.rotation == Quat{}) {}

    /// The target's chunks that it may fall on, in order, or an error if the target has no room for them.
    Result<std::vector<Int3>> places() const {
        std::vector<Int3> found;
        std::unordered_set<std::uint64_t> seen;
        std::int64_t fresh = 0;
        for (const PartId part : source_.parts_in(chunks_of(source_.extent()))) {
            const Chunk& chunk = source_.chunks()[part];
            const Box box = bounds_of(source_.box_of(chunk.place, bounds_of(chunk.block->filled)), pose_);
            const Range range = chunks_of(voxels_in(box, target_.cell()));
            SCREE_TRY(target_.check_room(box, range.size() - std::ssize(target_.parts_in(range)),
                                         plain_chunk_bytes));
            range.for_each([&](Int3 place) {
                if (seen.insert(key_of(place)).second) {
                    found.push_back(place);
                    fresh += target_.part_at(place) == no_part ? 1 : 0;
                }
            });
            SCREE_TRY(target_.check_room({}, fresh, plain_chunk_bytes));
        }
        return found;
    }

    Block at(Int3 place) {
        if (aligned_) {
            const Block* block = source_.block_at(place);
            return block ? *block : Block{};
        }
        const Box extent = source_.box_of({}, source_.extent());
        if (!overlaps(bounds_of(extent, pose_), target_.box_of(place, {{}, Int3{1, 1, 1} * chunk_cells})))
            return {};
        draft_->filled = {};
        const auto whole = [&](double x) { return static_cast<int>(std::floor(x / source_.cell())); };
        for (int spot = 0; spot < chunk_voxels; ++spot) {
            const DVec3 point = to_local(pose_, target_.center_of(place * chunk_cells + offset_of(spot)));
            if (!contains(extent, point))
                continue;
            if (const auto found = source_.voxel_at({whole(point.x), whole(point.y), whole(point.z)}))
                draft_->set(spot, found->material, found->tint);
        }
        return draft_->filled.any() ? draft_->block() : Block{};
    }

private:
    const Grid& source_;
    const Grid& target_;
    Pose pose_;
    bool aligned_;
    std::unique_ptr<Draft> draft_ = std::make_unique<Draft>();
};

/// Puts some of a block's voxels in a chunk.
void lay(Grid& grid, Int3 place, const Bits& voxels, const Block& from) {
    if (!voxels.any())
        return;
    const Block* before = grid.block_at(place);
    Block block = before ? *before : Block{};
    block.copy(voxels, from);
    grid.put(grid.make_part(place), std::move(block));
}

void append_voxels(const Chunk& chunk, const Bits& voxels, Int3 offset, std::vector<Voxel>& out) {
    voxels.for_each([&](int spot) {
        out.push_back({chunk.place * chunk_cells + offset_of(spot) + offset, chunk.block->material_at(spot),
                       unpack_tint(chunk.block->tints.at(spot))});
    });
}

/// Ends a change, and returns the parts that it touched.
std::vector<PartId> settle(Grid& grid, const SolidContext& context) {
    grid.bond();
    grid.remesh(context);
    std::vector<PartId> parts(grid.changed_parts().begin(), grid.changed_parts().end());
    std::ranges::sort(parts);
    parts.erase(std::ranges::unique(parts).begin(), parts.end());
    grid.forget_changes();
    return parts;
}

} // namespace

Result<Solid> combine_voxels(const Solid& a, const Solid& b, Boolean operation, const Pose& b_pose,
                             const SolidContext& context) {
    if (Grid::of(a) == nullptr || Grid::of(b) == nullptr)
        return not_voxels(Grid::of(a) ? "b" : "a");
    if (operation > Boolean::intersect)
        return fail(ErrorCode::invalid_value, "operation must be unite, subtract or intersect");
    SCREE_TRY(check_pose(b_pose, "b_pose", max_reach));

    auto grid = std::make_shared<Grid>(*Grid::of(a));
    Overlay overlay(*Grid::of(b), b_pose, *Grid::of(a));
    if (operation == Boolean::unite) {
        const Result<std::vector<Int3>> places = overlay.places();
        SCREE_TRY(places);
        for (const Int3 place : *places) {
            const Block* own = grid->block_at(place);
            const Block other = overlay.at(place);
            lay(*grid, place, own ? other.filled - own->filled : other.filled, other);
        }
    } else {
        for (const PartId part : grid->parts_in(chunks_of(grid->extent()))) {
            const Bits& own = grid->chunks()[part].block->filled;
            const Bits other = overlay.at(grid->chunks()[part].place).filled;
            if (const Bits lost = operation == Boolean::subtract ? own & other : own - other; lost.any())
                grid->carve({part, lost});
        }
    }
    settle(*grid, context);
    return as_solid(std::move(grid));
}

Result<Damage> move_voxels(Solid& solid, const Shape& shape, const Pose& pose, VoxelIndex offset,
                           const SolidContext& context) {
    const Grid* before = Grid::of(solid);
    if (!before)
        return not_voxels("it");
    SCREE_TRY(check_shape(shape, "shape"));
    SCREE_TRY(check_pose(pose, "pose", max_reach));
    const auto too_far = [] {
        return fail(ErrorCode::over_limit, "offset: voxels must stay within {} cells of the origin",
                    max_voxel_index);
    };
    if (!Range{all_voxels.min * 2, all_voxels.max * 2}.holds(offset))
        return too_far();
    if (offset == Int3{})
        return {};

    const std::vector<Grid::Patch> patches = before->patches_in(shape, pose);
    std::vector<Voxel> voxels;
    for (const Grid::Patch& patch : patches)
        append_voxels(before->chunks()[patch.part], patch.voxels, offset, voxels);
    if (!std::ranges::all_of(voxels, [](const Voxel& voxel) { return all_voxels.holds(voxel.index); }))
        return too_far();
    const VoxelList list(voxels);
    std::int64_t fresh = 0;
    for (std::size_t chunk = 0; chunk < list.chunk_count(); ++chunk)
        fresh += before->part_at(list.place(chunk)) == no_part ? 1 : 0;
    SCREE_TRY(before->check_room({}, fresh, plain_chunk_bytes));

    Grid& grid = static_cast<Grid&>(*own_matter(solid));
    for (const Grid::Patch& patch : patches)
        grid.carve(patch);
    Damage damage;
    const auto draft = std::make_unique<Draft>();
    for (std::size_t chunk = 0; chunk < list.chunk_count(); ++chunk) {
        list.read(chunk, *draft);
        if (const Block* under = grid.block_at(list.place(chunk)))
            under->materials.for_each_value(
                under->filled & draft->filled, [&](std::uint32_t material, const Bits& lost) {
                    record(damage, static_cast<MaterialId>(material), count(lost) * grid.voxel_volume());
                });
        lay(grid, list.place(chunk), draft->filled, draft->block());
    }
    damage.parts = settle(grid, context);
    return damage;
}

std::optional<double> voxel_cell(const Solid& solid) {
    const Grid* grid = Grid::of(solid);
    return grid ? std::optional(grid->cell()) : std::nullopt;
}

std::optional<Voxel> voxel_at(const Solid& solid, VoxelIndex index) {
    const Grid* grid = Grid::of(solid);
    return grid ? grid->voxel_at(index) : std::nullopt;
}

std::vector<Voxel> voxels_of(const Solid& solid) {
    std::vector<Voxel> voxels;
    if (const Grid* grid = Grid::of(solid))
        for (const PartId part : grid->parts_in(chunks_of(grid->extent())))
            append_voxels(grid->chunks()[part], grid->chunks()[part].block->filled, {}, voxels);
    return voxels;
}

} // namespace scree
