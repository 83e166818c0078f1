// A camera as matrices. Everything is drawn relative to the eye, so floats suffice anywhere in the world.
#pragma once

#include "render/frame.h"
#include "render/gl.h"

#include <array>

namespace scree {

class Viewpoint {
public:
    static constexpr double noise_period = 4096; ///< m: every use of noise repeats within it.

    /// Shaders work along the axes of the `stage`, whose Y must be about up.
    Viewpoint(const Camera& camera, int width, int height, const Pose& stage = {});

    DVec3 eye() const { return eye_; }
    DVec3 on_stage(DVec3 point) const { return to_local(stage_, point); }
    /// From the world's axes to the stage's.
    glm::vec3 turned(DVec3 direction) const {
        return gl::to_glm(to_float(rotate(inverse(stage_.rotation), direction)));
    }
    Quat turned(Quat rotation) const { return inverse(stage_.rotation) * rotation; }
    glm::vec3 relative(DVec3 point) const { return turned(point - eye_); }
    /// From the frame of a pose to positions relative to the eye.
    glm::mat4 relative(const Pose& pose) const;
    glm::vec2 pixels() const { return pixels_; }
    /// Through a point of the picture, from (0, 0) at its bottom left to (1, 1).
    Ray ray_through(glm::vec2 point) const;
    /// False only if a box, given relative to the eye, is wholly out of the picture.
    bool sees(glm::vec3 center, glm::vec3 half_size) const;
    /// The same for a ball.
    bool sees(glm::vec3 center, float radius) const;
    /// Sets the uniforms of shaders/view.glsl.
    void apply(const gl::Program& program) const;

private:
    Pose stage_;
    DVec3 eye_;
    glm::vec2 pixels_;
    float pixel_angle_;
    float near_ = 0; ///< m
    glm::mat4 to_clip_{};
    glm::mat4 to_ray_{};
    std::array<glm::vec3, 4> sides_{}; ///< Inward normals of the planes through the eye.
};

} // namespace scree
