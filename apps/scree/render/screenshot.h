// Pictures of a scene, made with no window.
#pragma once

#include "render/solid_view.h"
#include "scene/scene.h"

#include <scree/debug.h>
#include <scree/result.h>

#include <cstdint>
#include <filesystem>

namespace scree {

enum class View : std::uint8_t {
    chase, ///< The scene's camera, or else a three-quarter view with the ruts leading to the player.
    close, ///< Low beside a rear wheel.
    above, ///< Looking down on all the ruts.
    wide,  ///< The vehicle small in its landscape.
};

struct ScreenshotOptions {
    int width = 1280, height = 720; ///< Pixels, 16 to 8192.
    View view = View::chase;
    SolidView solid_view = SolidView::plain;
    CrumbStyle crumbs = CrumbStyle::cubes;
    std::optional<double> altitude{}; ///< m above the subject from which to look, 0.1 to 1e9.
    bool patches = false;             ///< On a planet, show the physics' height fields.
    DebugLayers debug{};
};

/// Draws the scene as it is now and writes a PNG file. Needs an OpenGL driver, but no display and no GPU.
Result<> write_screenshot(const Scene& scene, const std::filesystem::path& file,
                          const ScreenshotOptions& options = {});

} // namespace scree
