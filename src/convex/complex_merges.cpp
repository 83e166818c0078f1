// Merging the cells and the patches of a complex, so that their numbers follow its shape and not its history.
#include "convex/complex.h"

namespace scree::convex {
namespace {

/// Whether a vertex of `shape` is plainly in front of a face of `other`, besides the one that they share.
bool sticks_out(const PlaneTable& planes, const Polytope& shape, const Polytope& other, PlaneId shared) {
    for (const PlaneId face : other.faces) {
        if (coincide(face, shared))
            continue;
        const RoughPlane plane = planes[face];
        double height = 0;
        for (const DVec3& position : shape.positions)
            height = std::max(height, plane.distance(position));
        if (height > planes.tolerance())
            return true;
    }
    return false;
}

} // namespace

bool Complex::is_whole_face(CellId id, const Patch& patch) const {
    return std::ranges::count_if(cells_[id].patches, [&](PatchId each) {
               return coincide(patches_[each].shape.plane, patch.shape.plane);
           }) == 1;
}

bool Complex::is_within(const Polytope& shape, const Polytope& other, PlaneId shared) {
    return std::ranges::all_of(other.faces, [&](PlaneId face) {
        return coincide(face, shared) || !knife.measure(planes, shape, face).in_front;
    });
}

bool Complex::can_merge(CellId id, const Patch& between, FunctionRef<bool(LumpId)> has_cracks) {
    const CellId other_id = between.other(id);
    const Cell& cell = cells_[id];
    const Cell& other = cells_[other_id];
    const PlaneId shared = between.shape.plane;
    if (between.cracked || !is_whole_face(id, between) || cell.stuff != other.stuff ||
        sticks_out(planes, other.shape, cell.shape, shared) ||
        sticks_out(planes, cell.shape, other.shape, shared))
        return false;

    // A bond is cracked as a whole, so the two must agree about each neighbour that they have in common.
    if (cell.lump != other.lump && (has_cracks(cell.lump) || has_cracks(other.lump)))
        return false;
    for (const PatchId a : cell.patches)
        for (const PatchId b : other.patches)
            if (patches_[a].cracked != patches_[b].cracked &&
                patches_[a].other(id) == patches_[b].other(other_id))
                return false;
    return is_whole_face(other_id, between) && is_within(cell.shape, other.shape, shared) &&
           is_within(other.shape, cell.shape, shared);
}

bool Complex::unite_patches(PatchId kept, PatchId other) {
    if (!unite(planes, patches_[kept].shape, patches_[other].shape, polygon_))
        return false;
    patches_[kept].shape = polygon_;
    erase_patch(other);
    return true;
}

void Complex::merge(CellId id, PatchId between) {
    const CellId other = patches_[between].other(id);
    const PlaneId shared = patches_[between].shape.plane;
    erase_patch(between);

    needed_.clear();
    for (const CellId each : {id, other})
        for (const PlaneId face : cells_[each].shape.faces)
            if (!coincide(face, shared) && std::ranges::find(needed_, face) == needed_.end())
                needed_.push_back(face);
    Polytope& shape = cells_[id].shape;
    shape.fill(planes);
    for (const PlaneId face : needed_)
        knife.clip(planes, shape, face);

    auto& own = cells_[id].patches;
    for (const PatchId each : cells_[other].patches) {
        Patch& patch = patches_[each];
        (patch.back == other ? patch.back : patch.front) = id;
        const CellId neighbour = patch.other(id);
        const PatchId* twin =
            std::ranges::find(own, neighbour, [&](PatchId p) { return patches_[p].other(id); });
        const bool single = neighbour == none || twin == own.end();
        const PatchId kept = single ? each : *twin;
        own.push_back(each);
        if (single)
            continue;
        if (patch.back != patches_[kept].back)
            patch.shape.flip();
        // What two convex cells share is convex. Only forged bytes can leave them two patches.
        if (patch.shape.plane != patches_[kept].shape.plane || !unite_patches(kept, each))
            erase_patch(each);
    }
    free_cell(other);
    resurface(id);
}

void Complex::unite_bare_patches(CellId id) {
    ids_.clear();
    for (const PatchId each : cells_[id].patches)
        if (patches_[each].bare())
            ids_.push_back(each);
    // No two of the patches before `i` can be united.
    for (std::size_t i = 1; i < ids_.size();) {
        const Patch& patch = patches_[ids_[i]];
        const auto absorbed = [&](PatchId other) {
            return patches_[other].shape.plane == patch.shape.plane && patches_[other].skin == patch.skin &&
                   unite_patches(ids_[i], other);
        };
        const auto end = ids_.begin() + static_cast<std::ptrdiff_t>(i);
        if (const auto found = std::find_if(ids_.begin(), end, absorbed); found != end) {
            ids_.erase(found);
            --i;
        } else {
            ++i;
        }
    }
}

void Complex::simplify(FunctionRef<bool(LumpId)> has_cracks) {
    // A merge adds to the list only the cell that it ends.
    const std::size_t count = changes_.reshaped.size();
    for (std::size_t i = 0; i < count; ++i) {
        const CellId id = changes_.reshaped[i];
        const auto& own = cells_[id].patches;
        // Of two cells that are both listed, the one behind tries the pair. A merged cell tries all of its
        // own.
        bool merged = false;
        const auto mergeable = [&](PatchId each) {
            const Patch& patch = patches_[each];
            return !patch.bare() && (merged || patch.back == id || !cells_[patch.back].reshaped) &&
                   can_merge(id, patch, has_cracks);
        };
        for (const PatchId* found = nullptr; (found = std::ranges::find_if(own, mergeable)) != own.end();
             merged = true)
            merge(id, *found);
    }
    for (const CellId id : changes_.resurfaced)
        unite_bare_patches(id);
}

} // namespace scree::convex
