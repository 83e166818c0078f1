// A wheel deforms the ground in nine steps:
//
//   1. find the samples under it          4. turn its load and speeds into a displacement   7. stop at the
//   floor
//   2. add room for the berm              5. lower it, and push samples to its surface      8. heap the rings
//   3. copy them                          6. push less where the soil has hardened          9. write them
//   back
//
// Planning (1, 2 and 4) only reads the ground, and says which tiles the rest will touch. That is what lets
// wheels on different tiles be applied at once. In Bekker soil the contact query has already done
// the work of 4 and 6, and a furrow is cut to where it put the wheel. docs/soil.md has both models in full.
#pragma once

#include "ground/height_field.h"
#include "soil/imprint.h"
#include "soil/soil_table.h"
#include "soil/stroke.h"
#include "soil/workspace.h"

namespace scree {

struct SweepSettings {
    std::span<const Soil> soils;
    std::span<const SoilTable> tables;
    double dt;
    double teleport_speed;
    std::uint64_t seed;
};

/// Appends the strokes that sweep a wheel from its last pose to its current one.
void plan_strokes(const QuantizedImprint& imprint, const HeightField& field, const SweepSettings& settings,
                  std::vector<Stroke>& strokes);

/// The tiles of `stroke.samples` must be hot, and no other thread may be using them.
StrokeResult apply_stroke(const Stroke& stroke, std::span<const SoilTable> soils, HeightField& field,
                          Workspace& work);

} // namespace scree
