// Draws the debugger's lines over the picture. What the picture hides of them shows faintly.
#pragma once

#include "render/viewpoint.h"

namespace scree {

class LinePass {
public:
    /// `program` is shaders/debug_line.glsl. The first lines lie on top.
    void draw(const gl::Program& program, const Viewpoint& view, std::span<const DebugLine> lines) const;

private:
    gl::VertexArray array_;
    gl::Buffer strokes_;
};

} // namespace scree
