#include "world/stream/track_table.h"

namespace scree {
namespace {

/// Steps after which a track that has had no input may be given to something else.
constexpr std::uint64_t patience = 64;
/// m between the end of one sweep and the start of the next, of one thing.
constexpr double slack = 0.25;

} // namespace

bool TrackTable::is_tracked(InputKind kind) {
    using enum InputKind;
    return kind == wheel || kind == body || kind == blade || kind == move || kind == load;
}

TrackTable::Spot TrackTable::spot_of(const Input& input, int shape, std::uint64_t step) {
    const Input::Lanes& lanes = input.lanes;
    const auto point_at = [&](int lane) {
        const auto metres = [&](int i) { return static_cast<double>(lanes[lane + i]) / Input::units; };
        return DVec3{metres(0), metres(1), metres(2)};
    };
    const InputField first = fields_of(input.kind).front();
    const int start = 1 + (first.form == InputField::Form::plain ? first.size : 0);
    if (input.kind == InputKind::move || input.kind == InputKind::load)
        return {point_at(start), {}, step, static_cast<std::uint64_t>(lanes[0] ^ lanes[1] << 32), shape};
    return {point_at(start + 3), point_at(start + 3) - point_at(start), step, 0, shape};
}

double TrackTable::mismatch(const Spot& track, const Spot& input, InputKind kind) {
    if (track.solid != input.solid || track.shape != input.shape)
        return 1;
    if (kind == InputKind::move)
        return 0;
    const std::uint64_t age = input.step - track.step;
    const DVec3 unseen = track.travel * static_cast<double>(std::clamp<std::uint64_t>(age, 1, patience) - 1);
    const double allowed = age == 0 ? slack / 16 : slack + length(unseen) / 4;
    return length(input.end - input.travel - track.end - unseen) / allowed;
}

TrackTable::Choice TrackTable::choose(const Input& input, int shape, int likely, std::uint64_t step) const {
    if (!is_tracked(input.kind))
        return {};
    const Spot spot = spot_of(input, shape, step);
    if (has({likely}) && mismatch(spots_[likely], spot, input.kind) < 0.25)
        return {likely};

    const int count = static_cast<int>(spots_.size());
    int nearest = -1;
    int oldest = 0;
    double least = 1;
    for (int i = 0; i < count; ++i) {
        if (const double off = mismatch(spots_[i], spot, input.kind); off < least) {
            least = off;
            nearest = i;
        }
        if (spots_[i].step < spots_[oldest].step)
            oldest = i;
    }
    if (nearest >= 0)
        return {nearest};
    return {count == max_tracks || step - spots_[oldest].step > patience ? oldest : count, true};
}

bool TrackTable::has(Choice choice) const {
    const int count = static_cast<int>(spots_.size());
    return choice.track >= 0 && choice.track < std::min(count + int{choice.is_new}, max_tracks);
}

void TrackTable::code(RangeCoder& coder, LaneCoder& lanes, Choice choice, std::uint64_t step, Input& input) {
    if (!is_tracked(input.kind)) {
        lanes.jump(coder, input, tracks_[0], new_history_);
        return;
    }
    if (std::cmp_equal(choice.track, tracks_.size())) {
        tracks_.emplace_back();
        spots_.emplace_back();
    }
    InputTrack& track = tracks_[choice.track];
    Spot& spot = spots_[choice.track];
    if (choice.is_new) {
        // Its neighbour is the best guess at what it is like.
        track = tracks_[latest_];
        spot.shape = spots_[latest_].shape;
        lanes.jump(coder, input, track, new_history_);
    } else if (step - spot.step > 1) {
        lanes.jump(coder, input, track, stale_history_);
    } else {
        lanes.follow(coder, input, track, tracks_[latest_]);
    }
    spot = spot_of(input, spot.shape, step);
    latest_ = choice.track;
}

} // namespace scree
