// The solid behind `radial_solid`: one lump, which has a part for each panel.
#pragma once

#include "field/radial/interior.h"
#include "field/radial/panel.h"
#include "solid/matter.h"

namespace scree::radial {

inline constexpr int max_across = 32;      ///< Panels along an edge of the cube.
inline constexpr float floor_cells = 0.5f; ///< How near the surface may come to the centre.
inline constexpr LumpId the_lump = 0;

class RadialMatter final : public Matter {
public:
    RadialMatter(float cell, int across) : cell_(cell), across_(across) {}

    /// The field lies within `reach` of the centre.
    Result<> build(const Field& field, float reach, const SolidContext& context);

    Method method() const override { return Method::height_map; }
    std::shared_ptr<Matter> clone() const override { return std::make_shared<RadialMatter>(*this); }

    using Matter::apply;
    Result<> apply(const Edit& edit, const SolidContext& context, Damage& damage) override;
    std::shared_ptr<Matter> recast_for(const Edit& edit, const SolidContext& context) const override;
    void remesh(const SolidContext& context) override;
    std::shared_ptr<Matter> extract(std::span<const LumpId> lumps, const SolidContext& context) override;

    LumpId lump_at(DVec3 point) const override;
    void append_hulls(PartId part, Hulls& out) const override;

    float kerf() const override { return 2 * cell_; }
    std::size_t bytes() const override {
        return slots_.size() * (sizeof(Slot) + sizeof(Panel)) + interior_->bytes();
    }
    void hash(Hasher& hasher) const override;

    void save(ByteWriter& out) const;
    /// Null if the reader has a fault.
    static std::shared_ptr<Matter> load(ByteReader& in);

private:
    struct Slot {
        std::shared_ptr<const Panel> panel; // Copies of the solid share it.
        Box bounds;
        Moments volume;
        bool stale = true;

        explicit Slot(const Panel& from)
            : panel(std::make_shared<Panel>(from)), bounds(from.bounds()), volume(from.volume()) {}
    };

    /// The triangle that lies in the direction of a point.
    struct Overhead {
        double height; ///< m by which the point is above its plane.
        DVec3 surface; ///< Where that direction meets it.
        bool lowered;
    };

    Lump lump(MaterialId material) const;
    Overhead overhead(DVec3 point) const;

    // recast.cpp
    bool can_hold(const Edit& edit, const SolidContext& context) const;
    field::Chunk sample_chunk(field::Int3 at) const;

    std::shared_ptr<const Interior> interior_;
    float cell_;
    int across_;
    std::vector<Slot> slots_;
};

} // namespace scree::radial
