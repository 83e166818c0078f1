// Placing a vertex on each edge that the surface crosses, with a normal from the samples' gradient.
#pragma once

#include "field/chunk_grid.h"

namespace scree::field {

/// The sample at an edge's lower end, plus `chunk_samples` times its axis.
using EdgeId = std::uint16_t;

/// A chunk's samples, and one more layer from the neighbour on each face.
class Window {
public:
    static constexpr Int3 stride{1, 20, 20 * (chunk_side + 2)};
    static constexpr int first = stride[0] + stride[1] + stride[2];

    /// Enough for the gradients of the slices from `from_z` to `to_z`.
    void load(const Samples& samples, const Neighbors& neighbors, int from_z, int to_z);
    const std::int8_t* data() const { return values_.data(); }

private:
    std::array<std::int8_t, stride[2] * (chunk_side + 2)> values_{};
};

/// The edges may be read up to the next multiple of 8.
void place_vertices(const Window& window, const EdgeId* edges, Int3 first_sample, float cell,
                    std::span<Vertex> out, bool scalar);

} // namespace scree::field
