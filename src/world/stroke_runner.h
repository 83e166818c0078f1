// Applies a step's strokes, several at once where they share no tile.
//
// Strokes that share a tile, however indirectly, form a group, and one thread applies each group in queue
// order. Groups cannot affect one another, so the ground ends up as if one thread had done everything.
#pragma once

#include "soil/wheel_imprint.h"

#include <scree/executor.h>

namespace scree {

class StrokeRunner {
public:
    void run(std::span<const Stroke> strokes, std::span<const SoilTable> soils, HeightField& field,
             Executor* executor);

private:
    /// Makes every stroke's tiles hot, and links the strokes of each group through `next_`.
    void form_groups(std::span<const Stroke> strokes, HeightField& field);
    int first_of_group(int stroke);

    // One entry for each stroke.
    std::vector<int> earlier_; // A union-find forest whose roots are the groups' first strokes.
    std::vector<int> next_;
    std::vector<StrokeResult> results_;

    std::vector<int> groups_;
    std::vector<Workspace> workspaces_;
};

} // namespace scree
