// Turns a mesh as an artist left it into a closed one, which every kind of solid takes. See docs/meshes.md.
#pragma once

#include <scree/mesh.h>
#include <scree/result.h>

#include <optional>
#include <string>
#include <vector>

namespace scree {

/// A larger mesh is refused at once, by `repair`, `inspect` and `read_mesh`.
inline constexpr std::size_t max_mesh_triangles = 4'000'000;

struct RepairOptions {
    /// m. Cracks no wider than this are shut. Unset: up to a thousandth of the mesh's size, where the
    /// triangles are much larger than the crack.
    std::optional<double> weld{};
    /// m. Open surfaces become walls this thick, behind their faces. With 0 their holes are closed, and
    /// those that are flat are dropped.
    double thickness = 0;
};

/// What `repair` did.
struct Repairs {
    std::size_t welded_vertices = 0; ///< Moved onto a neighbour. Those that were equal do not count.
    std::size_t degenerate_triangles = 0, doubled_triangles = 0; ///< Dropped.
    std::size_t t_junctions = 0;
    std::size_t flipped_triangles = 0;
    std::size_t holes = 0;
    std::size_t thickened_sheets = 0, dropped_sheets = 0;
    bool united = false; ///< Surfaces crossed or lay inside others, and only the outside was kept.

    friend bool operator==(const Repairs&, const Repairs&) = default;
};

struct RepairedMesh {
    Mesh mesh{};
    Repairs repairs{};
};

/// The result is closed, faces outward and encloses something. It keeps the origin, UVs, normals, tints and
/// facets, and has normals where the input's were zero.
Result<RepairedMesh> repair(const Mesh& mesh, const RepairOptions& options = {});

/// A mesh as it stands, once vertices that differ only by rounding are welded.
struct Inspection {
    std::size_t triangles = 0, vertices = 0;
    std::size_t shells = 0; ///< Sets of triangles that are joined by edges.
    bool closed = false;    ///< Each edge has as many opposite edges.
    double volume = 0;      ///< m³, signed. Unless it is closed, this depends on where the origin is.

    std::size_t boundary_edges = 0;    ///< With one triangle.
    std::size_t misoriented_edges = 0; ///< With two that run the same way along it.
    std::size_t nonmanifold_edges = 0; ///< With more than two.
    std::size_t degenerate_triangles = 0, doubled_triangles = 0;
    std::size_t crossing_pairs = 0; ///< Of triangles. At least this many: the search has a budget.
};

Result<Inspection> inspect(const Mesh& mesh);

/// A phrase for each kind of repair, such as "closed 3 holes". Empty if there was nothing to do.
std::vector<std::string> describe(const Repairs& repairs);
/// A phrase for each kind of flaw, such as "64 boundary edges". Empty if there is none.
std::vector<std::string> describe(const Inspection& inspection);

} // namespace scree
