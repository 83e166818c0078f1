// Making a solid by each method, and the closed meshes that they take.
#include "c/mirrors.h"

#include <scree/convex.h>
#include <scree/csg.h>
#include <scree/radial.h>
#include <scree/repair.h>
#include <scree/voxel.h>

namespace scree::c {
namespace {

/// A definition, and the executor that makes its solid.
template <class Def>
struct Hosted : Def {
    SolidContext context() const { return {.executor = host.get()}; }

    std::unique_ptr<HostExecutor> host{};
};

/// With each of the sources that C may give.
struct VoxelSources : Hosted<VoxelDef> {
    std::optional<Shape> shape{};
    std::optional<Field> field{};
    std::span<const Voxel> voxels{};
};

SCREE_MIRROR(ScreeFieldDef) {
    SCREE_SAME(field);
    SCREE_SAME(cell);
    SCREE_SAME(bounds);
    SCREE_SAME(max_bytes);
    m("executor", c.executor, x.host);
}

SCREE_MIRROR(ScreeRadialDef) {
    SCREE_SAME(field);
    SCREE_SAME(cell);
    m("executor", c.executor, x.host);
}

SCREE_MIRROR(ScreeVoxelDef) {
    SCREE_SAME(shape);
    SCREE_SAME(pose);
    SCREE_SAME(field);
    SCREE_LIST(voxels, voxel_count);
    SCREE_SAME(cell);
    SCREE_SAME(material);
    SCREE_SAME(ambient_occlusion);
    SCREE_SAME(max_bytes);
    m("executor", c.executor, x.host);
}

VoxelField sampled(const Field& field) {
    const std::optional<Box> bounds = field.bounds();
    if (!bounds)
        refuse("def.field", "has no bounds of its own: intersect it with a shape");
    return {*bounds,
            [field](std::span<const Vec3> points, std::span<float> values, std::span<MaterialId> materials) {
                take(field.evaluate(points, values, materials));
            }};
}

void choose_source(VoxelSources& def) {
    if (std::ranges::count(std::array{def.shape.has_value(), def.field.has_value(), !def.voxels.empty()},
                           true) != 1)
        refuse("def", "must have exactly one of shape, field and voxels");
    if (def.shape)
        def.source = *def.shape;
    else if (def.field)
        def.source = sampled(*def.field);
    else
        def.source = def.voxels;
}

} // namespace
} // namespace scree::c

using namespace scree;
using namespace scree::c;

ScreeStatus scree_repair_options_init(ScreeRepairOptions* options, size_t size) {
    return init<RepairOptions>(__func__, options, size);
}

ScreeStatus scree_mesh_repair(const ScreeMesh* mesh, const ScreeRepairOptions* options, ScreeBuffer* buffer,
                              ScreeMesh* repaired) {
    return guard(__func__, [&] {
        Mesh& storage = use(buffer, "buffer").mesh;
        ScreeMesh& out = required(repaired, "repaired");
        Reader in;
        storage = take(repair(in.need<Mesh>("mesh", mesh), in.get<RepairOptions>("options", options))).mesh;
        write(out, storage);
    });
}

ScreeStatus scree_convex_block_init(ScreeConvexBlock* block, size_t size) {
    return init<ConvexBlock>(__func__, block, size);
}

ScreeStatus scree_convex_def_init(ScreeConvexDef* def, size_t size) {
    return init<ConvexDef>(__func__, def, size);
}

ScreeStatus scree_solid_create_convex(const ScreeConvexDef* def, ScreeSolid** solid) {
    return create(__func__, solid, [&] { return take(convex_solid(Reader().need<ConvexDef>("def", def))); });
}

ScreeStatus scree_csg_def_init(ScreeCsgDef* def, size_t size) {
    return init<CsgDef>(__func__, def, size);
}

ScreeStatus scree_solid_create_csg(const ScreeCsgDef* def, ScreeSolid** solid) {
    return create(__func__, solid, [&] { return take(csg_solid(Reader().need<CsgDef>("def", def))); });
}

ScreeStatus scree_field_def_init(ScreeFieldDef* def, size_t size) {
    return init<Hosted<FieldDef>>(__func__, def, size);
}

ScreeStatus scree_solid_create_field(const ScreeFieldDef* def, ScreeSolid** solid) {
    return create(__func__, solid, [&] {
        const auto given = Reader().need<Hosted<FieldDef>>("def", def);
        return take(field_solid(given, given.context()));
    });
}

ScreeStatus scree_radial_def_init(ScreeRadialDef* def, size_t size) {
    return init<Hosted<RadialDef>>(__func__, def, size);
}

ScreeStatus scree_solid_create_radial(const ScreeRadialDef* def, ScreeSolid** solid) {
    return create(__func__, solid, [&] {
        const auto given = Reader().need<Hosted<RadialDef>>("def", def);
        return take(radial_solid(given, given.context()));
    });
}

ScreeStatus scree_voxel_def_init(ScreeVoxelDef* def, size_t size) {
    return init<VoxelSources>(__func__, def, size);
}

ScreeStatus scree_solid_create_voxel(const ScreeVoxelDef* def, ScreeSolid** solid) {
    return create(__func__, solid, [&] {
        Reader in;
        auto given = in.need<VoxelSources>("def", def);
        choose_source(given);
        return take(voxel_solid(given, given.context()));
    });
}
