// The debug view of a planet: the physics' height fields for one patch and its neighbours, each in a colour
// of its own, with their holes.
#pragma once

#include "render/viewpoint.h"

#include <scree/planet.h>

#include <map>

namespace scree {

class FieldOverlay {
public:
    /// For shaders/fields.glsl. Unless it is `thorough`, it builds only one field in each call.
    void draw(const gl::Program& program, const Viewpoint& view, const Planet& planet, PatchId center,
              bool thorough);

private:
    struct Field {
        explicit Field(const PatchMap& field);

        Pose frame;
        glm::vec4 layout; ///< Where its first sample is, its cell, and its size.
        gl::Texture heights, holes;
    };

    gl::VertexArray no_vertices_;
    std::map<PatchId, Field> fields_;
};

} // namespace scree
