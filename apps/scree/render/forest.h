// Woods on the green parts of the map. They are scenery: nothing collides with them.
#pragma once

#include "render/land_maps.h"

namespace scree {

class Forest {
public:
    Forest(const Ground& ground, const LandSamples& land, std::span<const Soil> soils);

    /// For shaders/tree.glsl.
    void draw(const gl::Program& program, const Viewpoint& view) const;

private:
    DVec3 origin_;
    gl::VertexArray array_;
    gl::Buffer trees_;
    GLsizei count_ = 0;
};

} // namespace scree
