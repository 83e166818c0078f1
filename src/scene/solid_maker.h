// Makes a solid from any source, by any method.
#pragma once

#include "scene/blocks.h"
#include "scene/field_expression.h"
#include "scene/liquid.h"

#include <scree/voxel.h>

#include <variant>

namespace scree {

std::string_view name_of(Method method);

class SolidMaker {
public:
    /// Reads the source's files. `source` and `materials` must outlive it.
    static Result<SolidMaker> create(const SolidSource& source, MaterialShelf& materials,
                                     std::vector<std::string>& warnings);

    /// The one that the source asks for, or else the one that suits it.
    Method usual_method() const;
    bool moves() const;
    /// Null unless the source is a spring, whose drops `make` shows as they are.
    Liquid* liquid() { return std::get_if<Liquid>(&makings_); }
    const Liquid* liquid() const { return std::get_if<Liquid>(&makings_); }
    /// Only a field that moves depends on the time.
    Result<Solid> make(Method method, double time, const SolidContext& context) const;

private:
    using Blocks = std::vector<PlacedBlock>;
    using Voxels = std::vector<Voxel>;
    using Makings = std::variant<Blocks, Mesh, Voxels, FieldExpression, Liquid>;

    SolidMaker(const SolidSource& source, MaterialShelf& materials, Makings makings)
        : source_(&source), materials_(&materials), makings_(std::move(makings)) {}

    Result<Solid> from_blocks(const Blocks& blocks, Method method, const SolidContext& context) const;
    Result<Solid> from_mesh(Mesh mesh, Method method, const SolidContext& context) const;
    Result<Solid> from_voxels(const Voxels& voxels, Method method, const SolidContext& context) const;
    Result<Solid> from_field(const Field& field, Method method, const SolidContext& context) const;
    Result<> paint_inlays(Solid& solid, std::span<const FieldInlay> inlays,
                          const SolidContext& context) const;
    float cell_for(const Box& bounds, Method method) const;

    const SolidSource* source_;
    MaterialShelf* materials_;
    Makings makings_;
};

} // namespace scree
