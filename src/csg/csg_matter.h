// The solid behind `csg_solid`: a tree of cells, each with the closed polyhedra that lie within its walls.
#pragma once

#include "csg/drafter.h"
#include "csg/seam.h"
#include "solid/matter.h"

#include <scree/csg.h>

namespace scree::csg {

class CsgMatter final : public Matter {
public:
    static Result<std::shared_ptr<CsgMatter>> make(const CsgDef& def);

    Method method() const override { return Method::csg; }
    std::shared_ptr<Matter> clone() const override { return std::make_shared<CsgMatter>(*this); }

    using Matter::apply;
    Result<> apply(const Edit& edit, const SolidContext& context, Damage& damage) override;
    void remesh(const SolidContext& context) override;
    std::shared_ptr<Matter> extract(std::span<const LumpId> lumps, const SolidContext& context) override;

    LumpId lump_at(DVec3 point) const override;
    void append_hulls(PartId part, Hulls& out) const override;
    Moments mass_of(LumpId lump, Materials materials) const override;

    float kerf() const override;
    std::size_t bytes() const override;
    void hash(Hasher& hasher) const override;

    void save(ByteWriter& out) const;
    /// Null after a fault.
    static std::shared_ptr<CsgMatter> load(ByteReader& in);

private:
    struct Tools {
        Drafter drafter;
        Seamer seamer;
        std::vector<Index> leaves;
        std::vector<Border> borders;
    };
    /// Tools that a copy of the solid does not get.
    struct Toolbox {
        std::unique_ptr<Tools> tools;

        Toolbox() = default;
        Toolbox(const Toolbox& /*other*/) {}
        Toolbox& operator=(const Toolbox&) = delete;
    };
    /// Matter on its way down the tree.
    struct Fragment {
        Brep brep;
        LumpId from = no_lump;
    };

    Tools& tools();
    void put_tools_away();
    Result<> draft(const Edit& edit, Materials materials, Bounds& reached);
    void report(const Edit& edit, Damage& damage);
    void commit(const Bounds& reached, bool refine);
    bool replace_filling(Index leaf, Filling filling);
    bool divide_if_need_be(Index leaf);
    void distribute(Index leaf, std::vector<Fragment> fragments, bool guess_materials);
    void join_borders();
    void join(const Border& border);
    void cut_bonds_to_the_rest(std::span<const LumpId> sorted);
    void mark_stale(Index leaf);
    void load_cells(ByteReader& in);
    void load_joints(ByteReader& in);
    Lump lump_of(const Body& body, PartId part) const;
    Index leaf_of(LumpId lump) const { return leaf_of_part_[structure.lump(lump).part]; }
    const Member& member_of(LumpId lump) const;

    Grid grid_;
    std::shared_ptr<const Mesh> source_;
    double part_size_ = 0; // In steps.
    Bounds extent_;        // Holds all the matter that there has been.
    CellTree tree_;
    std::vector<Index> leaf_of_part_;
    std::vector<PartId> stale_;
    Toolbox toolbox_;
};

inline constexpr double max_parts = 8192;

/// How long parts must be, in steps, for a polyhedron not to have too many. It is at least `wanted`.
double part_size_for(const Brep& brep, double wanted, double most_parts = max_parts);

} // namespace scree::csg
