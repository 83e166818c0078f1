// Checking a `FieldDef`: where its lattice lies, and whether what is sampled on it will fit in memory.
#pragma once

#include "field/chunk.h"
#include "field/program.h"

namespace scree::field {

/// Cells from the origin, past which a float cannot place a vertex well within its cell.
inline constexpr int max_index = 1 << 20;
inline constexpr double min_cell = 1e-6, max_cell = 1e4; ///< m
/// About what a chunk takes with its mesh and its lump, by what it holds.
inline constexpr double surface_chunk_bytes = 28'000, interior_chunk_bytes = 800, empty_chunk_bytes = 4;

struct Region {
    Field field; ///< Cut off at the bounds.
    Box bounds;
    float cell;
    std::size_t max_bytes;
};

/// `weight` multiplies the memory that the surface is taken to need.
Result<Region> region_of(const FieldDef& def, double weight = 1);

/// The estimate that lets work begin cannot see fine detail. This ends work that outgrows the limit after
/// all.
tl::unexpected<Error> too_detailed(const Region& region);

/// Those that lie within the band of a box. They stop a little past `max_index`.
IntBox samples_near(const Box& box, float cell);
/// Those that hold any of the samples.
IntBox chunks_of(const IntBox& samples);
Ball ball_round_samples(const IntBox& samples, float cell);
Ball ball_round_chunks(const IntBox& chunks, float cell);

} // namespace scree::field
