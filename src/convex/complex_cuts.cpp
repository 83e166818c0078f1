// Cutting the cells and the patches of a complex.
#include "convex/complex.h"

#include <hwy/cache_control.h>

namespace scree::convex {
namespace {

/// A large solid's cells and patches are seldom in the cache, and reading them in turn would wait for each.
template <class T>
void prefetch(const T& item) {
    for (std::size_t offset = 0; offset < sizeof(T); offset += 64)
        hwy::Prefetch(reinterpret_cast<const std::byte*>(&item) + offset);
}

} // namespace

PatchId Complex::split_patch(PatchId id) {
    const PatchId outer = new_patch(patches_[id].back, patches_[id].front, patches_[id].skin);
    Patch& patch = patches_[id];
    patches_[outer].cracked = patch.cracked;
    knife.split(planes, patch.shape, patches_[outer].shape);
    return outer;
}

CellId Complex::split(CellId id, PlaneId plane) {
    touch(id);
    const CellId outer_id = new_cell();
    Cell& inner = cells_[id];
    Cell& outer = cells_[outer_id];
    outer.stuff = inner.stuff;
    outer.lump = inner.lump;
    outer.tag = inner.tag;
    knife.keep(planes, inner.shape, flipped(plane), outer.shape);
    knife.keep(planes, inner.shape, plane, polytope_);
    inner.shape = polytope_;

    std::size_t kept = 0;
    for (PatchId each : inner.patches) {
        const Sides sides = knife.measure(planes, patches_[each].shape, plane);
        if (sides.behind)
            inner.patches[kept++] = each;
        if (!sides.in_front)
            continue;
        if (sides.behind) {
            each = split_patch(each);
            if (const CellId neighbour = patches_[each].other(id); neighbour != none)
                cells_[neighbour].patches.push_back(each);
        }
        Patch& patch = patches_[each];
        (patch.back == id ? patch.back : patch.front) = outer_id;
        outer.patches.push_back(each);
    }
    inner.patches.resize(kept);

    const PatchId cut = new_patch(id, outer_id, broken_skin);
    inner.shape.outline(planes, inner.shape.faces.size() - 1, patches_[cut].shape);
    inner.patches.push_back(cut);
    outer.patches.push_back(cut);
    return outer_id;
}

bool Complex::find_core(CellId id, const Cutter& cutter) {
    const Polytope& shape = cells_[id].shape;
    crossing_.clear();
    for (std::size_t i = 0; i < cutter.planes.size(); ++i) {
        const Sides sides = knife.measure(planes, shape, cutter.planes[i]);
        if (!sides.behind)
            return false;
        if (sides.in_front)
            crossing_.emplace_back(-sides.height, i);
    }
    needed_.clear();
    if (crossing_.empty())
        return true;

    for (const PatchId each : cells_[id].patches)
        prefetch(patches_[each]);

    // The plane that takes off the most goes first, and leaves the least for the others to cut up.
    std::ranges::sort(crossing_);
    polytope_ = shape;
    for (const auto& [depth, i] : crossing_)
        if (!knife.clip(planes, polytope_, cutter.planes[i]))
            return false;
    for (const auto& [depth, i] : crossing_)
        if (std::ranges::find(polytope_.faces, cutter.planes[i]) != polytope_.faces.end())
            needed_.push_back(cutter.planes[i]);
    return true;
}

void Complex::fence(CellId id, double size, std::vector<CellId>& outside) {
    // On a lattice, so that the fences of nearby hits line up and their cells can merge.
    const double step = std::max(std::ldexp(1.0, std::ilogb(size)), planes.unit());
    const Box core = expanded(polytope_.bounds(), planes.unit());
    const Box whole = cells_[id].shape.bounds();
    for (int axis = 0; axis < 3; ++axis) {
        for (const double sign : {-1.0, 1.0}) {
            const DVec3 normal = unit_vector(axis) * sign;
            const double place = std::ceil(dot(normal, sign > 0 ? core.max : core.min) / step) * step;
            if (dot(normal, sign > 0 ? whole.max : whole.min) < place + 2 * size)
                continue;
            const PlaneId plane = planes.add(normal, normal * place);
            if (knife.measure(planes, cells_[id].shape, plane).crosses())
                outside.push_back(split(id, plane));
        }
    }
}

void Complex::divide(std::vector<CellId>& cells, const Cutter& cutter, std::vector<CellId>& inside) {
    const std::size_t count = cells.size();
    for (std::size_t i = 0; i < count; ++i) {
        if (i + 1 < count)
            prefetch(cells_[cells[i + 1]]);
        const CellId id = cells[i];
        if (!find_core(id, cutter))
            continue;
        for (const PatchId each : cells_[id].patches)
            if (const Patch& patch = patches_[each]; !patch.bare())
                hwy::Prefetch(&cells_[patch.other(id)].patches);
        const auto axial = [&](PlaneId plane) { return planes.is_axial(plane); };
        if (cutter.size > 0 && !std::ranges::all_of(needed_, axial))
            fence(id, cutter.size, cells);
        for (const PlaneId plane : needed_)
            if (knife.measure(planes, cells_[id].shape, plane).crosses())
                cells.push_back(split(id, plane));
        inside.push_back(id);
        cells[i] = none;
    }
    std::erase(cells, none);
}

bool Complex::isolate(PatchId id, std::span<const PlaneId> edges) {
    polygon_ = patches_[id].shape;
    if (!std::ranges::all_of(edges, [&](PlaneId edge) { return knife.clip(planes, polygon_, edge); }))
        return false;
    for (const PlaneId edge : edges)
        if (knife.measure(planes, patches_[id].shape, edge).crosses())
            cells_[patches_[id].back].patches.push_back(split_patch(id));
    resurface(patches_[id].back);
    return true;
}

void Complex::dress(CellId id, PlaneId plane, std::span<const PlaneId> edges, SkinId skin) {
    for (std::size_t i = cells_[id].patches.size(); i-- > 0;) {
        const PatchId each = cells_[id].patches[i];
        if (patches_[each].skin == plain_skin && patches_[each].shape.plane == plane && isolate(each, edges))
            patches_[each].skin = skin;
    }
}

void Complex::cover(CellId id, PlaneId plane, std::span<const PlaneId> edges) {
    for (std::size_t i = cells_[id].patches.size(); i-- > 0;) {
        const PatchId each = cells_[id].patches[i];
        if (patches_[each].bare() && patches_[each].shape.plane == plane && isolate(each, edges))
            erase_patch(each);
    }
}

void Complex::join(CellId first, CellId second) {
    const auto& own = cells_[first].shape.faces;
    const auto& others = cells_[second].shape.faces;
    const PlaneId* shared = std::ranges::find_first_of(own, others, {}, {}, flipped);
    if (shared == own.end() || !cells_[first].shape.outline(planes, shared - own.begin(), polygon_) ||
        !std::ranges::all_of(others, [&](PlaneId face) { return knife.clip(planes, polygon_, face); }))
        return;

    const PatchId contact = new_patch(first, second, broken_skin);
    patches_[contact].shape = polygon_;
    needed_.clear();
    for (const Corner& corner : polygon_.corners)
        needed_.push_back(corner.edge);
    cover(first, *shared, needed_);
    cover(second, flipped(*shared), needed_);
    cells_[first].patches.push_back(contact);
    cells_[second].patches.push_back(contact);
}

} // namespace scree::convex
