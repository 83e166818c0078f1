#include "world/stream/drift_watch.h"

#include "core/fail.h"

namespace scree {
namespace {

using Want = StreamRequest::Want;

/// Drift that outruns this many repairs is ended by a snapshot.
constexpr int max_attempts = 3;

std::string name_of(const RegionId& id, bool on_planet) {
    const std::string patch = on_planet ? fmt::format(" of patch {}", id.index) : "";
    switch (id.kind) {
    case RegionId::Kind::world_books: return "the world's books";
    case RegionId::Kind::ground_books: return "the ground's books" + patch;
    case RegionId::Kind::ground: return fmt::format("ground ({}, {}){}", id.x, id.z, patch);
    case RegionId::Kind::caves: return fmt::format("caves ({}, {}, {})", id.x, id.y, id.z);
    case RegionId::Kind::solid: break;
    }
    return fmt::format("solid {}", id.index);
}

} // namespace

void DriftWatch::ask(Want want) {
    request_ = {.want = want};
    has_new_want_ = true;
}

void DriftWatch::ask_for_snapshot() {
    ask(Want::snapshot);
}

Result<> DriftWatch::take_check(std::span<const std::byte> message) {
    if (message.size() != sizeof(std::uint64_t))
        return fail(ErrorCode::bad_format, "it is damaged: a check has {} bytes", message.size());
    if (request_.want != Want::nothing)
        return {};
    if (std::ranges::equal(message, check_message(region_hashes(world_->snapshot())))) {
        ++status_.checks_passed;
        attempts_ = 0;
    } else {
        ask(++attempts_ > max_attempts ? Want::snapshot : Want::hashes);
    }
    return {};
}

Result<> DriftWatch::take_hashes(std::span<const std::byte> message) {
    const auto theirs = read_hashes(message, limits_.max_memory);
    SCREE_TRY(theirs);
    if (request_.want != Want::hashes)
        return {};
    std::vector<RegionId> regions = differing_regions(region_hashes(world_->snapshot()), *theirs);
    if (regions.empty()) { // The stream has undone the difference since.
        ask(Want::nothing);
        return {};
    }
    drifted_.clear();
    for (const RegionId& id : std::span(regions).first(std::min(regions.size(), StreamRequest::max_regions)))
        drifted_.push_back(name_of(id, world_->planet() != nullptr));

    // Half of a request is left for gaps.
    ByteWriter list;
    list(regions);
    if (regions.size() > StreamRequest::max_regions ||
        list.bytes().size() > (limits_.max_request - PacketHead::max_size) / 2) {
        ask(Want::snapshot);
        return {};
    }
    ask(Want::regions);
    request_.regions = std::move(regions);
    request_.widely = attempts_ > 1;
    return {};
}

Result<> DriftWatch::take_regions(std::span<const std::byte> message) {
    if (request_.want != Want::regions)
        return {};
    const Result<Snapshot> mended = with_regions(world_->snapshot(), message, limits_.max_snapshot);
    SCREE_TRY(mended);
    SCREE_TRY(world_->restore(*mended));
    ++status_.repairs;
    ask(Want::nothing);
    return {};
}

Result<> DriftWatch::take_snapshot(std::span<const std::byte> message) {
    const Result<Snapshot> snapshot = Snapshot::from_bytes(message, limits_.max_snapshot);
    SCREE_TRY(snapshot);
    SCREE_TRY(check_same_rules(*snapshot, *world_));
    SCREE_TRY(world_->restore(*snapshot));
    ++status_.snapshots;
    attempts_ = 0;
    ask(Want::nothing);
    return {};
}

StreamStatus DriftWatch::status() const {
    StreamStatus status = status_;
    status.drifted = drifted_;
    return status;
}

} // namespace scree
