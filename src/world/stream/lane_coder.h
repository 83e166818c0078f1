// Codes the lanes of an input by how far each is from a guess. Every lane has several ways to guess, and uses
// the one that has lately been the cheapest.
#pragma once

#include "world/stream/input.h"
#include "world/stream/range_coder.h"

namespace scree {

/// What is known of one lane, less its base, from earlier steps.
struct LaneSeries {
    static constexpr int guesses = 6;

    std::int64_t last = 0, change = 0, mean = 0;
    std::array<std::uint16_t, guesses> costs{}; ///< Running means, in 256ths of a bit.
};
using LaneHistory = std::array<LaneSeries, Input::max_lanes>;

/// The inputs of one wheel, body, blade or solid, step after step.
struct InputTrack {
    Input::Lanes lanes{};
    LaneHistory history{};
};

class LaneCoder {
public:
    /// For an input that carries on from the track's last. `neighbor` is the track that was coded before it.
    void follow(RangeCoder& coder, Input& input, InputTrack& track, const InputTrack& neighbor);
    /// For one that is only somewhere near it. `jumps` is the history of such inputs.
    void jump(RangeCoder& coder, Input& input, InputTrack& track, LaneHistory& jumps);

private:
    static constexpr int scales = 64, zero_scales = 8;

    template <bool Follows>
    void code(RangeCoder& coder, Input& input, const Input::Lanes& before, LaneHistory& history,
              const LaneHistory& neighbor);
    std::int64_t code_lane(RangeCoder& coder, std::span<Odds> zeros, LaneSeries& series,
                           const LaneSeries& neighbor, std::int64_t base, int shift, std::int64_t value);

    // By how long a lane's misses have been, in half bits.
    std::array<LengthOdds, scales> lengths_{};
    std::array<std::array<std::array<Odds, zero_scales>, Input::max_lanes>, input_kinds> zeros_{};
};

} // namespace scree
