// How the materials of solids look: their colours, and a built-in pattern or an image of the scene.
#pragma once

#include "render/frame.h"
#include "render/gl.h"

#include <map>

namespace scree {

class SolidMaterials {
public:
    SolidMaterials(Scenery scenery, float anisotropy);

    /// Sets the uniforms of shaders/matter.glsl.
    void apply(const gl::Program& program, const Material& material);

private:
    Scenery scenery_;
    float anisotropy_;
    gl::Texture grain_;
    std::map<std::string, gl::Texture> images_;
};

} // namespace scree
