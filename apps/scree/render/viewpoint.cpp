#include "render/viewpoint.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace scree {

Viewpoint::Viewpoint(const Camera& camera, int width, int height, const Pose& stage)
    : stage_(stage), eye_(camera.eye), pixels_(width, height),
      pixel_angle_(camera.field_of_view / pixels_.y) {
    const glm::vec3 ahead = relative(camera.target);
    const glm::vec3 up = turned(camera.up);
    const bool vertical = glm::length(glm::cross(ahead, up)) < 1e-4f * std::abs(glm::dot(ahead, up));
    const glm::mat4 view = glm::lookAt({}, ahead, vertical ? glm::vec3(0, 0, -1) : up);
    // The farther the subject, the more depth precision the distance needs.
    near_ = std::clamp(0.02f * glm::length(ahead), 0.02f, 2.0f);
    const glm::mat4 projection = glm::infinitePerspective(camera.field_of_view, pixels_.x / pixels_.y, near_);
    to_clip_ = projection * view;
    to_ray_ = glm::scale(glm::transpose(view), {1 / projection[0][0], 1 / projection[1][1], -1});

    const glm::mat4 rows = glm::transpose(to_clip_);
    sides_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
}

glm::mat4 Viewpoint::relative(const Pose& pose) const {
    const auto axis = [&](Vec3 local) {
        return glm::vec4(gl::to_glm(rotate(turned(pose.rotation), local)), 0);
    };
    return {axis({1, 0, 0}), axis({0, 1, 0}), axis({0, 0, 1}), glm::vec4(relative(pose.position), 1)};
}

Ray Viewpoint::ray_through(glm::vec2 point) const {
    const glm::vec3 direction = glm::mat3(to_ray_) * glm::vec3(2.0f * point - 1.0f, 1);
    return {eye_, rotate(stage_.rotation, Vec3{direction.x, direction.y, direction.z})};
}

bool Viewpoint::sees(glm::vec3 center, glm::vec3 half_size) const {
    return std::ranges::all_of(sides_, [&](glm::vec3 side) {
        return glm::dot(side, center) + glm::dot(glm::abs(side), half_size) >= 0;
    });
}

bool Viewpoint::sees(glm::vec3 center, float radius) const {
    return std::ranges::all_of(
        sides_, [&](glm::vec3 side) { return glm::dot(side, center) + radius * glm::length(side) >= 0; });
}

void Viewpoint::apply(const gl::Program& program) const {
    program.set("to_clip", to_clip_);
    program.set("to_ray", to_ray_);
    program.set("pixels", pixels_);
    program.set("pixel_angle", pixel_angle_);
    program.set("near_plane", near_);
    program.set("noise_origin", glm::vec2(glm::mod(gl::to_glm(horizontal(on_stage(eye_))), noise_period)));
}

} // namespace scree
