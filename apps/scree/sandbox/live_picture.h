// The scene's picture in the window, at a quality and a resolution that the machine can keep up with.
#pragma once

#include "render/debug_overlay.h"
#include "render/renderer.h"
#include "sandbox/window.h"

#include <filesystem>
#include <optional>

namespace scree {

class LivePicture {
public:
    /// Starts at low quality on a software renderer.
    LivePicture(const World& world, Scenery scenery)
        : world_(&world), scenery_(std::move(scenery)), low_(gl::is_software()) {}

    bool is_low_quality() const { return low_; }
    void toggle_quality();
    /// Draws another world from now on.
    void restart(const World& world, const Scenery& scenery);
    void notice(const Events& events);
    /// `seconds` is how long the last frame took.
    Result<> draw(const Frame& frame, AppWindow::Size window, double seconds);
    /// Writes a picture of full quality to the working folder, under a name that is not yet taken.
    Result<std::filesystem::path> save(const Frame& frame, std::span<const LegendRow> legend,
                                       AppWindow::Size window) const;

private:
    double scale_for(AppWindow::Size window, double seconds);

    const World* world_;
    Scenery scenery_;
    bool low_;
    std::optional<Renderer> renderer_;
    std::optional<RenderTarget> target_;
    double low_pixels_ = 640 * 360; ///< Follows the frame rate.
};

} // namespace scree
