// Making a solid from its definition.
#include "core/fail.h"
#include "core/field_checker.h"
#include "solid/cell_limit.h"
#include "solid/hits.h"
#include "solid/shapes.h"
#include "voxel/grid.h"
#include "voxel/mesh_coat.h"
#include "voxel/voxel_list.h"

namespace scree::voxel {
namespace {

constexpr double max_reach = 1e9; // m

Result<> check_definition(const VoxelDef& def) {
    FieldChecker check;
    check.range("cell", def.cell, voxel::min_cell, voxel::max_cell, "m");
    if (const Image* image = def.projection.image) {
        check.range("projection.width", def.projection.width, 1e-6, max_reach, "m");
        check.range("projection.height", def.projection.height, 1e-6, max_reach, "m");
        check.require(image->width > 0 && image->height > 0 &&
                          image->rgba.size() == std::size_t{4} * image->width * image->height,
                      "projection.image", "must have pixels, of four bytes each");
        SCREE_TRY(check_pose(def.projection.pose, "projection.pose", max_reach));
    }
    SCREE_TRY(check.result());
    return check_pose(def.pose, "pose", max_reach);
}

void project(const ProjectedImage& projection, DVec3 center, Tint& tint) {
    const Image& image = *projection.image;
    const DVec3 local = to_local(projection.pose, center);
    const auto pixel = [](double share, int size) {
        return static_cast<std::size_t>(
            std::min(static_cast<int>((share - std::floor(share)) * size), size - 1));
    };
    const std::size_t column = pixel(0.5 + local.x / projection.width, image.width);
    const std::size_t row = pixel(0.5 - local.y / projection.height, image.height);
    const std::uint8_t* rgba = &image.rgba[4 * (row * image.width + column)];
    if (rgba[3] >= 128)
        tint = {rgba[0], rgba[1], rgba[2]};
}

class Builder {
public:
    Builder(const VoxelDef& def, Grid& grid)
        : def_(def), grid_(grid), colored_(def.projection.image != nullptr || def.paint) {}

    Result<> operator()(const Shape& shape) {
        SCREE_TRY(check_shape(shape, "source"));
        MaterialId material = def_.material;
        std::optional<MeshCoat> coat;
        if (const auto* mesh = std::get_if<MeshShape>(&shape)) {
            if (MeshCoat::is_needed(*mesh->mesh))
                coat.emplace(*mesh, def_.pose, def_.cell, material);
            else if (!mesh->mesh->facets.empty())
                material = mesh->mesh->facets[0].material;
        }
        SCREE_TRY(check_fits(scree::bounds_of(shape, def_.pose), colored_ || coat));

        Stencil stencil(shape, def_.pose, def_.cell);
        chunks_of(stencil.voxels()).for_each([&](Int3 place) {
            draft_->filled = stencil.at(place);
            if (!draft_->filled.any())
                return;
            if (!coat && !colored_) {
                grid_.put(grid_.make_part(place), {draft_->filled, Channel(material)});
                return;
            }
            draft_->materials.fill(material);
            draft_->tints.fill(no_tint);
            if (coat)
                coat->apply(place, *draft_);
            finish(place);
        });
        return {};
    }

    Result<> operator()(const VoxelField& field) {
        const Box& box = field.bounds;
        FieldChecker check;
        check.require(field.sample != nullptr, "source.sample", "is not set");
        check.require(length(box.min) <= max_reach && length(box.max) <= max_reach && box.min.x < box.max.x &&
                          box.min.y < box.max.y && box.min.z < box.max.z,
                      "source.bounds", "must be finite, with `min` below `max`");
        SCREE_TRY(check.result());
        SCREE_TRY(check_fits(box, colored_));

        const Range voxels = voxels_in(box, def_.cell);
        Result<> done;
        chunks_of(voxels).for_each([&](Int3 place) {
            const Int3 corner = place * chunk_cells;
            if (done)
                done = sample(field, overlap(voxels, {corner, corner + Int3{1, 1, 1} * chunk_cells}));
            if (done && draft_->filled.any())
                finish(place);
        });
        return done;
    }

