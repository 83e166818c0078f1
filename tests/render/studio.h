// Small worlds, and small pictures of them.
#pragma once

#include "render/headless_context.h"
#include "render/renderer.h"
#include "support/results.h"

#include <cmath>
#include <vector>

namespace scree::test {

/// A context, a target and a renderer for one world.
class Studio {
public:
    static constexpr int width = 192;
    static constexpr int height = 128;

    explicit Studio(const World& world, const Quality& wanted = Quality::low(), Scenery scenery = {})
        : quality_(wanted), scenery_(std::move(scenery)),
          renderer_(ok(Renderer::create(world, wanted, scenery_))),
          target_(ok(RenderTarget::create(width, height, wanted.samples))) {}

    Renderer& renderer() { return renderer_; }
    Image shoot(const Frame& frame) {
        renderer_.draw(frame, target_);
        return target_.read();
    }
    /// As a renderer that has seen nothing before draws it.
    Image shoot_afresh(const World& world, const Frame& frame) {
        ok(Renderer::create(world, quality_, scenery_)).draw(frame, target_);
        return target_.read();
    }
    /// The pixels that show the sky, by the depth buffer. Not for multisampled pictures.
    std::ptrdiff_t sky_pixels(const Camera& camera) {
        shoot({.camera = camera});
        std::vector<float> depths(std::size_t{width} * height);
        glReadPixels(0, 0, width, height, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());
        return std::ranges::count(depths, 1.0f);
    }

private:
    HeadlessContext context_ = ok(HeadlessContext::create());
    Quality quality_;
    Scenery scenery_;
    Renderer renderer_;
    RenderTarget target_;
};

/// North is up in the picture, which shows `span` m from top to bottom.
inline Camera looking_down(DVec3 at, double span) {
    return {at + DVec3{0, span, 0}, at, 2 * std::atan(0.5f)};
}

inline int brightness(const Image& image, int x, int y) {
    const std::size_t i = 4 * (static_cast<std::size_t>(y) * image.width + x);
    return (image.rgba[i] + image.rgba[i + 1] + image.rgba[i + 2]) / 3;
}

/// The mean difference between two pictures along a column, from 0 to 255.
inline double column_difference(const Image& a, const Image& b, int x) {
    double sum = 0;
    for (int y = 0; y < a.height; ++y)
        sum += std::abs(brightness(a, x, y) - brightness(b, x, y));
    return sum / a.height;
}

/// Rolls a loaded wheel south for `metres`, and tells `renderer`, if there is one, of each step.
inline void roll_south(World& world, DVec3 from, double metres, Renderer* renderer = nullptr) {
    const Wheel wheel;
    const auto pose = [&](int step) {
        const DVec3 ground = world.ground().surface_at(from + DVec3{0, 0, 0.5 * step})->position;
        return Pose{ground + DVec3{0, wheel.radius, 0}};
    };
    for (int step = 0; step < 2 * metres; ++step) {
        ok(world.press({.wheel = wheel, .from = pose(step), .to = pose(step + 1), .load = 12000}));
        const Events events = ok(world.step(0.1));
        if (renderer)
            renderer->notice(events);
    }
}

} // namespace scree::test
