#include "world/stream/step_model.h"

#include <bit>

namespace scree {

bool StepModel::code_fresh(RangeCoder& coder, bool fresh) {
    Odds rare{.set = 256};
    return coder.bit(rare, fresh);
}

bool StepModel::code_more(RangeCoder& coder, int steps, bool more) {
    const bool after_step = last_.first == static_cast<int>(InputKind::step);
    return coder.bit(more_[after_step ? steps : max_steps + 1], more);
}

StepModel::Place& StepModel::follower_of(Place place) {
    std::vector<Place>& followers = followers_[place.first];
    // What is new is expected to be followed by the next of its kind.
    while (std::cmp_less_equal(followers.size(), place.second))
        followers.emplace_back(place.first, static_cast<int>(followers.size()) + 1);
    return followers[place.second];
}

EntryHead StepModel::head_of(const Input& input, int shape) const {
    const int kind = static_cast<int>(input.kind);
    return {kind, tables_[kind].choose(input, shape, expected_.first == kind ? expected_.second : 0, step_)};
}

std::optional<EntryHead> StepModel::code_head(RangeCoder& coder, EntryHead head) {
    TrackTable::Choice& choice = head.choice;
    const bool as_expected =
        coder.bit(as_expected_[last_.first], Place(head.kind, choice.track) == expected_);
    if (as_expected) {
        std::tie(head.kind, choice.track) = expected_;
    } else {
        int node = 1;
        for (int bit = 3; bit >= 0; --bit)
            node = 2 * node + int{coder.bit(kind_[node], (head.kind >> bit & 1) != 0)};
        head.kind = node - 16;
    }
    if (head.kind > EntryHead::call)
        return std::nullopt;

    if (head.kind != EntryHead::call && TrackTable::is_tracked(static_cast<InputKind>(head.kind))) {
        const TrackTable& table = tables_[head.kind];
        if (!as_expected) {
            const int next = table.latest() + 1;
            const std::int64_t on = coder.number(same_track_, track_length_, 3, choice.track - next);
            choice.track =
                next + static_cast<int>(std::clamp<std::int64_t>(on, -next - 1, TrackTable::max_tracks));
        }
        choice.is_new = coder.bit(is_new_[as_expected ? EntryHead::call : head.kind], choice.is_new);
        if (!table.has(choice))
            return std::nullopt;
    } else {
        choice = {};
    }

    const Place place{head.kind, choice.track};
    follower_of(last_) = place;
    last_ = place;
    expected_ = follower_of(place);
    return head;
}

void StepModel::code_input(RangeCoder& coder, const EntryHead& head, Input& input) {
    input.kind = static_cast<InputKind>(head.kind);
    tables_[head.kind].code(coder, lanes_, head.choice, step_, input);
    if (input.kind == InputKind::step)
        ++step_;
}

int StepModel::code_shape(RangeCoder& coder, const EntryHead& head, int shapes_known, int number) {
    int& last = tables_[head.kind].shape_of(head.choice.track);
    auto& [same, unknown] =
        shape_odds_[int{head.kind == static_cast<int>(InputKind::body) && !head.choice.is_new}];
    if (coder.bit(same, number == last))
        return last;
    if (coder.bit(unknown, number == shapes_known))
        return last = shapes_known;
    const int bits = std::bit_width(static_cast<unsigned>(shapes_known));
    return last = static_cast<int>(coder.bits(number, bits));
}

} // namespace scree
