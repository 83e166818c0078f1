#include "render/occlusion_pass.h"

namespace scree {

void OcclusionPass::resize(glm::ivec2 size) {
    size_ = size;
    const auto make = [&](gl::Unit unit, GLenum format) {
        return gl::Texture({unit, format, size.x, size.y, 0, GL_CLAMP_TO_EDGE, GL_NEAREST});
    };
    depth_ = make(gl::Unit::depth, GL_DEPTH_COMPONENT24);
    glBindFramebuffer(GL_FRAMEBUFFER, depth_copy_.name());
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth_->name(), 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    openness_ = make(gl::Unit::openness, GL_RG32F);
    glBindFramebuffer(GL_FRAMEBUFFER, measured_.name());
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, openness_->name(), 0);
}

void OcclusionPass::draw(const gl::Program& program, const RenderTarget& target) {
    if (const glm::ivec2 size(target.width(), target.height()); size != size_)
        resize(size);
    target.resume();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, depth_copy_.name());
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    glDisable(GL_DEPTH_TEST);

    // A texture may not be bound while it is drawn into.
    depth_->bind();
    openness_->bind();
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, measured_.name());
    program.set("measuring", 1);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    openness_->bind();
    target.resume();
    program.set("measuring", 0);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
}

} // namespace scree
