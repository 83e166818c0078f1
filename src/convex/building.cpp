// Adding blocks and other solids to convex matter.
#include "convex/convex_matter.h"
#include "convex/cutters.h"
#include "core/fail.h"
#include "solid/shapes.h"

namespace scree::convex {
namespace {

constexpr double min_range = 16;   // m
constexpr double room_to_grow = 4; // The range, over what the solid reaches at first.

/// Halves the cells along one axis of their block, again and again.
struct Dicer {
    Complex& complex;
    std::vector<CellId>& cells;
    std::vector<PlaneId> borders; // Before each layer of dice but the first.
    std::uint32_t groups_per_layer = 1;

    void dice(CellId id, std::uint32_t first_layer, std::uint32_t end_layer) {
        if (end_layer - first_layer == 1) {
            complex.cell(id).stuff.group += first_layer * groups_per_layer;
            return;
        }
        const std::uint32_t middle = (first_layer + end_layer) / 2;
        const Sides sides =
            complex.knife.measure(complex.planes, complex.cell(id).shape, borders[middle - 1]);
        const CellId upper =
            sides.crosses() ? cells.emplace_back(complex.split(id, borders[middle - 1])) : id;
        if (sides.behind)
            dice(id, first_layer, middle);
        if (sides.in_front)
            dice(upper, middle, end_layer);
    }
};

} // namespace

double ConvexMatter::unit_for(const Box& bounds) {
    double range = min_range;
    while (range < room_to_grow * reach_of(bounds))
        range *= 2;
    return range / exact::max_coordinate;
}

DVec3 ConvexMatter::dice_of(const ConvexBlock& block) {
    if (block.cell == 0)
        return {1, 1, 1};
    const Box box = bounds_of(block.shape, {});
    const auto count = [&](double size) { return std::max(1.0, std::round(size / block.cell)); };
    return {count(box.max.x - box.min.x), count(box.max.y - box.min.y), count(box.max.z - box.min.z)};
}

Snapper ConvexMatter::snapper_near(const Box& box, double reach) {
    Snapper snapper(complex_.planes, reach);
    tree_.find(expanded(box, snapper.gap()), [&](LumpId lump) {
        for (const PlaneId face : cell_of(lump).shape.faces)
            snapper.offer(face);
    });
    return snapper;
}

Result<std::vector<CellId>> ConvexMatter::make_cells(const ConvexBlock& block, Snapper& snapper) {
    const Frame frame = Frame::of(block.pose);
    const Stuff stuff{group_count_, block.material};
    const auto too_thin = [&] {
        return fail(ErrorCode::invalid_value,
                    "it is too thin for a solid of this size, in which {:.2g} m is nothing", snapper.gap());
    };
    if (!is_meshed(block.shape)) {
        const CellId id = complex_.add(planes_of(block.shape, frame, snapper), stuff);
        if (id == none)
            return too_thin();
        return std::vector{id};
    }

    const Result<GridMesh> mesh = grid_mesh_of(block.shape, frame, complex_.planes, snapper);
    SCREE_TRY(mesh);
    const std::size_t skin_count = skins_.size();
    const auto* given = std::get_if<MeshShape>(&block.shape);
    Complex apart(complex_.planes.unit());
    Result<std::vector<CellId>> cells =
        decompose(*mesh, given ? skins_.add(*given, frame) : std::vector<SkinId>(), apart);
    if (!cells || cells->empty()) {
        skins_.truncate(skin_count);
        return cells ? too_thin() : cells;
    }
    complex_.take(apart, *cells);
    for (const CellId id : *cells) {
        complex_.cell(id).stuff = stuff;
        for (const PlaneId face : complex_.cell(id).shape.faces)
            snapper.offer(face);
    }
    return cells;
}

void ConvexMatter::dice(const ConvexBlock& block, Snapper& snapper, std::vector<CellId>& cells) {
    const DVec3 counts = dice_of(block);
    const Frame frame = Frame::of(block.pose);
    const Box box = bounds_of(block.shape, {});
    Dicer dicer{complex_, cells, {}};
    for (int axis = 0; axis < 3; ++axis) {
        const auto layers = static_cast<std::uint32_t>(along(counts, axis));
        const DVec3 step = unit_vector(axis) * (along(box.max - box.min, axis) / layers);
        dicer.borders.clear();
        for (std::uint32_t layer = 1; layer < layers; ++layer)
            dicer.borders.push_back(snapper.plane(frame.axes[axis], frame.point(box.min + step * layer)));
        for (std::size_t i = cells.size(); i-- > 0;)
            dicer.dice(cells[i], 0, layers);
        dicer.groups_per_layer *= layers;
    }
    group_count_ += dicer.groups_per_layer;
}

void ConvexMatter::settle(std::vector<CellId>& cells) {
    const auto for_each_near = [&](CellId id, const auto& visit) {
        tree_.find(expanded(complex_.cell(id).shape.bounds(), complex_.planes.tolerance()),
                   [&](LumpId lump) { visit(cell_ids_[lump]); });
    };
    Cutter taken;
    std::vector<CellId> kept;
    for (const CellId id : cells) {
        reached_ = {id};
        inside_.clear();
        for_each_near(id, [&](CellId old) {
            const auto& faces = complex_.cell(old).shape.faces;
            taken.planes.assign(faces.begin(), faces.end());
            complex_.divide(reached_, taken, inside_);
        });
        for (const CellId overlap : inside_)
            complex_.remove(overlap);
        kept.insert(kept.end(), reached_.begin(), reached_.end());
    }
    for (const CellId id : kept)
        for_each_near(id, [&](CellId old) { complex_.join(id, old); });
    cells = std::move(kept);
}

Result<double> ConvexMatter::add(const ConvexBlock& block, Snapper& snapper) {
    Result<std::vector<CellId>> cells = make_cells(block, snapper);
    SCREE_TRY(cells);
    dice(block, snapper, *cells);
    settle(*cells);
    double volume = 0;
    for (const CellId id : *cells)
        volume += complex_.cell(id).shape.moments().size;
    simplify();
    commit();
    return volume;
}

CellId ConvexMatter::copy_cell(const ConvexMatter& other, const Cell& cell, const Frame& frame,
                               SkinId skin_offset, Snapper& snapper) {
    const auto moved = [&](PlaneId id) {
        const RoughPlane& plane = other.complex_.planes[id];
        const DVec3 corner = cell.shape.positions[0];
        return snapper.plane(frame.direction(plane.normal),
                             frame.point(corner - plane.normal * plane.distance(corner)));
    };
    std::vector<PlaneId> faces(cell.shape.faces.size());
    std::ranges::transform(cell.shape.faces, faces.begin(), moved);
    const CellId id =
        complex_.add(faces, {group_count_ + cell.stuff.group, cell.stuff.material, cell.stuff.painted});
    for (const PatchId each : cell.patches) {
        const Patch& patch = other.complex_.patch(each);
        if (id == none || !patch.bare() || patch.skin == plain_skin)
            continue;
        std::vector<PlaneId> edges(patch.shape.corners.size());
        std::ranges::transform(patch.shape.corners, edges.begin(), moved, &Corner::edge);
        const PlaneId face =
            faces[std::ranges::find(cell.shape.faces, patch.shape.plane) - cell.shape.faces.begin()];
        complex_.dress(id, face, edges, patch.skin + (patch.skin >= first_mesh_skin ? skin_offset : 0));
    }
    return id;
}

bool ConvexMatter::add(const ConvexMatter& other, const Pose& pose, Snapper& snapper) {
    const Frame frame = Frame::of(pose);
    const SkinId skin_offset = skins_.add(other.skins_, frame);
    std::vector<LumpId> sources; // By lump: the other's that it came from.
    const auto copied = [&](LumpId lump) { return lump < sources.size() && sources[lump] != no_lump; };
    bool touches = false;
    for (LumpId source = 0; source < other.structure.lump_end(); ++source) {
        const CellId id = other.structure.alive(source)
                              ? copy_cell(other, other.cell_of(source), frame, skin_offset, snapper)
                              : none;
        if (id == none)
            continue;
        std::vector cells{id};
        settle(cells);
        commit();
        // All of it may lie within what was there.
        const LumpId host = lump_at(frame.point(other.structure.lump(source).volume.centroid()));
        touches |= cells.empty() && host != no_lump && !copied(host);
        sources.resize(structure.lump_end(), no_lump);
        for (const CellId piece : cells)
            sources[complex_.cell(piece).lump] = source;
    }
    group_count_ += other.group_count_;

    for (BondId id = 0; id < structure.bond_end(); ++id) {
        const Bond& bond = structure.bond(id);
        if (bond.first == no_lump)
            continue;
        touches |= copied(bond.first) != copied(bond.second);
        if (!copied(bond.first) || !copied(bond.second))
            continue;
        const Link* was = other.structure.link(sources[bond.first], sources[bond.second]);
        if (was != nullptr && other.structure.bond(was->bond).cracked)
            structure.crack(id);
    }
    return touches;
}

} // namespace scree::convex
