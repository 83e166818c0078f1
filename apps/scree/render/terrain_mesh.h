// The ground's triangles: square patches from a quadtree, finer toward the eye. Each level slides its odd
// vertices onto its even ones before the next begins, so there are no cracks and nothing pops (Strugar's
// continuous distance-dependent level of detail). The vertex shader adds the ruts to the map's heights.
#pragma once

#include "render/lattice_frame.h"
#include "render/viewpoint.h"

#include <optional>
#include <vector>

namespace scree {

class TerrainMesh {
public:
    /// `reach` is `Quality::mesh_reach`. The ground must outlive it.
    TerrainMesh(const Ground& ground, int reach);

    /// Picks the patches in view, and uploads any heights that they lack. The surface is within
    /// `greatest_change` m of the map's own heights.
    void select(const Viewpoint& view, double greatest_change);
    void draw(const gl::Program& program, const Viewpoint& view) const;
    /// Draws points at samples of the nearer patches, for shaders/scatter.glsl.
    void draw_scatter(const gl::Program& program, const Viewpoint& view) const;

private:
    /// x and z of the first sample, and the level.
    using Patch = glm::ivec3;
    /// A page of the heights' texture.
    struct Slot {
        std::optional<TileId> page;
        float min = 0, max = 0;
    };

    void visit(Patch patch, const Viewpoint& view);
    bool sees(const Viewpoint& view, Patch patch, double min, double max) const;
    /// Loads the heights at a patch's vertices, and returns their least and greatest.
    glm::vec2 load_heights(Patch patch);
    const Slot& load_page(TileId page);
    void apply(const gl::Program& program, const Viewpoint& view) const;

    const Ground* ground_;
    LatticeFrame frame_;
    glm::dvec2 map_cells_; ///< The map's size in cells of level 0.
    int reach_, patch_cells_, pages_, top_level_;
    std::vector<Slot> slots_;
    gl::Texture heights_;
    gl::VertexArray grid_;
    gl::Buffer grid_indices_, patch_buffer_;

    glm::dvec2 eye_cells_{};
    double altitude_cells_ = 0;
    double greatest_change_ = 0;
    std::vector<Patch> patches_; ///< Finest first.
};

} // namespace scree
