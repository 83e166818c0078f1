// A world at one moment, for rollback, saves and late joiners. See docs/snapshots.md.
#pragma once

#include <scree/executor.h>
#include <scree/result.h>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace scree {

/// All that has been done to a world, but not the map or the planet that it was made from. It never changes,
/// a copy costs nothing, and any thread may use it while the world goes on.
class Snapshot {
public:
    static constexpr std::size_t default_max_memory = std::size_t{1} << 31;

    /// Of no world. None can be restored from it.
    Snapshot() = default;

    /// The bytes may come from anyone. It refuses those that are damaged, that a later version wrote, or that
    /// would take more than `max_memory` bytes.
    static Result<Snapshot> from_bytes(std::span<const std::byte> bytes,
                                       std::size_t max_memory = default_max_memory,
                                       Executor* executor = nullptr);
    /// Versioned, checksummed and compressed. An executor shares the work out, and changes no byte.
    std::vector<std::byte> to_bytes(Executor* executor = nullptr) const;

    explicit operator bool() const { return state_ != nullptr; }

private:
    friend struct SnapshotAccess;
    struct State;

    std::shared_ptr<const State> state_;
};

} // namespace scree
