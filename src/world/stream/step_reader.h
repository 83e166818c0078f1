// Turns messages back into a world's calls. It checks the whole of one before it gives out any of it.
#pragma once

#include "world/stream/step_budget.h"
#include "world/stream/step_model.h"
#include "world/stream/stored_calls.h"

#include <deque>
#include <map>

namespace scree {

using StepEntry = std::variant<Input, std::unique_ptr<const call::Any>>;

class StepReader {
public:
    StepReader(const World& world, const StreamLimits& limits) : limits_(limits), budget_(world, limits) {}

    /// The entries hold until the next call. After a failure, only a message that starts afresh can be read.
    Result<std::span<const StepEntry>> read(std::span<const std::byte> message);
    /// The world has been given a snapshot.
    void restart();

private:
    void forget();
    Result<> read_entries(RangeCoder& coder);
    Result<> read_input(RangeCoder& coder, const EntryHead& head);
    Result<> read_shape(RangeCoder& coder);
    Result<> read_call(RangeCoder& coder);
    Result<Solid> read_solid(RangeCoder& coder);
    Result<std::vector<std::byte>> read_block(RangeCoder& coder);
    Result<> keep(std::size_t bytes);
    Result<> claim(std::size_t bytes);

    StreamLimits limits_;
    StepBudget budget_;

    std::unique_ptr<StepModel> model_;
    std::deque<OwnedShape> shapes_;
    std::vector<std::vector<std::byte>> solids_;
    std::size_t kept_bytes_ = 0;

    // Of the message.
    std::vector<StepEntry> entries_;
    std::map<std::size_t, Solid> solids_read_;
    std::size_t memory_left_ = 0;
};

} // namespace scree
