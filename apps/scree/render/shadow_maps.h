// Cascades of depth as the sun sees it, nested round the camera's target. Each moves in whole texels, so
// that shadows' edges hold still. One more map, coarse and from straight above, says what is under a roof.
#pragma once

#include "render/viewpoint.h"

#include <array>

namespace scree {

class ShadowMaps {
public:
    static constexpr int cascades = 3;
    static constexpr int roofs = cascades; ///< Serves wherever the number of a cascade does.

    explicit ShadowMaps(int texels);

    void place(const Viewpoint& view, DVec3 center, glm::vec3 to_sun);
    /// Clears a cascade and draws into it from now on. Returns its matrix, from positions relative to the
    /// eye.
    const glm::mat4& begin(int cascade) const;
    /// Whether a ball, given relative to the eye, can cast a shadow in a cascade.
    bool reaches(int cascade, glm::vec3 center, float radius) const;
    /// The same, and the shadow is large enough to be worth its vertices.
    bool covers(int cascade, glm::vec3 center, float radius) const;
    /// Sets the uniforms that `cast_shadow` in shaders/light.glsl reads.
    void apply(const gl::Program& program) const;

private:
    int texels_;
    glm::vec4 radii_; ///< m
    gl::Texture depth_;
    gl::Framebuffer framebuffer_;
    std::array<glm::mat4, cascades + 1> to_clip_{};
};

} // namespace scree
