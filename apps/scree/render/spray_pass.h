// Draws particles over the finished picture, farthest first.
#pragma once

#include "render/viewpoint.h"

namespace scree {

class SprayPass {
public:
    /// shaders/spray.glsl must be in use.
    void draw(const Viewpoint& view, std::span<const Particle> particles) const;

private:
    gl::VertexArray array_;
    gl::Buffer cards_;
};

} // namespace scree
