// Damage to convex matter, and what it shows of itself.
#include "convex/convex_matter.h"

#include "convex/closed_surface.h"
#include "convex/cutters.h"
#include "convex/patterns.h"
#include "core/fail.h"
#include "solid/hits.h"
#include "solid/shapes.h"

#include <bit>

namespace scree::convex {
namespace {

// A cell needs no hull if it is both thinner than this, in metres, and less than this share of its part.
constexpr double sliver_thickness = 2e-3, sliver_share = 0.01;

void copy(const Mesh& from, const LumpTree::Drawing& drawing, Mesh& to) {
    const auto append_run = [](auto& list, const auto& source, std::ptrdiff_t first, std::ptrdiff_t count) {
        list.insert(list.end(), source.begin() + first, source.begin() + first + count);
    };
    const std::uint32_t shift = static_cast<std::uint32_t>(to.vertices.size()) - drawing.first_vertex;
    append_run(to.vertices, from.vertices, drawing.first_vertex, drawing.vertices);
    append_run(to.facets, from.facets, drawing.first_facet, drawing.facets);
    append_run(to.indices, from.indices, 3 * drawing.first_facet, 3 * drawing.facets);
    for (std::uint32_t& index : std::span(to.indices).last(3 * drawing.facets))
        index += shift;
}

} // namespace

void ConvexMatter::reach(const Box& box, float max_toughness, Materials materials) {
    reached_.clear();
    tree_.find(expanded(box, complex_.planes.unit()), [&](LumpId lump) {
        if (max_toughness == irresistible ||
            materials[structure.lump(lump).material].toughness <= max_toughness)
            reached_.push_back(cell_ids_[lump]);
    });
}

void ConvexMatter::remove(std::span<const Cutter> cutters, Damage& damage) {
    for (const Cutter& cutter : cutters) {
        inside_.clear();
        complex_.divide(reached_, cutter, inside_);
        for (const CellId id : inside_) {
            record(damage, complex_.cell(id).stuff.material, complex_.cell(id).shape.moments().size);
            complex_.remove(id);
        }
    }
}

void ConvexMatter::paint(std::span<const Cutter> cutters, MaterialId material, Damage& damage) {
    const auto painted = [&](CellId id) {
        return Stuff{complex_.cell(id).stuff.group, material, !skins_.empty()};
    };
    std::erase_if(reached_, [&](CellId id) { return complex_.cell(id).stuff == painted(id); });
    inside_.clear();
    for (const Cutter& cutter : cutters)
        complex_.divide(reached_, cutter, inside_);
    for (const CellId id : inside_) {
        Cell& cell = complex_.cell(id);
        if (cell.stuff.material != material) {
            const double volume = cell.shape.moments().size;
            record(damage, cell.stuff.material, volume);
            record(damage, material, 0, volume);
        }
        cell.stuff = painted(id);
        complex_.touch(id);
    }
}

Result<> ConvexMatter::apply(const Edit& edit, const SolidContext& context, Damage& damage) {
    complex_.knife.scalar = context.scalar;
    complex_.collect_planes();
    const Box bounds = bounds_of(edit.shape, edit.pose);
    const double range = complex_.planes.range();
    const double extent = std::min(reach_of(bounds), range);
    if (edit.operation == Operation::add) {
        if (!can_hold(bounds))
            return fail(ErrorCode::over_limit,
                        "edit.shape reaches {:g} m from the origin of a solid whose range is {:g} m",
                        reach_of(bounds), range);
        Snapper snapper = snapper_near(bounds, extent);
        const Result<double> added = add({edit.shape, edit.pose, edit.material}, snapper);
        if (!added)
            return fail_in("edit.shape", added.error());
        if (*added > 0)
            record(damage, edit.material, 0, *added);
        return {};
    }

    reach(bounds, edit.max_toughness, context.materials);
    if (reached_.empty())
        return {};
    // A box is often meant to be flush with what it cuts, and must leave no film.
    Snapper snapper = std::holds_alternative<Cuboid>(edit.shape) ? snapper_near(bounds, extent)
                                                                 : Snapper(complex_.planes, extent);
    const Result<std::vector<Cutter>> cutters = cutters_of(edit.shape, edit.pose, complex_.planes, snapper);
    if (!cutters)
        return fail_in("edit.shape", cutters.error());
    if (edit.operation == Operation::remove)
        remove(*cutters, damage);
    else
        paint(*cutters, edit.material, damage);
    simplify();
    commit();
    return {};
}

Result<> ConvexMatter::apply(const Hit& hit, const SolidContext& context, Damage& damage) {
    if (hit.pattern == Pattern::ball || hit.pattern == Pattern::crack)
        return Matter::apply(hit, context, damage);
    complex_.knife.scalar = context.scalar;
    complex_.collect_planes();
    reach(hit.pattern == Pattern::punch ? punch_bounds(hit) : scree::reach_of(hit), hit.max_toughness,
          context.materials);
    if (reached_.empty())
        return {};
    if (hit.pattern == Pattern::punch)
        remove(punch_cutters(hit, complex_.planes), damage);
    else if (hit.pattern == Pattern::slice)
        slice(complex_, reached_, hit);
    else
        shatter(complex_, reached_, hit);
    simplify();
    commit();
    return {};
}

void ConvexMatter::simplify() {
    complex_.simplify([&](LumpId lump) { return lump != no_lump && structure.has_cracks(lump); });
}

void ConvexMatter::bond_reshaped_cells() {
    for (const CellId id : complex_.changes().reshaped) {
        for (const PatchId each : complex_.cell(id).patches) {
            Patch& patch = complex_.patch(each);
            if (patch.bare() || (patch.back != id && complex_.cell(patch.back).reshaped))
                continue;
            const BondId bond =
                structure.bond(complex_.cell(patch.back).lump, complex_.cell(patch.front).lump,
                               patch.shape.joint(complex_.planes));
            if (patch.cracked)
                structure.crack(bond);
            patch.cracked = false;
        }
    }
}

void ConvexMatter::commit() {
    const Changes& changes = complex_.changes();
    for (const LumpId lump : changes.retired) {
        tree_.remove(structure.lump(lump).part, lump);
        structure.remove(lump);
    }
    for (const CellId id : changes.reshaped) {
        Cell& cell = complex_.cell(id);
        if (!cell.alive)
            continue;
        const Box bounds = cell.shape.bounds();
        const PartId part = tree_.part_for(bounds);
        cell.lump = structure.add({cell.shape.moments(), bounds, cell.stuff.material, part}, cell.lump);
        tree_.insert(part, {bounds, cell.lump});
        cell_ids_.resize(structure.lump_end());
        cell_ids_[cell.lump] = id;
    }
    bond_reshaped_cells();
    for (const CellId id : changes.resurfaced)
        if (const Cell& cell = complex_.cell(id); !cell.reshaped)
            tree_.redraw(structure.lump(cell.lump).part, cell.lump);
    complex_.forget_changes();

    tree_.balance([&](LumpId id, PartId part) {
        Lump lump = structure.lump(id);
        lump.part = part;
        structure.update(id, lump);
    });
}

std::shared_ptr<Matter> ConvexMatter::extract(std::span<const LumpId> lumps,
                                              const SolidContext& /*context*/) {
    Box region = lumps.empty() ? Box{} : structure.lump(lumps[0]).bounds;
    inside_.clear();
    for (const LumpId lump : lumps) {
        region = merged(region, structure.lump(lump).bounds);
        inside_.push_back(cell_ids_[lump]);
    }
    const auto piece = std::make_shared<ConvexMatter>(complex_.planes.unit(), region);
    piece->skins_ = skins_;
    piece->group_count_ = group_count_;
    Complex& cells = piece->complex_;
    cells.take(complex_, inside_);
    for (const CellId id : inside_)
        for (const PatchId each : cells.cell(id).patches)
            if (Patch& patch = cells.patch(each); patch.front == id)
                patch.cracked =
                    structure.bond(structure.link(cells.cell(id).tag, cells.cell(patch.back).tag)->bond)
                        .cracked;
    piece->commit();
    simplify();
    commit();
    return piece;
}

void ConvexMatter::draw(const Cell& cell, Mesh& mesh) const {
    SmallVector<Vec3, 16> ring;
    for (const PatchId each : cell.patches) {
        const Patch& patch = complex_.patch(each);
        if (!patch.bare())
            continue;
        ring.resize(patch.shape.corners.size());
        for (std::size_t i = 0; i < ring.size(); ++i)
            ring[i] = to_float(patch.shape.corner(complex_.planes, i));
        skins_.draw(complex_, cell, patch, ring, false, mesh);
    }
}

Mesh ConvexMatter::mesh_of_part(PartId part) {
    const std::span<LumpTree::Entry> entries = tree_.entries(part);
    std::size_t vertices = 0;
    std::size_t facets = 0;
    for (const LumpTree::Entry& entry : entries) {
        if (entry.drawing) {
            vertices += entry.drawing->vertices;
            facets += entry.drawing->facets;
            continue;
        }
        for (const PatchId each : cell_of(entry.lump).patches) {
            if (const Patch& patch = complex_.patch(each); patch.bare()) {
                vertices += patch.shape.corners.size();
                facets += patch.shape.corners.size() - 2;
            }
        }
    }
    Mesh mesh;
    mesh.vertices.reserve(vertices);
    mesh.facets.reserve(facets);
    mesh.indices.reserve(3 * facets);
    for (LumpTree::Entry& entry : entries) {
        const auto first_vertex = static_cast<std::uint32_t>(mesh.vertices.size());
        const auto first_facet = static_cast<std::uint32_t>(mesh.facets.size());
        if (!entry.drawing)
            draw(cell_of(entry.lump), mesh);
        else if (entry.drawing->facets > 0)
            copy(*parts()[part].mesh, *entry.drawing, mesh);
        entry.drawing = {first_vertex, static_cast<std::uint32_t>(mesh.vertices.size()) - first_vertex,
                         first_facet, static_cast<std::uint32_t>(mesh.facets.size()) - first_facet};
    }
    return mesh;
}

void ConvexMatter::remesh(const SolidContext& /*context*/) {
    tree_.refresh([&](PartId part) { set_part(part, mesh_of_part(part)); });
}

LumpId ConvexMatter::lump_at(DVec3 point) const {
    const PlaneTable& planes = complex_.planes;
    const auto behind = [&](PlaneId face) { return planes[face].distance(point) <= planes.tolerance(); };
    LumpId found = no_lump;
    tree_.find(expanded({point, point}, planes.tolerance()), [&](LumpId lump) {
        if (found == no_lump && std::ranges::all_of(cell_of(lump).shape.faces, behind))
            found = lump;
    });
    return found;
}

void ConvexMatter::append_hulls(PartId part, Hulls& out) const {
    double volume = 0;
    for (const LumpTree::Entry& entry : tree_.entries(part))
        volume += structure.lump(entry.lump).volume.size;
    for (const LumpTree::Entry& entry : tree_.entries(part)) {
        const Polytope& shape = cell_of(entry.lump).shape;
        if (structure.lump(entry.lump).volume.size < sliver_share * volume &&
            shape.thickness(complex_.planes) < sliver_thickness)
            continue;
        const auto first = std::ssize(out.points);
        for (const DVec3& position : shape.positions)
            if (std::find(out.points.begin() + first, out.points.end(), to_float(position)) ==
                out.points.end())
                out.points.push_back(to_float(position));
        out.ends.push_back(static_cast<std::uint32_t>(out.points.size()));
    }
}

Mesh ConvexMatter::surface() const {
    std::vector<CellId> cells;
    for (LumpId lump = 0; lump < structure.lump_end(); ++lump)
        if (structure.alive(lump))
            cells.push_back(cell_ids_[lump]);
    return closed_surface(complex_, cells, skins_);
}

void ConvexMatter::hash(Hasher& hasher) const {
    hasher.add(std::bit_cast<std::uint64_t>(complex_.planes.unit()));
    for (LumpId lump = 0; lump < structure.lump_end(); ++lump)
        if (structure.alive(lump))
            complex_.hash(cell_ids_[lump], hasher);
}

std::size_t ConvexMatter::bytes() const {
    return sizeof(*this) + complex_.bytes() + tree_.bytes() + skins_.bytes() +
           cell_ids_.capacity() * sizeof(CellId);
}

} // namespace scree::convex
