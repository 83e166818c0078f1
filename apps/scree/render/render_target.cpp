#include "render/render_target.h"

#include "core/fail.h"

#include <algorithm>

namespace scree {

Result<RenderTarget> RenderTarget::create(int width, int height, int samples) {
    RenderTarget target;
    target.width_ = width;
    target.height_ = height;
    glGetIntegerv(GL_MAX_SAMPLES, &target.samples_);
    target.samples_ = std::min(samples, target.samples_);

    const auto attach = [&](const gl::Renderbuffer& buffer, GLenum point, GLenum format, int count) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, count, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer.name());
        return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    };
    glBindFramebuffer(GL_FRAMEBUFFER, target.resolved_.name());
    const bool resolvable = attach(target.resolved_color_, GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, target.drawn_.name());
    if (!resolvable || !attach(target.color_, GL_COLOR_ATTACHMENT0, GL_RGBA8, target.samples_) ||
        !attach(target.depth_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, target.samples_))
        return fail(ErrorCode::system, "the OpenGL driver cannot draw a picture of {} x {} pixels", width,
                    height);
    return target;
}

void RenderTarget::begin() const {
    resume();
    glClear(GL_DEPTH_BUFFER_BIT);
}

void RenderTarget::resume() const {
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_.name());
    glViewport(0, 0, width_, height_);
}

void RenderTarget::resolve() const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn_.name());
    if (samples_ == 0)
        return;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_.name());
    glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_.name());
}

void RenderTarget::present(int width, int height) const {
    resolve();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width_, height_, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Image RenderTarget::read() const {
    resolve();
    const std::ptrdiff_t row = std::ptrdiff_t{4} * width_;
    Image image{width_, height_, std::vector<std::uint8_t>(row * height_)};
    glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
    // OpenGL's first row is the bottom one, and its alpha has served as coverage.
    const auto first = image.rgba.begin();
    for (int y = 0; y < height_ / 2; ++y)
        std::swap_ranges(first + y * row, first + (y + 1) * row, first + (height_ - 1 - y) * row);
    for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4)
        image.rgba[alpha] = 255;
    return image;
}

} // namespace scree
