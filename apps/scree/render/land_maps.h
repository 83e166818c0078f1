// Textures that cover the whole map: its slopes and hollows, the shadows of its hills, and its soils.
// Ruts do not change them.
#pragma once

#include "render/lattice_frame.h"
#include "render/viewpoint.h"

#include <vector>

namespace scree {

/// The map's samples, thinned if there are more than a texture should hold.
struct LandSamples {
    explicit LandSamples(const Ground& ground);

    float height(int x, int z) const {
        return heights[std::clamp(z, 0, rows - 1) * columns + std::clamp(x, 0, columns - 1)];
    }

    LatticeFrame frame;
    int columns = 0, rows = 0;
    glm::dvec2 span{}; ///< Cells of `frame` from the map's first sample to its last.
    std::vector<float> heights;
    std::vector<MaterialId> materials;
};

/// For each sample, the share of the sun's disc that no hill hides.
std::vector<float> hill_sunlight(const LandSamples& land, glm::vec3 to_sun);

class LandCover;

class LandMaps {
public:
    LandMaps(const LandSamples& land, const LandCover& cover, glm::vec3 to_sun, float anisotropy);

    /// Sets the uniforms of shaders/land.glsl.
    void apply(const gl::Program& program, const Viewpoint& view) const;

private:
    LatticeFrame frame_;
    glm::dvec2 size_;
    glm::dvec2 span_; ///< Cells from the map's first sample to its last.
    bool has_holes_ = false, has_overlay_;
    gl::Texture relief_; ///< Slope in x and z, hollowness, sunlight.
    gl::Texture cover_;  ///< The top layer's colour and wetness.
    gl::Texture holes_;
    gl::Texture overlay_; ///< With premultiplied alpha.
};

} // namespace scree
