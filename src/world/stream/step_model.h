// What the writer and the reader of a stream both know from its earlier messages, and the parts of the format
// that are one function for both. docs/multiplayer.md describes the format.
#pragma once

#include "world/stream/track_table.h"

namespace scree {

/// What comes next in a message.
struct EntryHead {
    static constexpr int call = input_kinds;

    int kind = 0; ///< An `InputKind`, or `call`.
    TrackTable::Choice choice{};
};

class StepModel {
public:
    /// In one message.
    static constexpr int max_steps = 16;
    /// Of shapes and solids that are kept so as not to be sent again. A writer that has more starts afresh.
    static constexpr std::size_t max_kept = 1 << 14, max_kept_bytes = 1 << 24;

    /// Whether a message begins with a new model.
    static bool code_fresh(RangeCoder& coder, bool fresh);
    /// Whether a message that has had this many steps has another entry.
    bool code_more(RangeCoder& coder, int steps, bool more);
    /// Nothing if what was read names no kind or no track.
    std::optional<EntryHead> code_head(RangeCoder& coder, EntryHead head);
    void code_input(RangeCoder& coder, const EntryHead& head, Input& input);
    /// Follows an input that has a shape. A number that has not been used before is followed by its bytes.
    int code_shape(RangeCoder& coder, const EntryHead& head, int shapes_known, int number);

    /// For a writer.
    EntryHead head_of(const Input& input, int shape) const;

private:
    /// A kind and a track.
    using Place = std::pair<int, int>;

    Place& follower_of(Place place);

    std::array<TrackTable, input_kinds> tables_;
    LaneCoder lanes_;
    std::uint64_t step_ = 0;

    // Steps repeat each other, so an entry is expected to be what followed the one before it last time.
    Place last_{};
    Place expected_{};
    std::array<std::vector<Place>, input_kinds + 1> followers_;

    std::array<Odds, max_steps + 2> more_{};
    std::array<Odds, input_kinds + 1> as_expected_{}, is_new_{};
    std::array<Odds, 16> kind_{};
    Odds same_track_;
    LengthOdds track_length_{};
    std::array<std::array<Odds, 2>, 2> shape_odds_{};
};

} // namespace scree
