// A field as a list of steps, and what is left of that list within a ball.
//
// Interval arithmetic gives the range of each step in the ball. What cannot matter there is dropped: an
// operand of a union that is never the nearer, a blob that is out of range. That changes no bit of any value
// within the program's reach, so neighbouring chunks agree on the samples that they share.
#pragma once

#include "field/kernels.h"

namespace scree::field {

struct Step {
    const Node* node = nullptr; ///< Null for a constant.
    float reach = 0;            ///< A value further from zero than this need only stay so.
    std::uint32_t size = 1;     ///< In steps, with its operands, which follow it.
    std::uint32_t first_item = 0, item_count = 0;
    float value = 0; ///< Of a constant.
    MaterialId material = 0;
};

/// It points into its field, which must outlive it.
struct Program {
    std::vector<Step> steps;
    std::vector<Item> items;

    std::span<const Item> items_of(const Step& step) const {
        return std::span(items).subspan(step.first_item, step.item_count);
    }
};

struct Ball {
    Vec3 center;
    float radius;
};

struct Range {
    static constexpr int mixed = -1;

    float min, max;
    int material = 0;
};

/// `root` is null for empty space.
Program compile(const Node* root, float reach);

/// Overwrites `out`, which is a single constant if the ball is uniform.
Range prune(const Program& program, Ball ball, const Kernels& kernels, Program& out);

} // namespace scree::field
