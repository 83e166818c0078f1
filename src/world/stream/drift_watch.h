// A peer's side of finding and mending drift: a check that fails, the hashes, the regions, and a check again.
// The answers come in the stream, so both worlds are at the same point of the same step for each.
#pragma once

#include "world/stream/packet.h"

#include <scree/stream.h>

namespace scree {

class DriftWatch {
public:
    DriftWatch(World& world, const StreamLimits& limits) : world_(&world), limits_(limits) {}

    Result<> take_check(std::span<const std::byte> message);
    Result<> take_hashes(std::span<const std::byte> message);
    Result<> take_regions(std::span<const std::byte> message);
    Result<> take_snapshot(std::span<const std::byte> message);
    void ask_for_snapshot();

    /// Without gaps.
    const StreamRequest& request() const { return request_; }
    /// Whether that has changed since the last call.
    bool take_new_want() { return std::exchange(has_new_want_, false); }
    /// Its share of it.
    StreamStatus status() const;

private:
    void ask(StreamRequest::Want want);

    World* world_;
    StreamLimits limits_;
    StreamRequest request_;
    bool has_new_want_ = false;
    int attempts_ = 0; // At mending it, since the last check that passed.
    StreamStatus status_;
    std::vector<std::string> drifted_;
};

} // namespace scree
