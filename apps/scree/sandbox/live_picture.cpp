#include "sandbox/live_picture.h"

#include "core/fail.h"

namespace scree {

void LivePicture::toggle_quality() {
    low_ = !low_;
    renderer_.reset();
    target_.reset();
}

void LivePicture::restart(const World& world, const Scenery& scenery) {
    renderer_.reset();
    world_ = &world;
    scenery_ = scenery;
}

void LivePicture::notice(const Events& events) {
    if (renderer_)
        renderer_->notice(events);
}

double LivePicture::scale_for(AppWindow::Size window, double seconds) {
    constexpr double most_pixels = 2560 * 1440;
    constexpr double fewest_pixels = 560 * 315;
    constexpr double slow_frame = 1.0 / 15; // s
    constexpr double quick_frame = 1.0 / 25;
    const double window_pixels = static_cast<double>(window.width) * window.height;
    if (low_ && (seconds > slow_frame || (seconds < quick_frame && low_pixels_ < window_pixels)))
        low_pixels_ =
            std::clamp(low_pixels_ * (seconds > slow_frame ? 0.97 : 1.01), fewest_pixels, most_pixels);
    // In steps, so that the target is seldom made anew.
    return std::min(1.0, std::ceil(16 * std::sqrt((low_ ? low_pixels_ : most_pixels) / window_pixels)) / 16);
}

Result<> LivePicture::draw(const Frame& frame, AppWindow::Size window, double seconds) {
    if (window.width <= 0 || window.height <= 0)
        return {};
    Quality quality = low_ ? Quality::low() : Quality{};
    quality.streams = true;
    if (!renderer_) {
        auto made = Renderer::create(*world_, quality, scenery_);
        SCREE_TRY(made);
        renderer_ = std::move(*made);
    }
    const double scale = scale_for(window, seconds);
    const int width = static_cast<int>(std::ceil(window.width * scale));
    const int height = static_cast<int>(std::ceil(window.height * scale));
    if (!target_ || target_->width() != width || target_->height() != height) {
        auto made = RenderTarget::create(width, height, quality.samples);
        SCREE_TRY(made);
        target_ = std::move(*made);
    }
    renderer_->draw(frame, *target_);
    target_->present(window.width, window.height);
    return {};
}

Result<std::filesystem::path> LivePicture::save(const Frame& frame, std::span<const LegendRow> legend,
                                                AppWindow::Size window) const {
    auto image = draw_still(*world_, scenery_, frame, window.width, window.height);
    SCREE_TRY(image);
    stamp_legend(*image, legend);
    std::filesystem::path file;
    std::error_code ignored;
    for (int number = 1; file.empty() || std::filesystem::exists(file, ignored); ++number)
        file = fmt::format("scree-{:03}.png", number);
    SCREE_TRY(write_png(file, *image));
    return file;
}

} // namespace scree
