// The interface that each kind of solid implements, behind the public `Solid`.
//
// A change goes: any number of `apply`, then `remesh`; then perhaps `extract`, and `remesh` again. Input has
// been checked, and is in the solid's own frame.
#pragma once

#include "core/hash.h"
#include "solid/structure.h"

namespace scree {

class ByteReader;
class ByteWriter;

class Matter {
public:
    virtual ~Matter() = default;

    virtual Method method() const = 0;
    virtual std::shared_ptr<Matter> clone() const = 0;

    /// Changes the matter and `structure`, and adds to the volumes and crumbs of `damage`. The meshes may
    /// wait for `remesh`. It fails, and changes nothing, only past a limit of this kind of solid.
    virtual Result<> apply(const Edit& edit, const SolidContext& context, Damage& damage) = 0;
    /// The hit has a radius, a depth and a direction of unit length. By default, it is made of edits.
    virtual Result<> apply(const Hit& hit, const SolidContext& context, Damage& damage);

    /// The same matter as another kind, if an edit needs what this kind cannot hold. Otherwise null.
    virtual std::shared_ptr<Matter> recast_for(const Edit& edit, const SolidContext& context) const;

    /// Calls `set_part` for each part whose surface has changed.
    virtual void remesh(const SolidContext& context) = 0;

    /// Moves some lumps into new matter of the same kind, in the same frame, at a cost that follows their
    /// size. The bonds among them stay, cracked or not. Any to the rest are cracked: there both are laid
    /// bare.
    virtual std::shared_ptr<Matter> extract(std::span<const LumpId> lumps, const SolidContext& context) = 0;

    /// `no_lump` outside the solid.
    virtual LumpId lump_at(DVec3 point) const = 0;
    /// The direction has unit length. By default, it tests the parts' triangles.
    virtual std::optional<SurfaceHit> cast_ray(const Ray& ray) const;
    /// By default, it divides the part into a few boxes, and wraps what lies in each.
    virtual void append_hulls(PartId part, Hulls& out) const;
    /// By default, the parts' meshes joined. That serves where they have no T-junctions.
    virtual Mesh surface() const;
    /// Its moments, each times its density. By default, a lump is all of its one material.
    virtual Moments mass_of(LumpId lump, Materials materials) const;

    /// m. The thinnest cut that is sure to part it.
    virtual float kerf() const = 0;
    /// Without `structure` and the parts.
    virtual std::size_t bytes() const = 0;
    virtual void hash(Hasher& hasher) const = 0;

    /// Every lump's part is among these. One that is all interior has no mesh.
    std::span<const Part> parts() const { return parts_; }
    /// Those set since `forget_changes`, in any order, perhaps twice.
    std::span<const PartId> changed_parts() const { return changed_parts_; }
    /// Ends the building of new matter, or a change whose effects have been read.
    void forget_changes();

    Structure structure;

protected:
    Matter() = default;
    Matter(const Matter&) = default;
    Matter& operator=(const Matter&) = default;

    /// Keep the ids dense. Each facet must name its lump. A mesh with no triangles empties the part.
    void set_part(PartId id, Mesh mesh);
    /// The same, where bounds that hold the mesh closely are known already.
    void set_part(PartId id, Mesh mesh, const Box& bounds);

    /// `structure`, and how many parts there are. Loading leaves them empty, for the kind to mesh again.
    void save_structure(ByteWriter& out) const;
    void load_structure(ByteReader& in);

private:
    std::vector<Part> parts_;
    std::vector<PartId> changed_parts_;
};

struct SolidAccess {
    static auto& matter(auto& solid) { return solid.matter_; }
};

inline Solid as_solid(std::shared_ptr<Matter> matter) {
    Solid solid;
    SolidAccess::matter(solid) = std::move(matter);
    return solid;
}
/// Null for a solid that was never made.
inline const Matter* matter_of(const Solid& solid) {
    return SolidAccess::matter(solid).get();
}
/// The same, once it is no longer shared with any copy.
Matter* own_matter(Solid& solid);

/// Adds to a material's volumes in `damage`.
void record(Damage& damage, MaterialId material, double removed, double added = 0);

/// A hit has no more crumbs than this. A kind of solid that would make more makes every nth.
inline constexpr int max_crumbs = 1024;

} // namespace scree
