#include "field/plain_polygonizer.h"

#include "core/fail.h"
#include "field/cell_cases.h"
#include "field/cell_search.h"
#include "field/sampler.h"

#include <unordered_map>

namespace scree::field {
namespace {

/// A stretch of an edge, with the surface between its ends.
struct Bracket {
    Vec3 inside, outside;
    float inside_value, outside_value;

    Vec3 middle() const { return (inside + outside) / 2; }
    /// Never quite at an end, where the vertices of several edges would meet.
    Vec3 crossing() const {
        return inside +
               (outside - inside) * std::clamp(inside_value / (inside_value - outside_value), 0.002f, 0.998f);
    }
};

/// Makes the triangles, and returns a bracket for each vertex.
std::vector<Bracket> join_edges(std::span<const CrossedCell> cells, CellShape shape, float size, Mesh& mesh) {
    std::vector<Bracket> brackets;
    // By an edge's lower corner, with its direction folded into x.
    std::unordered_map<Int3, std::uint32_t, Int3Hash> vertex_of(2 * cells.size());
    for (const CrossedCell& cell : cells) {
        for (const auto [from, to] : cell_cases(shape)[case_of(cell.values)]) {
            Int3 key = corner_of(cell.at, from);
            key[0] = 8 * key[0] + (from ^ to);
            const auto [entry, fresh] =
                vertex_of.try_emplace(key, static_cast<std::uint32_t>(brackets.size()));
            mesh.indices.push_back(entry->second);
            if (!fresh)
                continue;
            const int inside = cell.values[from] < 0 ? from : to;
            const int outside = from + to - inside;
            brackets.push_back({point_of(corner_of(cell.at, inside), size),
                                point_of(corner_of(cell.at, outside), size), cell.values[inside],
                                cell.values[outside]});
        }
    }
    return brackets;
}

class Refiner {
public:
    Refiner(const Program& program, Evaluator& evaluator, std::vector<Bracket> brackets)
        : program_(program), evaluator_(evaluator), brackets_(std::move(brackets)), points_(brackets_.size()),
          values_(brackets_.size()) {}

    void subdivide() {
        std::ranges::transform(brackets_, points_.begin(), &Bracket::middle);
        evaluator_.run(program_, points_, values_);
        for (std::size_t i = 0; Bracket& bracket : brackets_) {
            (values_[i] < 0 ? bracket.inside : bracket.outside) = points_[i];
            (values_[i] < 0 ? bracket.inside_value : bracket.outside_value) = values_[i];
            ++i;
        }
    }

    /// The normal is the gradient, from the four corners of a small tetrahedron.
    std::vector<Vertex> vertices(float step) {
        std::vector<DVec3> gradients(brackets_.size());
        for (const Vec3 corner : {Vec3{1, 1, 1}, Vec3{1, -1, -1}, Vec3{-1, 1, -1}, Vec3{-1, -1, 1}}) {
            std::ranges::transform(brackets_, points_.begin(), [&](const Bracket& bracket) {
                return bracket.crossing() + corner * step;
            });
            evaluator_.run(program_, points_, values_);
            for (std::size_t i = 0; i < gradients.size(); ++i)
                gradients[i] = gradients[i] + to_double(corner * values_[i]);
        }
        std::vector<Vertex> all(brackets_.size());
        for (std::size_t i = 0; i < all.size(); ++i) {
            const Bracket& bracket = brackets_[i];
            all[i] = {bracket.crossing(),
                      gradients[i] == DVec3{} ? Vec3{0, 1, 0} : to_float(normalized(gradients[i]))};
        }
        return all;
    }

    std::vector<Facet> facets(std::span<const std::uint32_t> indices) {
        std::vector<MaterialId> materials(brackets_.size());
        std::ranges::transform(brackets_, points_.begin(), &Bracket::inside);
        evaluator_.run(program_, points_, values_, materials);
        std::vector<Facet> all(indices.size() / 3);
        for (std::size_t i = 0; i < all.size(); ++i)
            all[i].material = materials[indices[3 * i]];
        return all;
    }

private:
    const Program& program_;
    Evaluator& evaluator_;
    std::vector<Bracket> brackets_;
    std::vector<Vec3> points_;
    std::vector<float> values_;
};

} // namespace

Result<Polygonization> polygonize_plainly(const Region& region, const Polygonizer& how, bool scalar) {
    const Program program = compile(root_of(region.field).get(), band_cells * region.cell);
    Evaluator evaluator(scalar, probe_for(region.cell));
    const Result<std::vector<CrossedCell>> cells = find_cells(region, program, how, evaluator);
    SCREE_TRY(cells);

    Mesh mesh;
    Refiner refiner(program, evaluator, join_edges(*cells, how.cells, region.cell, mesh));
    for (int i = 0; i < how.subdivisions; ++i)
        refiner.subdivide();
    mesh.vertices = refiner.vertices(probe_for(region.cell));
    if (root_of(region.field)->has_materials)
        mesh.facets = refiner.facets(mesh.indices);
    SCREE_TRY(evaluator.check());
    return Polygonization{std::move(mesh), evaluator.evaluations()};
}

} // namespace scree::field
