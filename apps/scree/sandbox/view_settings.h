// How a scene is shown. None of it changes the run.
#pragma once

#include "render/screenshot.h"

#include <array>

namespace scree {

/// In the order of `SolidView`.
inline constexpr std::array view_names{"plain", "cells", "stress", "traced"};

struct ViewSettings {
    SolidView solids = SolidView::plain;
    CrumbStyle crumbs = CrumbStyle::cubes;
    DebugLayers debug{};
    bool patches = false; ///< On a planet, the physics' height fields.
};

/// So that a window opens showing what its screenshot will.
inline ViewSettings view_settings(const ScreenshotOptions& picture) {
    return {picture.solid_view, picture.crumbs, picture.debug, picture.patches};
}

} // namespace scree
