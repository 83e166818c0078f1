#include "render/shadow_maps.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace scree {
namespace {

constexpr glm::vec3 cascade_radii{8, 40, 260}; // m
constexpr float roof_texel = 0.4f;             // m
constexpr double depth_in_radii = 4;

} // namespace

ShadowMaps::ShadowMaps(int texels)
    : texels_(texels), radii_(cascade_radii, roof_texel * static_cast<float>(texels) / 2),
      depth_({gl::Unit::shadow, GL_DEPTH_COMPONENT24, texels, texels, cascades + 1, GL_CLAMP_TO_EDGE}) {
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

void ShadowMaps::place(const Viewpoint& view, DVec3 center, glm::vec3 to_sun) {
    for (int cascade = 0; cascade <= roofs; ++cascade) {
        const glm::dvec3 to_light = cascade == roofs ? glm::vec3(0, 1, 0) : to_sun;
        const glm::dvec3 up = std::abs(to_light.y) > 0.99 ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0);
        const glm::dmat4 turn = glm::lookAt({}, -to_light, up);
        const glm::dvec3 eye = glm::dmat3(turn) * gl::to_glm(view.on_stage(view.eye()));
        const double radius = radii_[cascade];
        const double texel = 2 * radius / texels_;
        const glm::dvec3 at =
            glm::round(glm::dmat3(turn) * gl::to_glm(view.on_stage(center)) / texel) * texel - eye;
        const double depth = depth_in_radii * radius;
        to_clip_[cascade] = glm::ortho(at.x - radius, at.x + radius, at.y - radius, at.y + radius,
                                       -at.z - depth, -at.z + depth) *
                            turn;
    }
}

const glm::mat4& ShadowMaps::begin(int cascade) const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth_.name(), 0, cascade);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glViewport(0, 0, texels_, texels_);
    glClear(GL_DEPTH_BUFFER_BIT);
    return to_clip_[cascade];
}

bool ShadowMaps::reaches(int cascade, glm::vec3 center, float radius) const {
    const glm::vec4 at = glm::abs(to_clip_[cascade] * glm::vec4(center, 1));
    return std::max(at.x, at.y) < 1 + radius / radii_[cascade];
}

bool ShadowMaps::covers(int cascade, glm::vec3 center, float radius) const {
    return radius / radii_[cascade] * static_cast<float>(texels_) > 7 && reaches(cascade, center, radius);
}

void ShadowMaps::apply(const gl::Program& program) const {
    depth_.bind();
    program.set("to_cascade", to_clip_);
    program.set("cascade_radii", cascade_radii);
    program.set("shadow_texel", 1 / static_cast<float>(texels_));
}

} // namespace scree
