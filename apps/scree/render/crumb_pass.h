// Draws the crumbs of solids as cubes, all in one call.
#pragma once

#include "render/viewpoint.h"

namespace scree {

class CrumbPass {
public:
    /// shaders/crumb.glsl must be in use.
    void draw(const Viewpoint& view, std::span<const Cube> cubes) const;

private:
    gl::VertexArray array_;
    gl::Buffer cubes_;
};

} // namespace scree
