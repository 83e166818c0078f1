// What is read from a CSG solid: meshes, hulls, masses and its hash.
#include "core/hull.h"
#include "csg/csg_matter.h"
#include "csg/mesher.h"

namespace scree::csg {
namespace {

/// A piece that fills less of its hull than this is cut in two, this many times at most.
constexpr double convex_enough = 0.85;
constexpr int most_hull_cuts = 3;

constexpr std::size_t parts_per_task = 16;

/// Some of a body, and the hull round it.
struct Wrapped {
    Brep brep;
    std::vector<Vec3> corners; ///< None if it is flat.
    double hull_volume = 0;
    int cuts = 0;
};

Wrapped wrap(Brep brep, const Grid& grid, int cuts, Hull& hull) {
    std::vector<Vec3> points;
    points.reserve(brep.points.size());
    for (const Point& point : brep.points)
        points.push_back(grid.rounded(point));
    Wrapped wrapped{.brep = std::move(brep), .cuts = cuts};
    if (points.size() < 4 || !hull.build(points))
        return wrapped;
    std::vector<std::uint32_t> used;
    hull.append_triangles(used);
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    for (const std::uint32_t index : used)
        wrapped.corners.push_back(points[index]);
    wrapped.hull_volume = hull.volume();
    return wrapped;
}

double volume_in_steps(const Brep& brep) {
    double sum = 0;
    for (const Face& face : brep.faces)
        sum += dot(area_vector(brep, face),
                   brep.points[brep.tail(brep.uses[face.first_use])].at - brep.points[0].at);
    return sum / 6;
}

/// Through its middle, across the axis that leaves least air in the two hulls.
std::array<Wrapped, 2> halve(const Wrapped& whole, const Grid& grid, WallSplitter& splitter, Hull& hull) {
    std::array<Wrapped, 2> best;
    for (const int axis : {0, 1, 2}) {
        std::array<Brep, 2> cut =
            splitter.split(whole.brep, {axis, along(key_of(whole.brep.bounds.center()), axis)});
        std::array halves{wrap(std::move(cut[0]), grid, whole.cuts + 1, hull),
                          wrap(std::move(cut[1]), grid, whole.cuts + 1, hull)};
        if (axis == 0 ||
            halves[0].hull_volume + halves[1].hull_volume < best[0].hull_volume + best[1].hull_volume)
            best = std::move(halves);
    }
    return best;
}

Mesh mesh_of(const Cell& cell, const Grid& grid, const Mesh& source, Mesher& mesher) {
    std::size_t corners = 0;
    std::size_t triangles = 0;
    for (const Member& member : cell.members) {
        for (const Face& face : member.body->brep.faces) {
            corners += face.skin.kind == Skin::Kind::wall ? 0 : face.use_count;
            triangles += face.skin.kind == Skin::Kind::wall ? 0 : face.triangle_count;
        }
    }
    Mesh mesh;
    mesh.vertices.reserve(corners);
    mesh.indices.reserve(3 * triangles);
    mesh.facets.reserve(triangles);
    for (const Member& member : cell.members)
        mesher.append(member.body->brep, grid, std::array{Source{&source, source.origin}}, member.lump, mesh);
    if (2 * mesh.vertices.size() < corners)
        mesh.vertices.shrink_to_fit();
    return mesh;
}

} // namespace

void CsgMatter::remesh(const SolidContext& context) {
    std::vector<Mesh> meshes(stale_.size());
    auto task = [&](int index) {
        Mesher mesher;
        for (std::size_t i = index * parts_per_task;
             i < std::min((index + 1) * parts_per_task, meshes.size()); ++i)
            meshes[i] = mesh_of(tree_[leaf_of_part_[stale_[i]]], grid_, *source_, mesher);
    };
    const auto tasks = static_cast<int>((meshes.size() + parts_per_task - 1) / parts_per_task);
    if (context.executor != nullptr && tasks > 1)
        context.executor->run(
            tasks, [](void* of, int index) { (*static_cast<decltype(task)*>(of))(index); }, &task);
    else
        for (int index = 0; index < tasks; ++index)
            task(index);
    for (std::size_t i = 0; i < meshes.size(); ++i) {
        tree_[leaf_of_part_[stale_[i]]].stale = false;
        set_part(stale_[i], std::move(meshes[i]));
    }
    stale_.clear();
}

LumpId CsgMatter::lump_at(DVec3 point) const {
    if (!contains(grid_.metres(extent_), point))
        return no_lump;
    const DVec3 at = grid_.steps(point);
    for (const Member& member : tree_[tree_.leaf_at(at)].members) {
        const Brep& brep = member.body->brep;
        if (brep.bounds.overlaps(Bounds::around(at)) && winding_of(brep, brep.faces, at).number > 0)
            return member.lump;
    }
    return no_lump;
}

void CsgMatter::append_hulls(PartId part, Hulls& out) const {
    Hull hull;
    WallSplitter splitter;
    std::vector<Wrapped> waiting;
    for (const Member& member : tree_[leaf_of_part_[part]].members)
        waiting.push_back(wrap(member.body->brep, grid_, 0, hull));
    const double cube = grid_.unit * grid_.unit * grid_.unit;
    while (!waiting.empty()) {
        const Wrapped next = std::move(waiting.back());
        waiting.pop_back();
        if (next.corners.empty())
            continue;
        if (next.cuts < most_hull_cuts &&
            volume_in_steps(next.brep) * cube < convex_enough * next.hull_volume) {
            for (Wrapped& half : halve(next, grid_, splitter, hull))
                waiting.push_back(std::move(half));
            continue;
        }
        out.points.insert(out.points.end(), next.corners.begin(), next.corners.end());
        out.ends.push_back(size_of(out.points));
    }
}

Moments CsgMatter::mass_of(LumpId lump, Materials materials) const {
    Moments mass;
    for (const Share& share : member_of(lump).body->shares)
        mass += share.volume * materials[share.material].density;
    return mass;
}

float CsgMatter::kerf() const {
    return static_cast<float>(64 * grid_.unit);
}

std::size_t CsgMatter::bytes() const {
    return sizeof(*this) + tree_.bytes() + leaf_of_part_.capacity() * sizeof(Index);
}

void CsgMatter::hash(Hasher& hasher) const {
    for (const Index leaf : leaf_of_part_) {
        for (const Member& member : tree_[leaf].members) {
            const Brep& brep = member.body->brep;
            hasher.add(member.lump);
            for (const Point& point : brep.points)
                hasher.add(hash_of(key_of(point.at)));
            for (const Face& face : brep.faces)
                hasher.add(std::uint64_t{face.use_count} << 16 | face.skin.material);
            for (const Share& share : member.body->shares)
                hasher.add(share.material).add(std::bit_cast<std::uint64_t>(share.volume.size));
        }
    }
}

} // namespace scree::csg
