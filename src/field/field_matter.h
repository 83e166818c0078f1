// A solid as chunks of samples. Each chunk is a part, and what hangs together in it is a lump.
#pragma once

#include "field/region.h"
#include "field/survey.h"
#include "solid/matter.h"

namespace scree::field {

class FieldMatter final : public Matter {
public:
    /// It has no lumps and no meshes until `build`.
    FieldMatter(std::vector<Chunk> chunks, float cell, std::size_t max_bytes)
        : grid_(std::move(chunks)), cell_(cell), max_bytes_(max_bytes) {}

    void build(const SolidContext& context);

    Method method() const override { return Method::implicit; }
    std::shared_ptr<Matter> clone() const override { return std::make_shared<FieldMatter>(*this); }

    using Matter::apply;
    Result<> apply(const Edit& edit, const SolidContext& context, Damage& damage) override;
    void remesh(const SolidContext& context) override;
    std::shared_ptr<Matter> extract(std::span<const LumpId> lumps, const SolidContext& context) override;

    LumpId lump_at(DVec3 point) const override;
    std::optional<SurfaceHit> cast_ray(const Ray& ray) const override;
    Moments mass_of(LumpId lump, Materials materials) const override;

    /// One cell would part it. Two leave both faces flat.
    float kerf() const override { return 2 * cell_; }
    std::size_t bytes() const override { return grid_.bytes(); }
    void hash(Hasher& hasher) const override;

    void save(ByteWriter& out) const;
    /// Null if the reader has a fault.
    static std::shared_ptr<Matter> load(ByteReader& in);

private:
    /// A chunk whose samples or materials are new.
    struct Renewal {
        PartId slot;
        Chunk before;
        double gain = 0; ///< m³
    };

    /// Brings the chunks' lumps, bonds and meshes up to date, and finds their gains.
    void renew(std::span<Renewal> renewals, const SolidContext& context);
    void replace_lumps(Renewal& renewal, std::span<const Lump> lumps);
    /// `section` is the lower chunk's own on that face, if it is at hand.
    void bond_across(const Chunk& lower, const Chunk& upper, int axis, const std::vector<Patch>* section);
    void show(PartId slot, Mesh mesh, std::optional<Box> bounds = {});
    void mark_stale(Int3 at);

    Result<IntBox> chunks_reached(const Edit& edit, const Region& tool) const;
    /// Takes lumps out of one chunk, and returns them as a chunk that still has this solid's lump ids.
    Chunk take_from(PartId slot, std::span<const LumpId> sorted_lumps);

    ChunkGrid grid_;
    float cell_;
    std::size_t max_bytes_;
    /// Chunks whose lumps are right, but whose normals or caps may not be.
    std::vector<PartId> stale_;
};

} // namespace scree::field
