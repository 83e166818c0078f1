// Turns the calls that a world's journal is told of into messages.
#pragma once

#include "world/stream/journal.h"
#include "world/stream/step_model.h"

#include <unordered_map>

namespace scree {

class StepWriter final : public Journal {
public:
    /// It gives up once its messages have waited to be taken until they hold `max_bytes`.
    explicit StepWriter(std::size_t max_bytes) : max_bytes_(max_bytes) {}

    void note(const Input& input) override;
    void note(const call::Any& call) override;
    void note_restore() override { stop(); }

    /// The next message owes nothing to those before it.
    void start();
    /// It drops what it has, and notes nothing until it is started.
    void stop();
    bool stopped() const { return model_ == nullptr; }

    /// All that has been noted since the last call: one message or more, unless it has stopped.
    std::vector<std::vector<std::byte>> take();

private:
    using Numbers = std::unordered_map<std::string, int>;

    /// Makes room for an entry. False if it has stopped.
    bool prepare();
    void begin_message();
    void end_message();
    /// The number that some bytes have or now get, and whether they are new.
    std::pair<int, bool> keep(Numbers& numbers, std::span<const std::byte> bytes);
    void write_block(std::span<const std::byte> bytes);

    std::size_t max_bytes_;
    std::unique_ptr<StepModel> model_;
    Numbers shapes_, solids_;
    std::size_t kept_bytes_ = 0;

    RangeCoder coder_;
    bool fresh_ = false, begun_ = false;
    int steps_ = 0, entries_ = 0;
    std::vector<std::vector<std::byte>> messages_;
    std::size_t waiting_bytes_ = 0;
};

} // namespace scree
