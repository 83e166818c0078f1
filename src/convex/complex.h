// Convex cells that do not overlap, and the patches that cover their faces.
//
// A patch is either all that two cells share, or bare. Cutting a cell cuts its patches, and removing one
// lays them bare, so both adjacency and the surface are always known and nothing is searched for.
#pragma once

#include "convex/knife.h"
#include "convex/pool.h"
#include "core/function_ref.h"
#include "core/hash.h"

#include <span>

namespace scree::convex {

using CellId = std::uint32_t;
using PatchId = std::uint32_t;
inline constexpr std::uint32_t none = 0xffffffff;

/// How a bare patch looks. Those from `first_mesh_skin` on are triangles of a mesh.
using SkinId = std::uint32_t;
inline constexpr SkinId plain_skin = 0, broken_skin = 1, first_mesh_skin = 2;

struct Patch {
    CellId back = none, front = none; ///< A bare patch has nothing in front.
    SkinId skin = broken_skin;
    bool cracked = false; ///< By the edit in progress. The structure holds older cracks.
    Polygon shape;

    bool bare() const { return front == none; }
    CellId other(CellId cell) const { return back ^ front ^ cell; }
};

/// What the pieces of a cell inherit from it.
struct Stuff {
    std::uint32_t group = 0; ///< The block, or the die of one. Only cells of one group merge.
    MaterialId material = 0;
    bool painted = false; ///< Its material shows in place of a mesh's.

    friend constexpr bool operator==(const Stuff&, const Stuff&) = default;
};

struct Cell {
    Stuff stuff;
    LumpId lump = no_lump; ///< While it is reshaped, the lump that it was part of.
    std::uint32_t tag = 0; ///< For an algorithm's own use.
    bool alive = false;
    bool reshaped = false, resurfaced = false; ///< Whether it is in those lists of `Changes`.
    SmallVector<PatchId, 12> patches;
    Polytope shape;
};

/// A convex volume to cut with.
struct Cutter {
    std::vector<PlaneId> planes;
    /// m. A cell much larger than this is first fenced in round the cut, so that slanted planes do not run
    /// through all of it. 0: never.
    double size = 0;
};

struct Changes {
    std::vector<CellId> reshaped;   ///< New, cut or merged. Some are no longer alive.
    std::vector<CellId> resurfaced; ///< Their bare patches have changed. Some are no longer alive.
    std::vector<LumpId> retired;    ///< Of the cells that were reshaped or removed.
};

class Complex {
public:
    explicit Complex(double unit) : planes(unit) {}

    PlaneTable planes;
    Knife knife;

    const Cell& cell(CellId id) const { return cells_[id]; }
    Cell& cell(CellId id) { return cells_[id]; }
    const Patch& patch(PatchId id) const { return patches_[id]; }
    Patch& patch(PatchId id) { return patches_[id]; }
    std::size_t cell_count() const { return cells_.size(); }

    /// A cell with no neighbours, which is what lies behind all the planes. `none` if that has no volume.
    CellId add(std::span<const PlaneId> faces, const Stuff& stuff);
    void remove(CellId id);
    /// Moves cells here from a complex with the same unit, and replaces their ids.
    void take(Complex& from, std::span<CellId> ids);
    /// Lists it as reshaped.
    void touch(CellId id);

    /// The last `knife.measure` found that the plane crosses the cell. The cell keeps what is behind, and the
    /// one returned is what was in front.
    CellId split(CellId id, PlaneId plane);
    /// Splits cells until each is inside the cutter or outside it, and moves the former to `inside`.
    void divide(std::vector<CellId>& cells, const Cutter& cutter, std::vector<CellId>& inside);

    /// Bonds two cells that do not overlap and are not yet bonded, if they share any area.
    void join(CellId first, CellId second);
    /// Gives a skin to the plain patches of a cell that lie in `plane` and behind all of `edges`.
    void dress(CellId id, PlaneId plane, std::span<const PlaneId> edges, SkinId skin);

    /// Merges reshaped cells with any neighbour that makes a convex whole, and then bare patches likewise.
    /// `has_cracks` tells of the lumps as they were before the changes.
    void simplify(FunctionRef<bool(LumpId)> has_cracks);

    const Changes& changes() const { return changes_; }
    void forget_changes();
    /// Now and then, forgets the planes that nothing uses. It invalidates every `PlaneId` held elsewhere.
    void collect_planes();

    std::size_t bytes() const;
    void hash(CellId id, Hasher& hasher) const;

private:
    friend class CellReader;

    CellId new_cell();
    PatchId new_patch(CellId back, CellId front, SkinId skin);
    void free_cell(CellId id);
    /// Takes it from both its cells.
    void erase_patch(PatchId id);
    void resurface(CellId id);
    /// As `split`. The new patch belongs to the same cells, but is in neither's list.
    PatchId split_patch(PatchId id);
    /// Cuts a bare patch down to what is behind all the edges, and makes others of the rest. False, with
    /// nothing changed, if that has no area.
    bool isolate(PatchId id, std::span<const PlaneId> edges);
    void cover(CellId id, PlaneId plane, std::span<const PlaneId> edges);

    /// Leaves in `needed_` the planes that bound what of the cell is in the cutter. False if nothing is.
    bool find_core(CellId id, const Cutter& cutter);
    void fence(CellId id, double size, std::vector<CellId>& outside);

    bool is_whole_face(CellId id, const Patch& patch) const;
    bool is_within(const Polytope& shape, const Polytope& other, PlaneId shared);
    bool can_merge(CellId id, const Patch& between, FunctionRef<bool(LumpId)> has_cracks);
    void merge(CellId id, PatchId between);
    bool unite_patches(PatchId kept, PatchId other);
    void unite_bare_patches(CellId id);

    Pool<Cell> cells_;
    Pool<Patch> patches_;
    Changes changes_;
    std::size_t planes_in_use_ = 0; // When they were last collected.

    Polytope polytope_;
    Polygon polygon_;
    std::vector<std::pair<double, std::size_t>> crossing_; // Depths, and places among a cutter's planes.
    std::vector<PlaneId> needed_;
    std::vector<std::uint32_t> ids_;
};

} // namespace scree::convex
