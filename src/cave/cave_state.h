// All that a snapshot needs of the caves. A copy shares the blocks.
#pragma once

#include "cave/brush.h"

namespace scree::cave {

/// The most blocks that one edit may reach, those of one step together, and all that a world may hold.
inline constexpr std::size_t max_edit_blocks = 4096, max_step_blocks = 16'384, max_blocks = 131'072;

struct QueuedEdit {
    Brush brush{};
    Operation operation = Operation::remove;
    MaterialId material = 0;
    int number = 0;         ///< Among the edits and craters of its step.
    std::size_t blocks = 0; ///< How many it reaches.
};

/// Volumes are counted in this share of a cell.
inline constexpr int volume_steps = 1024;

struct State {
    void save(ByteWriter& out) const;
    /// Checks everything.
    void load(ByteReader& in);

    /// Folds the blocks into the hash of the surface. With none, that stays as it is.
    std::uint64_t hash(std::uint64_t seed) const;

    BlockMap blocks;
    std::vector<QueuedEdit> queue;
    /// Where the ground has changed since the last step, which the next has to tell the solids.
    std::vector<GroundChange> changes;
    std::int64_t removed = 0, added = 0;
};

} // namespace scree::cave
