// Woods on the green parts of the map and on hillsides of damp earth. They are scenery: nothing collides with
// them.
#pragma once

#include "render/land_cover.h"

#include <functional>

namespace scree {

class Forest {
public:
    /// Says whether a ball, given relative to the eye, needs drawing.
    using Filter = std::function<bool(glm::vec3 center, float radius)>;

    /// No tree stands in or beside any of the `clearings`, as seen from above.
    Forest(const Ground& ground, const LandSamples& land, const LandCover& cover,
           std::span<const Box> clearings);

    /// For shaders/tree.glsl. Trees fade out toward `range` m from the eye.
    void draw(const gl::Program& program, const Viewpoint& view, float range, const Filter& wanted) const;

private:
    /// The trees of one square of the map.
    struct Stand {
        std::size_t first = 0, count = 0;
        glm::vec3 center{};
        float radius = 0;
    };

    DVec3 origin_;
    gl::VertexArray array_;
    gl::Buffer trees_;
    std::vector<Stand> stands_;
};

} // namespace scree
