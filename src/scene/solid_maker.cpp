// Each source has a method that takes it as it is. For the others it goes by way of a mesh or a field.
#include "scene/solid_maker.h"

#include "core/fail.h"
#include "field/node.h"
#include "scene/models.h"
#include "solid/shapes.h"

#include <scree/convex.h>
#include <scree/csg.h>
#include <scree/radial.h>

namespace scree {

std::string_view name_of(Method method) {
    constexpr std::array names{"convex", "csg", "implicit", "voxel", "height_map"};
    return names[static_cast<std::size_t>(method)];
}

Result<SolidMaker> SolidMaker::create(const SolidSource& source, MaterialShelf& materials,
                                      std::vector<std::string>& warnings) {
    const auto with = [&](auto makings) { return SolidMaker(source, materials, std::move(makings)); };
    if (source.field)
        return materials.named(source.material).and_then([&](MaterialId material) {
            return FieldExpression::create(*source.field, material, materials, warnings).map(with);
        });
    if (source.spring)
        return materials.named(source.material).map([&](MaterialId material) {
            return with(Liquid(*source.spring, material));
        });
    if (source.model.empty())
        return place_blocks(source, materials).map(with);
    if (is_vox_file(source.model))
        return load_voxels(source, materials).map(with);
    return load_mesh(source, materials, warnings).map(with);
}

Method SolidMaker::usual_method() const {
    constexpr std::array in_order_of_makings{Method::convex, Method::csg, Method::voxel, Method::implicit,
                                             Method::implicit};
    return source_->method.value_or(in_order_of_makings[makings_.index()]);
}

bool SolidMaker::moves() const {
    const auto* field = std::get_if<FieldExpression>(&makings_);
    return source_->spring || (field != nullptr && field->moves());
}

Result<Solid> SolidMaker::make(Method method, double time, const SolidContext& context) const {
    if (const auto* blocks = std::get_if<Blocks>(&makings_))
        return from_blocks(*blocks, method, context);
    if (const auto* mesh = std::get_if<Mesh>(&makings_))
        return from_mesh(*mesh, method, context);
    if (const auto* voxels = std::get_if<Voxels>(&makings_))
        return from_voxels(*voxels, method, context);
    if (const auto* liquid = std::get_if<Liquid>(&makings_)) {
        const Field drops = liquid->field();
        return root_of(drops) ? from_field(drops, method, context) : Solid();
    }
    const auto& expression = std::get<FieldExpression>(makings_);
    auto solid = from_field(expression.at(time), method, context);
    if (solid && method == Method::csg)
        SCREE_TRY(paint_inlays(*solid, expression.inlays_at(time), context));
    return solid;
}

/// A mesh has only the materials of its surface, so those within are painted in, as coarser meshes.
Result<> SolidMaker::paint_inlays(Solid& solid, std::span<const FieldInlay> inlays,
                                  const SolidContext& context) const {
    const float cell = 3 * cell_for(solid.bounds(), Method::csg);
    const Box room = expanded(solid.bounds(), 2 * cell);
    for (const auto& [region, material] : inlays) {
        const auto border = polygonize({.field = region, .cell = cell, .bounds = room}, {}, context);
        SCREE_TRY(border);
        if (const Mesh& mesh = border->mesh; !mesh.indices.empty())
            SCREE_TRY(
                solid.apply(Edit{MeshShape{&mesh}, {mesh.origin}, Operation::paint, material}, context));
    }
    return {};
}

/// A power of two, so that it holds steady while an animated field changes a little.
float SolidMaker::cell_for(const Box& bounds, Method method) const {
    if (source_->spring)
        return source_->cell.value_or(source_->spring->radius / 2);
    const DVec3 side = bounds.max - bounds.min;
    const double sampled_across = moves() ? 24 : 64; // One that moves is sampled again and again.
    const double fewest_across =
        method == Method::convex ? 10 : sampled_across; // It takes only a coarse mesh.
    const double largest = std::max(std::max({side.x, side.y, side.z}) / fewest_across, 1e-3);
    // A cell that suits the field's own method can take these many seconds, while a player waits.
    if (source_->field && source_->cell && method != usual_method() && method != Method::implicit &&
        method != Method::height_map)
        return std::max(*source_->cell, static_cast<float>(largest));
    return source_->cell.value_or(std::ldexp(1.0f, std::ilogb(largest)));
}

Result<Solid> SolidMaker::from_blocks(const Blocks& blocks, Method method,
                                      const SolidContext& context) const {
    if (method == Method::convex)
        return convex_solid_of(blocks);
    if (method != Method::csg)
        return from_field(field_of(blocks), method, context);
    // Convex cells close the hairline gaps between blocks, and give their outer surface its UVs.
    Blocks whole = blocks;
    for (PlacedBlock& block : whole)
        block.dice = 0;
    return convex_solid_of(whole).and_then(
        [&](const Solid& cells) { return from_mesh(cells.surface(), method, context); });
}

Result<Solid> SolidMaker::from_mesh(Mesh mesh, Method method, const SolidContext& context) const {
    const auto material = materials_->named(source_->material);
    SCREE_TRY(material);
    if (method == Method::convex)
        return convex_solid({{{MeshShape{&mesh}, {mesh.origin}, *material, source_->dice}}});
    if (method == Method::csg) {
        CsgDef def{.mesh = std::move(mesh), .material = *material};
        if (source_->dice > 0)
            def.part_size = source_->dice;
        if (!source_->interior.empty())
            SCREE_TRY(materials_->named(source_->interior).map([&](MaterialId id) { def.interior = id; }));
        return csg_solid(def);
    }
    SCREE_TRY(bake_images(mesh, *materials_));
    if (method == Method::voxel)
        return voxel_solid({.source = MeshShape{&mesh},
                            .pose = {mesh.origin},
                            .cell = cell_for(bounds_of(mesh), method),
                            .material = *material,
                            .ambient_occlusion = true},
                           context);
    return main_material(mesh, *materials_).and_then([&](MaterialId main) {
        return from_field(Field::shape(MeshShape{&mesh}, {mesh.origin}).made_of(main), method, context);
    });
}

Result<Solid> SolidMaker::from_voxels(const Voxels& voxels, Method method,
                                      const SolidContext& context) const {
    const bool as_they_are = method == Method::voxel;
    auto solid = voxel_solid({.source = std::span(voxels),
                              .cell = source_->scale.value_or(source_->cell.value_or(0.1f)),
                              .ambient_occlusion = as_they_are},
                             context);
    return !solid || as_they_are ? solid : from_mesh(solid->surface(), method, context);
}

Result<Solid> SolidMaker::from_field(const Field& field, Method method, const SolidContext& context) const {
    SCREE_TRY(field.check());
    const std::optional<Box> bounds = source_->bounds ? source_->bounds : field.bounds();
    if (!bounds)
        return fail(ErrorCode::invalid_value, "its field has no end, so it needs bounds");
    const FieldDef def{.field = field, .cell = cell_for(*bounds, method), .bounds = source_->bounds};
    if (method == Method::implicit)
        return field_solid(def, context);
    if (method == Method::height_map)
        return radial_solid({field, def.cell}, context);
    if (method != Method::voxel)
        return polygonize(def, {}, context).and_then([&](Polygonization&& surface) {
            return from_mesh(std::move(surface.mesh), method, context);
        });

    Result<> sampled;
    const auto sample = [&](std::span<const Vec3> points, std::span<float> values,
                            std::span<MaterialId> ids) {
        if (sampled)
            sampled = field.evaluate(points, values, ids);
    };
    auto solid = voxel_solid(
        {.source = VoxelField{*bounds, sample}, .cell = def.cell, .ambient_occlusion = true}, context);
    SCREE_TRY(sampled);
    return solid;
}

} // namespace scree
