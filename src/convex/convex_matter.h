// Matter whose lumps are convex cells.
#pragma once

#include "convex/lump_tree.h"
#include "convex/skins.h"
#include "convex/snapper.h"
#include "solid/matter.h"

#include <scree/convex.h>

namespace scree::convex {

class ConvexMatter final : public Matter {
public:
    /// Empty. `unit` is the grid's step in metres, and `region` about where the matter will be.
    ConvexMatter(double unit, const Box& region) : complex_(unit), tree_(region) {}

    /// A step that leaves room to add to a solid with these bounds.
    static double unit_for(const Box& bounds);
    /// How many dice a block has along each of its axes.
    static DVec3 dice_of(const ConvexBlock& block);

    /// Bonds the block, which lies within the range, to what is there, and returns the volume that it adds.
    /// It fails, and changes nothing, if it is too thin or too detailed.
    Result<double> add(const ConvexBlock& block, Snapper& snapper);
    /// Likewise all the cells of another, with their cracks. Returns whether any touches what was there.
    bool add(const ConvexMatter& other, const Pose& pose, Snapper& snapper);
    /// With the faces of the cells that meet the box on offer.
    Snapper snapper_near(const Box& box, double reach);
    bool can_hold(const Box& box) const { return reach_of(box) < 0.99 * complex_.planes.range(); }

    Method method() const override { return Method::convex; }
    std::shared_ptr<Matter> clone() const override { return std::make_shared<ConvexMatter>(*this); }
    Result<> apply(const Edit& edit, const SolidContext& context, Damage& damage) override;
    Result<> apply(const Hit& hit, const SolidContext& context, Damage& damage) override;
    void remesh(const SolidContext& context) override;
    std::shared_ptr<Matter> extract(std::span<const LumpId> lumps, const SolidContext& context) override;
    LumpId lump_at(DVec3 point) const override;
    void append_hulls(PartId part, Hulls& out) const override;
    Mesh surface() const override;
    float kerf() const override { return static_cast<float>(16 * complex_.planes.unit()); }
    std::size_t bytes() const override;
    void hash(Hasher& hasher) const override;

    void save(ByteWriter& out) const;
    /// Null after a fault.
    static std::shared_ptr<ConvexMatter> load(ByteReader& in);

    const Complex& complex() const { return complex_; }
    const Cell& cell_of(LumpId lump) const { return complex_.cell(cell_ids_[lump]); }

private:
    /// Leaves in `reached_` the cells that meet the box and are no tougher than `max_toughness`.
    void reach(const Box& box, float max_toughness, Materials materials);
    void remove(std::span<const Cutter> cutters, Damage& damage);
    void paint(std::span<const Cutter> cutters, MaterialId material, Damage& damage);

    Result<std::vector<CellId>> make_cells(const ConvexBlock& block, Snapper& snapper);
    void dice(const ConvexBlock& block, Snapper& snapper, std::vector<CellId>& cells);
    /// Cuts new cells back to the space that is empty, and bonds them to the lumps round it.
    void settle(std::vector<CellId>& cells);
    CellId copy_cell(const ConvexMatter& other, const Cell& cell, const Frame& frame, SkinId skin_offset,
                     Snapper& snapper);

    void simplify();
    /// Brings the structure and the tree up to date with the complex.
    void commit();
    void bond_reshaped_cells();
    void measure_lumps(PartId part);
    void draw(const Cell& cell, Mesh& mesh) const;
    Mesh mesh_of_part(PartId part);

    Complex complex_;
    LumpTree tree_;
    Skins skins_;
    std::vector<CellId> cell_ids_; // By lump.
    std::uint32_t group_count_ = 0;

    std::vector<CellId> reached_, inside_;
};

} // namespace scree::convex
