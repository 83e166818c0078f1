// Changes that set the ground outright. Each keeps the ledger, the bounds and the events in step.
#pragma once

#include "ground/height_field.h"

namespace scree {

Result<> replace_heights(HeightField& field, const Region& region, std::span<const float> heights,
                         bool shrink_bounds);
Result<> replace_holes(HeightField& field, const Region& region, std::span<const std::uint8_t> holes);
/// Undoes every change to the samples in `box`, as seen from above.
Result<> reset_area(HeightField& field, const Box& box);
/// Leaves the field as it was made, but for the events that say so.
void reset_everything(HeightField& field);
/// Moves the floor under every sample of one soil.
void replace_strata(HeightField& field, int soil, const Strata& strata);

/// Moves a cold tile of level 0 at most `by` toward the ground beneath it. The tile goes when it is level.
void fade_tile(HeightField& field, Tile& tile, Height by);

/// The tiles that lie on top of a change move with it.
void note_tiles_over(const HeightField& field, const Area& area, int level, ChangeLog& log);
/// Those beneath were fetched with what lay on them, and show again where that has gone.
void note_tiles_under(const HeightField& field, const Area& area, int level, ChangeLog& log);

/// Reports that a kernel has changed `samples` of level 0, leaving their offsets within `offsets`.
void note_fine_change(HeightField& field, Rect samples, HeightRange offsets);
/// The same for any level of tiles, raised by at most `rise`. It also brings hot tiles up to date.
void note_change(HeightField& field, int level, Rect samples, Height rise);

} // namespace scree
