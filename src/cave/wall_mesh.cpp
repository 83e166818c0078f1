// A block's walls as a mesh, by marching tetrahedra.
#include "cave/cave_world.h"

#include "cave/simplify.h"
#include "cave/tetrahedra.h"

namespace scree {

using namespace cave;

namespace {

/// In cells: about how far each level may stray from the true wall.
constexpr std::array<float, Ground::max_cave_level + 1> tolerances{0, 0.04f, 0.2f, 0.8f};

class WallMesher {
public:
    WallMesher(const BlockMap& blocks, CaveId id, const CaveView& view, Mesh& mesh)
        : blocks_(blocks), id_(id), block_(*blocks.find(id)), view_(view), mesh_(mesh),
          vertex_of_(std::tuple_size_v<Values> * 7, none) {}

    void add_cell(Index at) {
        const Corners corners = block_.corners(at);
        for (int tetrahedron = 0; tetrahedron < tetrahedra_per_cell; ++tetrahedron) {
            const WallEdges& wall = wall_edges(corners, tetrahedron);
            for (int i = 2; i < wall.count; ++i)
                add_triangle({vertex(at, corners, wall.edges[0]), vertex(at, corners, wall.edges[i - 1]),
                              vertex(at, corners, wall.edges[i])});
        }
    }

    /// Appends what the surface left of the triangles that it cut.
    void add_rim() {
        for (const auto& [corners, material] : rim_) {
            for (const Vertex& corner : corners) {
                mesh_.indices.push_back(static_cast<std::uint32_t>(mesh_.vertices.size()));
                mesh_.vertices.push_back(corner);
            }
            mesh_.facets.push_back({material, true});
        }
    }

private:
    static constexpr std::uint16_t none = 0xffff;

    /// Of a sample that may be one step outside the block.
    int value(Index at) const {
        if (!(Span{at, at} & all_samples).empty())
            return block_.values()[index_of(at)];
        const auto way = [](int coordinate) { return int{coordinate > cave_cells} - int{coordinate < 0}; };
        const Index next{way(at.x), way(at.y), way(at.z)};
        const cave::Block* block = blocks_.find(to_id(to_index(id_) + next));
        return block != nullptr ? block->values()[index_of(at - next * cave_cells)] : rock;
    }

    DVec3 downhill(Index at) const {
        const auto fall = [&](Index way) { return value(at - way) - value(at + way); };
        return to_double(Index{fall({1, 0, 0}), fall({0, 1, 0}), fall({0, 0, 1})});
    }

    std::uint32_t vertex(Index at, const Corners& corners, Edge edge) {
        const Index from = at + corner_offset(edge.from);
        const Index to = at + corner_offset(edge.to);
        std::uint16_t& known = vertex_of_[index_of(from) * 7 + edge.to - edge.from - 1];
        if (known == none) {
            const double share = crossing_share(corners, edge);
            // In a sheet one sample thick the differences cancel, and only the edge says which way is out.
            const DVec3 out = to_double(corners[edge.to] < 0 ? to - from : from - to);
            const DVec3 smooth = downhill(from) * (1 - share) + downhill(to) * share;
            known = static_cast<std::uint16_t>(mesh_.vertices.size());
            mesh_.vertices.push_back(
                {to_float((to_double(from) + to_double(to - from) * share) * view_.caves().cell()),
                 to_float(normalized(length(smooth) > values_per_cell / 16.0 ? smooth : out))});
        }
        return known;
    }

    void add_triangle(const std::array<std::uint32_t, 3>& triangle) {
        const std::array<Vertex, 3> corners{mesh_.vertices[triangle[0]], mesh_.vertices[triangle[1]],
                                            mesh_.vertices[triangle[2]]};
        FlatPolygon wall;
        for (const Vertex& corner : corners)
            wall.add(view_.from_world(mesh_.origin + to_double(corner.position)));
        if (view_.cut_wall(wall, [&](const FlatPolygon& part) { add_part(corners, part); }))
            return;
        mesh_.indices.insert(mesh_.indices.end(), triangle.begin(), triangle.end());
        mesh_.facets.push_back({view_.material(wall.middle()), true});
    }

    void add_part(const std::array<Vertex, 3>& whole, const FlatPolygon& part) {
        const auto vertex_at = [&](DVec3 point) {
            const Vec3 position = to_float(view_.to_world(point) - mesh_.origin);
            Vec3 normal = whole[0].normal * 1e-12f;
            for (int i = 0; i < 3; ++i)
                normal = normal + whole[i].normal * length(cross(whole[(i + 1) % 3].position - position,
                                                                 whole[(i + 2) % 3].position - position));
            return Vertex{position, length(normal) > 0 ? normalized(normal) : whole[0].normal};
        };
        const MaterialId material = view_.material(part.middle());
        part.for_each_triangle([&](DVec3 a, DVec3 b, DVec3 c) {
            rim_.push_back({{vertex_at(a), vertex_at(b), vertex_at(c)}, material});
        });
    }

    const BlockMap& blocks_;
    CaveId id_;
    const cave::Block& block_;
    const CaveView& view_;
    Mesh& mesh_;
    std::vector<std::uint16_t>
        vertex_of_; // For each sample, on each of the seven edges that lead on from it.
    std::vector<std::pair<std::array<Vertex, 3>, MaterialId>> rim_;
};

} // namespace

void CaveWorld::mesh(CaveId id, int level, Mesh& mesh) const {
    mesh.origin = position(id, {});
    mesh.vertices.clear();
    mesh.indices.clear();
    mesh.facets.clear();
    mesh.tints.clear();
    const cave::Block& block = *state_.blocks.find(id);
    const std::optional<CaveView> view = block.walls().empty() ? std::nullopt : view_of(id);
    if (!view)
        return;
    WallMesher mesher(state_.blocks, id, *view, mesh);
    block.for_each_wall_cell(all_cells, [&](Index at) { mesher.add_cell(at); });
    if (level > 0)
        simplify(mesh, tolerances[level] * static_cast<float>(cell()));
    drop_unused_vertices(mesh);
    mesher.add_rim();
}

} // namespace scree
