// Marching cubes on one chunk. Bit masks find the edges and the cells that the surface crosses, 64 at a time,
// so no other cell is visited.
#pragma once

#include "field/edge_vertices.h"

namespace scree::field {

/// One thread's own.
class Mesher {
public:
    Mesher(float cell, bool scalar);
    Mesher(const Mesher&) = delete;
    Mesher& operator=(const Mesher&) = delete;
    ~Mesher();

    /// Appends a chunk's surface, and then caps wherever a face's section is not the neighbour's too. Returns
    /// the number of triangles that are not caps. A facet's lump is the chunk's label.
    std::size_t append(const Chunk& chunk, const Neighbors& neighbors, bool with_facets, Mesh& mesh);

private:
    struct Scratch;

    int find_edges(const Bits& inside);
    int find_cells(const Bits& inside);
    /// Returns the number of indices.
    int find_triangles(int cell_count);
    void append_facets(const Chunk& chunk, int vertex_count, int index_count, Mesh& mesh);

    float cell_;
    bool scalar_;
    std::unique_ptr<Scratch> scratch_;
};

} // namespace scree::field
