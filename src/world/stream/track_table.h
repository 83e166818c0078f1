// The tracks of one kind of input. Imprints do not say which wheel or body made them, so a writer finds the
// track that each one carries on, and names it to the reader.
#pragma once

#include "world/stream/lane_coder.h"

namespace scree {

class TrackTable {
public:
    static constexpr int max_tracks = 4096;

    struct Choice {
        int track = 0;
        bool is_new = false; ///< Whatever the track held is dropped.
    };

    /// Hits, edits and the like have one track between them.
    static bool is_tracked(InputKind kind);

    /// `shape` is the number of the input's shape. `likely` is looked at first.
    Choice choose(const Input& input, int shape, int likely, std::uint64_t step) const;
    bool has(Choice choice) const;
    /// Codes the input on that track.
    void code(RangeCoder& coder, LaneCoder& lanes, Choice choice, std::uint64_t step, Input& input);

    /// Of the last input on a track.
    int& shape_of(int track) { return spots_[track].shape; }
    /// The track that was coded last.
    int latest() const { return latest_; }

private:
    /// What a search reads of a track.
    struct Spot {
        DVec3 end{}, travel{};
        std::uint64_t step = 0;
        std::uint64_t solid = 0;
        int shape = 0;
    };

    /// How far a track's next input would be from this one, as a share of how far it may be.
    static double mismatch(const Spot& track, const Spot& input, InputKind kind);
    static Spot spot_of(const Input& input, int shape, std::uint64_t step);

    std::vector<Spot> spots_{1};
    std::vector<InputTrack> tracks_{1};
    int latest_ = 0;
    LaneHistory new_history_{}, stale_history_{};
};

} // namespace scree
