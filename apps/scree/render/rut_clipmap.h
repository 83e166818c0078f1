// The ruts round the eye as textures: one layer for each level, each addressed toroidally, so that moving
// or digging uploads only the pages that are new.
#pragma once

#include "render/lattice_frame.h"
#include "render/rut_pyramid.h"

#include <optional>
#include <vector>

namespace scree {

class RutClipmap {
public:
    RutClipmap(const Ground& ground, std::span<const Soil> soils, int texels);

    void update(DVec3 eye, std::span<const TileId> changed);
    /// m: no texel holds a greater change in height, up or down.
    float greatest_change() const { return pyramid_.greatest_change(); }
    /// Sets the uniforms of shaders/ruts.glsl.
    void apply(const gl::Program& program, DVec3 eye) const;

private:
    struct Level {
        std::optional<glm::ivec2> first_page;
        std::vector<bool> written; ///< For each slot: it may hold something other than zeros.
    };

    bool in_window(TileId id) const;
    void add_pages_under(TileId tile, std::vector<TileId>& pages) const;
    void upload(TileId id);

    LatticeFrame frame_;
    int pages_; ///< Across each level.
    std::vector<Level> levels_;
    RutPyramid pyramid_;
    gl::Texture shape_, paint_, grain_;
};

} // namespace scree
