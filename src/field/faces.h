// The layer of samples on a chunk's face, and the section of the solid that it gives.
#pragma once

#include "core/function_ref.h"
#include "field/chunk.h"
#include "solid/measures.h"

namespace scree::field {

/// Sample (u, v) is at u + 16 v. u is along the axis after the face's own, and v along the one after that.
using Layer = std::array<std::int8_t, chunk_side * chunk_side>;

Layer layer_of(const Samples& samples, int face);
/// Whether the neighbour across a face has the same layer there, as it nearly always does.
bool layers_match(const Samples& own, const Samples& other, int face);
constexpr int sample_on(int face, int in_layer) {
    const int axis = face / 2;
    return face % 2 * chunk_cells * sample_stride[axis] +
           in_layer % chunk_side * sample_stride[(axis + 1) % 3] +
           in_layer / chunk_side * sample_stride[(axis + 2) % 3];
}

/// A sample of a layer, or a point on the edge that follows one.
struct LayerPoint {
    int u, v;
    float share_u, share_v;

    friend bool operator==(const LayerPoint&, const LayerPoint&) = default;
};

/// A convex polygon of the section, within one square. It runs counter-clockwise round the face's axis.
struct Tile {
    std::array<LayerPoint, 5> points{};
    int count = 0;
    int inside = 0; ///< One of its samples, in the layer.

    friend bool operator==(const Tile&, const Tile&) = default;
};

/// A square has at most two. One that it lacks has no points.
std::array<Tile, 2> tiles_in(const Layer& layer, int u, int v);

/// A share of a section, in m, from the chunk's first sample.
struct Patch {
    std::uint32_t key;
    Moments area;
};

Moments whole_section(int face, float cell);
/// Measures the section, as one patch for each key that `key_of` gives to its inside samples.
void measure_section(const Layer& layer, int face, float cell, FunctionRef<std::uint32_t(int)> key_of,
                     std::vector<Patch>& out);

} // namespace scree::field
