// A camera as matrices. Everything is drawn relative to the eye, so floats suffice anywhere in the world.
#pragma once

#include "render/frame.h"
#include "render/gl.h"

#include <array>

namespace scree {

class Viewpoint {
public:
    Viewpoint(const Camera& camera, int width, int height);

    DVec3 eye() const { return eye_; }
    glm::vec3 relative(DVec3 point) const { return gl::to_glm(to_float(point - eye_)); }
    /// From the frame of a pose to positions relative to the eye.
    glm::mat4 relative(const Pose& pose) const;
    glm::vec2 pixels() const { return pixels_; }
    /// Through a point of the picture, from (0, 0) at its bottom left to (1, 1).
    Ray ray_through(glm::vec2 point) const;
    /// False only if a box, given relative to the eye, is wholly out of the picture.
    bool sees(glm::vec3 center, glm::vec3 half_size) const;
    /// Sets the uniforms of shaders/view.glsl.
    void apply(const gl::Program& program) const;

private:
    DVec3 eye_;
    glm::vec2 pixels_;
    float pixel_angle_;
    float near_ = 0; ///< m
    glm::mat4 to_clip_{};
    glm::mat4 to_ray_{};
    std::array<glm::vec3, 4> sides_{}; ///< Inward normals of the planes through the eye.
};

} // namespace scree
