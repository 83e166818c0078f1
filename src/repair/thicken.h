// Making walls of open sheets.
#pragma once

#include "repair/shells.h"

namespace scree::mending {

/// Closes one shell with a copy of its `faces` that lies `thickness` behind them, and a band along its
/// `rims`.
void thicken(Surface& surface, std::span<const Index> faces, std::span<const Rim> rims, double thickness);

} // namespace scree::mending