    Result<> operator()(std::span<const Voxel> voxels) {
        for (std::size_t i = 0; i < voxels.size(); ++i)
            if (!all_voxels.holds(voxels[i].index))
                return fail(ErrorCode::over_limit, "source[{}].index must be within {} cells of the origin",
                            i, max_voxel_index);
        const VoxelList list(voxels);
        SCREE_TRY(grid_.check_room({}, static_cast<std::int64_t>(list.chunk_count()), colored_chunk_bytes));
        for (std::size_t chunk = 0; chunk < list.chunk_count(); ++chunk) {
            list.read(chunk, *draft_);
            finish(list.place(chunk));
        }
        return {};
    }

private:
    Result<> check_fits(const Box& bounds, bool colored) const {
        const auto chunk_bytes = static_cast<double>(colored ? colored_chunk_bytes : plain_chunk_bytes);
        SCREE_TRY(check_cell_fits(bounds, def_.cell, {chunk_cells, chunk_bytes, def_.max_bytes}));
        return grid_.check_room(bounds, 0, 0);
    }

    /// Drafts some voxels of one chunk.
    Result<> sample(const VoxelField& field, const Range& voxels) {
        points_.resize(voxels.size());
        Vec3* next = points_.data();
        voxels.for_each([&, cell = def_.cell](Int3 voxel) { *next++ = to_float(center_of(voxel, cell)); });
        values_.assign(points_.size(), 1);
        materials_.assign(points_.size(), def_.material);
        field.sample(points_, values_, materials_);
        if (const auto nan = std::ranges::find_if(values_, [](float v) { return std::isnan(v); });
            nan != values_.end()) {
            const Vec3 point = points_[nan - values_.begin()];
            return fail(ErrorCode::invalid_value, "source.sample gave NaN at ({:g}, {:g}, {:g})", point.x,
                        point.y, point.z);
        }
        draft_->filled = {};
        draft_->tints.fill(no_tint);
        const int width = voxels.max.x - voxels.min.x;
        std::size_t first = 0;
        Range{voxels.min, {voxels.min.x + 1, voxels.max.y, voxels.max.z}}.for_each([&](Int3 start) {
            const int spot = spot_of(start);
            int inside = 0;
            for (int x = 0; x < width; ++x)
                inside |= (values_[first + x] < 0 ? 1 : 0) << x;
            draft_->filled.rows[spot >> 4] = static_cast<Row>(inside << (spot & 15));
            std::copy_n(&materials_[first], width, &draft_->materials[spot]);
            first += width;
        });
        return {};
    }

    /// Colours the draft, and makes it a chunk.
    void finish(Int3 place) {
        if (colored_)
            draft_->filled.for_each([&](int spot) {
                const DVec3 center = grid_.center_of(place * chunk_cells + offset_of(spot));
                auto material = static_cast<MaterialId>(draft_->materials[spot]);
                Tint tint = unpack_tint(draft_->tints[spot]);
                if (def_.projection.image)
                    project(def_.projection, center, tint);
                if (def_.paint)
                    def_.paint(center, material, tint);
                draft_->set(spot, material, tint);
            });
        grid_.put(grid_.make_part(place), draft_->block());
    }

    const VoxelDef& def_;
    Grid& grid_;
    bool colored_;
    std::unique_ptr<Draft> draft_ = std::make_unique<Draft>();
    std::vector<Vec3> points_;
    std::vector<float> values_;
    std::vector<MaterialId> materials_;
};

} // namespace
} // namespace scree::voxel

scree::Result<scree::Solid> scree::voxel_solid(const VoxelDef& def, const SolidContext& context) {
    using namespace voxel;
    SCREE_TRY(check_definition(def));
    auto grid = std::make_shared<Grid>(Grid::Settings{def.cell, def.ambient_occlusion, def.max_bytes});
    SCREE_TRY(std::visit(Builder(def, *grid), def.source));
    grid->bond();
    grid->remesh(context);
    grid->forget_changes();
    return as_solid(std::move(grid));
}
