// Turns finished faces into triangles that a renderer can draw.
#pragma once

#include "csg/grid.h"

namespace scree::csg {

/// A mesh that original faces come from.
struct Source {
    const Mesh* mesh = nullptr;
    DVec3 offset{}; ///< Takes its positions to the grid's metres.
};

class Mesher {
public:
    /// The sources' triangles are numbered one mesh after another. Walls are left out.
    void append(const Brep& brep, const Grid& grid, std::span<const Source> sources, LumpId lump, Mesh& out);

private:
    struct Latest {
        Vec3 position;
        Index face = none, vertex = none;
    };

    template <class Shader>
    void append_face(const Brep& brep, Index index, const Shader& shader, LumpId lump, Mesh& out);

    std::vector<Latest> latest_; // For each point.
    bool tinted_ = false;
};

} // namespace scree::csg
