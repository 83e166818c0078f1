// Adding, removing and moving the cells of a complex.
#include "convex/complex.h"

namespace scree::convex {
namespace {

void move_planes(Polytope& shape, const PlaneTable& from, PlaneTable& to) {
    for (PlaneId& face : shape.faces)
        face = to.add(from, face);
}

void move_planes(Polygon& shape, const PlaneTable& from, PlaneTable& to) {
    shape.plane = to.add(from, shape.plane);
    for (Corner& corner : shape.corners)
        corner.edge = to.add(from, corner.edge);
}

/// The cell in front of the patch, or behind it, is gone.
void lay_bare(Patch& patch, CellId gone) {
    if (patch.back == gone) {
        patch.shape.flip();
        patch.back = patch.front;
    }
    patch.front = none;
    patch.skin = broken_skin;
    patch.cracked = false;
}

} // namespace

void Complex::touch(CellId id) {
    Cell& cell = cells_[id];
    if (cell.reshaped)
        return;
    cell.reshaped = true;
    changes_.reshaped.push_back(id);
    if (cell.lump != no_lump)
        changes_.retired.push_back(cell.lump);
}

void Complex::resurface(CellId id) {
    if (!cells_[id].resurfaced)
        changes_.resurfaced.push_back(id);
    cells_[id].resurfaced = true;
}

void Complex::forget_changes() {
    for (const CellId id : changes_.reshaped)
        cells_[id].reshaped = false;
    for (const CellId id : changes_.resurfaced)
        cells_[id].resurfaced = false;
    changes_.reshaped.clear();
    changes_.resurfaced.clear();
    changes_.retired.clear();
}

CellId Complex::new_cell() {
    const CellId id = cells_.take();
    cells_[id].alive = true;
    cells_[id].lump = no_lump;
    touch(id);
    return id;
}

void Complex::free_cell(CellId id) {
    touch(id);
    cells_[id].alive = false;
    cells_[id].patches.clear();
    cells_.give_back(id);
}

PatchId Complex::new_patch(CellId back, CellId front, SkinId skin) {
    const PatchId id = patches_.take();
    Patch& patch = patches_[id];
    patch.back = back;
    patch.front = front;
    patch.skin = skin;
    patch.cracked = false;
    return id;
}

void Complex::erase_patch(PatchId id) {
    for (const CellId owner : {patches_[id].back, patches_[id].front})
        if (owner != none)
            cells_[owner].patches.drop(id);
    patches_.give_back(id);
}

CellId Complex::add(std::span<const PlaneId> faces, const Stuff& stuff) {
    polytope_.fill(planes);
    for (const PlaneId face : faces)
        if (!knife.clip(planes, polytope_, face))
            return none;
    const CellId id = new_cell();
    Cell& cell = cells_[id];
    cell.shape = polytope_;
    cell.stuff = stuff;
    for (std::size_t face = 0; face < cell.shape.faces.size(); ++face) {
        if (!cell.shape.outline(planes, face, polygon_))
            continue;
        cell.patches.push_back(new_patch(id, none, plain_skin));
        patches_[cell.patches.back()].shape = polygon_;
    }
    return id;
}

void Complex::remove(CellId id) {
    for (const PatchId each : cells_[id].patches) {
        Patch& patch = patches_[each];
        if (patch.bare()) {
            patches_.give_back(each);
        } else {
            lay_bare(patch, id);
            resurface(patch.back);
        }
    }
    free_cell(id);
}

void Complex::take(Complex& from, std::span<CellId> ids) {
    std::size_t patch_count = 0;
    for (const CellId id : ids)
        patch_count += from.cells_[id].patches.size();
    cells_.reserve(ids.size());
    patches_.reserve(patch_count);
    planes.reserve(8 + 2 * ids.size());
    for (const CellId id : ids) {
        from.cells_[id].alive = false;
        from.cells_[id].tag = new_cell();
    }

    for (const CellId old : ids) {
        Cell& source = from.cells_[old];
        Cell& cell = cells_[source.tag];
        cell.stuff = source.stuff;
        cell.tag = source.lump;
        cell.shape = source.shape;
        move_planes(cell.shape, from.planes, planes);
        for (const PatchId each : source.patches) {
            const Patch& patch = from.patches_[each];
            const CellId other = patch.other(old);
            const bool comes_too = other != none && !from.cells_[other].alive;
            if (comes_too && patch.back != old)
                continue;
            const PatchId id = new_patch(source.tag, comes_too ? from.cells_[other].tag : none, patch.skin);
            Polygon& shape = patches_[id].shape;
            shape = patch.shape;
            move_planes(shape, from.planes, planes);
            if (patch.back != old)
                shape.flip();
            cell.patches.push_back(id);
            if (comes_too)
                cells_[patches_[id].front].patches.push_back(id);
        }
    }
    for (CellId& id : ids) {
        from.remove(id);
        id = from.cells_[id].tag;
    }
}

void Complex::collect_planes() {
    if (planes.size() < 4096 + std::max(2 * planes_in_use_, 8 * cell_count()))
        return;
    PlaneTable used(planes.unit());
    for (CellId id = 0; id < cells_.end(); ++id) {
        if (!cells_[id].alive)
            continue;
        move_planes(cells_[id].shape, planes, used);
        for (const PatchId each : cells_[id].patches)
            if (patches_[each].back == id)
                move_planes(patches_[each].shape, planes, used);
    }
    planes = std::move(used);
    planes_in_use_ = planes.size();
}

std::size_t Complex::bytes() const {
    std::size_t sum = planes.bytes() + cells_.bytes() + patches_.bytes();
    for (CellId id = 0; id < cells_.end(); ++id) {
        const Polytope& shape = cells_[id].shape;
        sum += shape.faces.bytes() + shape.positions.bytes() + shape.junctions.bytes() +
               cells_[id].patches.bytes();
    }
    for (PatchId id = 0; id < patches_.end(); ++id)
        sum += patches_[id].shape.corners.bytes();
    return sum;
}

void Complex::hash(CellId id, Hasher& hasher) const {
    const Cell& cell = cells_[id];
    hasher.add(cell.lump).add(cell.stuff.group).add(cell.stuff.material).add(cell.stuff.painted ? 1 : 0);
    for (const PlaneId face : cell.shape.faces) {
        const auto [normal, offset] = planes.exact(face);
        hasher.add(normal.x).add(normal.y).add(normal.z).add(offset.limbs[0]).add(offset.limbs[1]);
    }
    for (const PatchId each : cell.patches) {
        const Patch& patch = patches_[each];
        hasher.add(patch.bare() ? no_lump : cells_[patch.front].lump).add(patch.skin);
    }
}

} // namespace scree::convex
