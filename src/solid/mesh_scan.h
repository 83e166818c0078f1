// Which points of a grid lie inside a closed mesh, found a row at a time.
//
// Rows run along X. A point is inside where the mesh winds round it more than zero times, so shells may
// overlap. Whether a row meets a triangle is decided in integers, as if the row lay a hair toward +Y and less
// than that toward +Z: a row through an edge or a vertex crosses the surface exactly once there.
#pragma once

#include <scree/mesh.h>

#include <span>

namespace scree {

/// The points `origin + step * (x, y, z)`, for whole numbers from `min` up to but not including `max`.
struct ScanLattice {
    DVec3 origin{};
    double step = 1;
    BasicVec3<int> min{}, max{};
};

/// A part of one row that is inside.
struct Stretch {
    int y = 0, z = 0;
    int begin = 0, end = 0;            ///< The lattice's points in it, without `end`. There may be none.
    double from = 0, to = 0;           ///< Where it meets the surface, in steps. Perhaps beyond the lattice.
    std::uint32_t entry = 0, exit = 0; ///< The triangles there.
};

/// Keeps its memory from one scan to the next.
class MeshScan {
public:
    /// The mesh is scaled, then put at `pose`; its origin is ignored. The stretches are sorted by z, y and x,
    /// do not overlap, and last until the next scan. The cost follows the triangles and the rows that the
    /// mesh's bounds share with the lattice.
    std::span<const Stretch> scan(const Mesh& closed, double scale, const Pose& pose,
                                  const ScanLattice& lattice);

private:
    /// `x` is in steps. The others are in fixed point, from the first row that the mesh can reach.
    struct Corner {
        double x;
        std::int64_t y, z;
    };
    struct Crossing {
        double x;
        std::uint32_t row, triangle;
        int winding; // +1 on the way in.
    };

    bool place_corners(const Mesh& mesh, double scale, const Pose& pose, const ScanLattice& lattice);
    void cross_rows(Corner a, Corner b, Corner c, std::uint32_t triangle);
    void sort_into_rows();
    void add_stretches(std::span<Crossing> row, const ScanLattice& lattice);

    std::vector<DVec3> points_;
    std::vector<Corner> corners_;
    std::vector<Crossing> crossings_, sorted_;
    std::vector<std::uint32_t> row_ends_;
    std::vector<Stretch> stretches_;
    int first_y_ = 0, first_z_ = 0, count_y_ = 0, count_z_ = 0; // The rows that the mesh can reach.
    int shift_ = 0;                                             // A step is 2 to this power, in a corner.
};

} // namespace scree
