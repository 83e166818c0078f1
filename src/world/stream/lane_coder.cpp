#include "world/stream/lane_coder.h"

#include <bit>

namespace scree {
namespace {

using Form = InputField::Form;

// What is read may be anything, so these wrap.

std::int64_t plus(std::int64_t a, std::int64_t b) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
}
std::int64_t minus(std::int64_t a, std::int64_t b) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b));
}

int cost_of(std::int64_t miss) {
    return 256 * std::bit_width(static_cast<std::uint64_t>(miss < 0 ? minus(0, miss) : miss));
}

/// What a lane is counted from.
struct LaneRole {
    enum class Base : std::uint8_t {
        nothing,
        before, ///< Lane `source` of the input before.
        now,    ///< Lane `source` of this input.
    };

    Base base = Base::nothing;
    int source = 0;
    int shift_lane = -1;
};

std::vector<LaneRole> roles_in(InputKind kind) {
    using enum LaneRole::Base;
    std::vector<LaneRole> roles;
    for (const auto [form, size] : fields_of(kind)) {
        const int shift_lane = form == Form::plain ? -1 : static_cast<int>(roles.size());
        if (form != Form::plain)
            roles.push_back({});
        const int first = static_cast<int>(roles.size());
        // A sweep starts where the last one ended.
        for (int i = first; i < first + size; ++i)
            roles.push_back({form == Form::moving || form == Form::swept ? before : nothing,
                             form == Form::swept ? i + size : i, shift_lane});
        for (int i = first; form == Form::swept && i < first + size; ++i)
            roles.push_back({now, i, shift_lane});
    }
    return roles;
}

std::span<const LaneRole> roles_of(InputKind kind) {
    static const auto roles = [] {
        std::array<std::vector<LaneRole>, input_kinds> all;
        for (int i = 0; i < input_kinds; ++i)
            all[i] = roles_in(static_cast<InputKind>(i));
        return all;
    }();
    return roles[static_cast<int>(kind)];
}

} // namespace

std::int64_t LaneCoder::code_lane(RangeCoder& coder, std::span<Odds> zeros, LaneSeries& series,
                                  const LaneSeries& neighbor, std::int64_t base, int shift,
                                  std::int64_t value) {
    const std::int64_t last = series.last;
    std::array<std::int64_t, LaneSeries::guesses> guesses{
        last, 0, series.mean, plus(last, series.change), plus(last, neighbor.change), neighbor.last};
    const std::int64_t rounding = plus(base, std::int64_t{1} << shift >> 1);
    for (std::int64_t& guess : guesses)
        guess = plus(guess, rounding) >> shift;

    const auto best = std::ranges::min_element(series.costs) - series.costs.begin();
    const int scale = std::min((series.costs[best] + 96) / 128, scales - 1);
    const std::int64_t miss = coder.number(zeros[std::min(scale, zero_scales - 1)], lengths_[scale],
                                           (scale + 1) / 2, minus(value >> shift, guesses[best]));
    const std::int64_t steps = plus(guesses[best], miss);
    for (int i = 0; i < LaneSeries::guesses; ++i)
        series.costs[i] =
            static_cast<std::uint16_t>((7 * series.costs[i] + cost_of(minus(steps, guesses[i]))) / 8);

    value = steps << shift;
    series.last = minus(value, base);
    series.change = minus(series.last, last);
    series.mean = plus(series.mean, minus(series.last, series.mean) / 3);
    return value;
}

template <bool Follows>
void LaneCoder::code(RangeCoder& coder, Input& input, const Input::Lanes& before, LaneHistory& history,
                     const LaneHistory& neighbor) {
    auto& zeros = zeros_[static_cast<int>(input.kind)];
    for (int lane = 0; const LaneRole& role : roles_of(input.kind)) {
        std::int64_t base = Follows ? 0 : before[lane];
        if (role.base != LaneRole::Base::nothing)
            base = (role.base == LaneRole::Base::now ? input.lanes : before)[role.source];
        const std::int64_t shift = role.shift_lane < 0 ? 0 : input.lanes[role.shift_lane];
        input.lanes[lane] = code_lane(coder, zeros[lane], history[lane], neighbor[lane], base,
                                      static_cast<int>(std::clamp<std::int64_t>(shift, 0, Input::max_shift)),
                                      input.lanes[lane]);
        ++lane;
    }
}

void LaneCoder::follow(RangeCoder& coder, Input& input, InputTrack& track, const InputTrack& neighbor) {
    code<true>(coder, input, track.lanes, track.history, neighbor.history);
    track.lanes = input.lanes;
}

void LaneCoder::jump(RangeCoder& coder, Input& input, InputTrack& track, LaneHistory& jumps) {
    code<false>(coder, input, track.lanes, jumps, jumps);
    track.lanes = input.lanes;
    // The track goes on from here as if it had been steady.
    for (int lane = 0; const LaneRole& role : roles_of(input.kind)) {
        LaneSeries& series = track.history[lane];
        if (role.base != LaneRole::Base::before)
            series.last = series.mean =
                minus(input.lanes[lane], role.base == LaneRole::Base::now ? input.lanes[role.source] : 0);
        series.change = 0;
        ++lane;
    }
}

} // namespace scree
