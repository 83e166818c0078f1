// Finds which stretches of a line in a face's plane are edges of the result of a boolean.
//
// The face's plane and one other divide space round the line into four quarters. The sweep counts the winding
// numbers in each quarter, vanishingly near the line, and how many faces cover the plane on each side of it.
// No case is special: what lies exactly on a plane is simply on the far side of it, as seen from each
// quarter.
#pragma once

#include "csg/operands.h"
#include "csg/slabs.h"
#include "csg/stitcher.h"

namespace scree::csg {

enum class Rule : std::uint8_t {
    either,
    both,
    paint, ///< The first alone, with its faces painted where the matter behind them is in the second.
};

class LineSweep {
public:
    /// An `OpenEdge`'s face is 0 here, or 1 for a painted one.
    static constexpr Index plain = 0, painted = 1;

    /// The tree holds all of the faces. There may be no slabs.
    void begin(Brep& work, const BoxTree& tree, const Slabs& slabs, const Operands& operands, Rule rule);

    /// `rivals` lie in the face's plane, look the same way, and take its place where they overlap it.
    void sweep(Index face, Index across, std::span<const Index> rivals, std::vector<OpenEdge>& out);

    /// How many edges and boxes the sweeps have looked at.
    std::size_t work() const { return seen_; }

private:
    /// Each pair is for the left of the line, then the right.
    using Pair = std::array<int, 2>;
    struct Counts {
        std::array<Pair, 2> below{}, above{}; // For each operand.
        Pair own{}, rivals{};

        void operator+=(const Counts& other);
    };
    struct Event {
        Index point;
        Counts change;
    };
    struct Known {
        Index stamp = 0;
        int side = 0;
    };

    int height(Index point);
    int offset(Index point);
    void pass_faces(DVec3 line);
    void pass_face(Index index);
    void pass_outline(Index index, Pair Counts::* cover);
    bool inside(const std::array<Pair, 2>& windings, int side) const;
    Index shown(const Counts& counts, int side) const;

    Brep* work_ = nullptr;
    const BoxTree* tree_ = nullptr;
    const Slabs* slabs_ = nullptr;
    Operands operands_;
    Rule rule_ = Rule::either;

    Index face_ = none, plane_ = none, across_ = none, stamp_ = 0;
    int axis_ = 0, heading_ = 1;
    std::vector<Known> heights_, offsets_;
    std::size_t seen_ = 0;
    Counts start_;
    std::vector<Event> events_;
};

} // namespace scree::csg
