// All that a snapshot needs of the caves. A copy shares the blocks.
#pragma once

#include "cave/brush.h"

namespace scree::cave {

/// The most blocks that one edit may reach, and those of one step together.
inline constexpr std::size_t max_edit_blocks = 4096, max_step_blocks = 16'384;
/// The most that the blocks of a step's edits, each times the faces of its shape, may add up to.
inline constexpr std::size_t max_step_faces = 1 << 20;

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
    /// All but the blocks, which are stored by district.
    void save_books(ByteWriter& out) const;
    /// Checks everything.
    void load_books(ByteReader& in);

    /// Fails if the queue asks for more than one step may do, or for more blocks than a world may hold.
    Result<> check_queue() const;
    /// Folds the blocks into the hash of the surface. With none, that stays as it is.
    std::uint64_t hash(std::uint64_t seed) const;

    BlockMap blocks{};
    std::vector<QueuedEdit> queue{};
    /// Where the ground has changed since the last step, which the next has to tell the solids.
    std::vector<GroundChange> changes{};
    std::int64_t removed = 0, added = 0;
};

} // namespace scree::cave
