// The debugger's switches and its legend.
#pragma once

#include "render/debug_overlay.h"
#include "sandbox/overlays.h"
#include "sandbox/view_settings.h"

namespace scree {

/// Within the current window.
void draw_debug_switches(ViewSettings& settings, bool on_planet);
/// At the top left, past the help if it would reach that. Returns where it ends on the right, in pixels.
float draw_debug_legend(std::span<const LegendRow> legend, HelpCorner help);

} // namespace scree
