// The colours of the stress view.
#pragma once

#include <scree/material.h>

#include <array>

namespace scree {

/// Evenly spaced over the square root of the share of its strength that a bond carries, from 0 to 1. Most of
/// a sound building carries very little, and the root spreads that out.
inline constexpr std::array<Color, 5> heat_scale{{{0.13f, 0.22f, 0.62f},
                                                  {0.1f, 0.62f, 0.72f},
                                                  {0.4f, 0.78f, 0.25f},
                                                  {0.98f, 0.78f, 0.12f},
                                                  {0.92f, 0.1f, 0.08f}}};

} // namespace scree
