// Darkens corners, holes and the ground under rubble, from the depths of the picture so far.
#pragma once

#include "render/render_target.h"

#include <optional>

namespace scree {

class OcclusionPass {
public:
    /// shaders/occlusion.glsl must be in use, and a vertex array must be bound.
    void draw(const gl::Program& program, const RenderTarget& target);

private:
    void resize(glm::ivec2 size);

    glm::ivec2 size_{};
    std::optional<gl::Texture> depth_, openness_;
    gl::Framebuffer depth_copy_, measured_;
};

} // namespace scree
