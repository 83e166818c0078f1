// The picture being drawn, off screen.
#pragma once

#include "io/maps/png_image.h"
#include "render/gl.h"

namespace scree {

class RenderTarget {
public:
    /// Has as many of the `samples` as the driver allows.
    static Result<RenderTarget> create(int width, int height, int samples);

    int width() const { return width_; }
    int height() const { return height_; }

    /// Clears the picture and draws into it from now on.
    void begin() const;
    /// Draws into it, and reads from it, as it is.
    void resume() const;
    /// Stretches the picture over the window, and draws into the window from now on.
    void present(int width, int height) const;
    Image read() const;

private:
    RenderTarget() = default;
    /// Binds the finished picture for reading.
    void resolve() const;

    int width_ = 0, height_ = 0, samples_ = 0;
    gl::Framebuffer drawn_, resolved_;
    gl::Renderbuffer color_, depth_, resolved_color_;
};

} // namespace scree
