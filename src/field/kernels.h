// The steps of a field, each over a batch of points. They are compiled once for each instruction set.
#pragma once

#include "field/node.h"

namespace scree::field {

inline constexpr int batch_size = 512;
/// A batch is padded to a multiple of this.
inline constexpr int max_lanes = 8;

template <class Float>
struct BasicPoints {
    Float *x, *y, *z;
    int count;
};
using Points = BasicPoints<const float>;
using MutablePoints = BasicPoints<float>;

/// Materials are held as floats, so that they share their masks with the values.
struct Values {
    float* values;
    float* materials; ///< Null if they are not wanted.
};

struct Kernels {
    /// Any but a user's function. A value beyond `reach` may be any other beyond it.
    void (*primitive)(const Node& node, std::span<const Item> items, float reach, Points points, float* out);
    void (*warp)(const Node& node, Points points, MutablePoints out);
    /// What an operation on one field does once its operand has been evaluated.
    void (*finish)(const Node& node, Points points, Values out);
    /// Leaves the result in `first`.
    void (*combine)(const Node& node, int count, Values first, Values second);
    /// The 8 x 8 x 8 points of the lattice from `first`, with x running fastest.
    void (*block_points)(std::array<int, 3> first, float cell, MutablePoints out);
    /// Rounds such a block's values down to bytes, in its place in a chunk.
    void (*store_block)(const float* values, float scale, std::int8_t* out);
};

const Kernels& kernels(bool scalar);

} // namespace scree::field
