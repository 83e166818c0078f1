// The boolean that takes anything: faces in a common plane, and surfaces that cross themselves. A face that
// touches others gets its new edges from sweeps along every line where one could be. The rest are kept or
// dropped in patches, by one sweep for each.
#pragma once

#include "csg/line_sweep.h"

namespace scree::csg {

class Arrangement {
public:
    enum class Outcome : std::uint8_t { done, too_tangled, open };

    // Both leave the result's faces in `work`, some unfinished.

    /// The boundary of where a soup's winding number is above 0.
    Outcome resolve(Brep& soup);
    /// Of two polyhedra whose faces are finished.
    Outcome combine(Brep& work, const Operands& operands, Rule rule, MaterialId paint);

    /// Whether a face of the second is in the result, or one was painted.
    bool used_second() const { return used_second_; }

private:
    bool find_crossing_pairs(std::size_t most_work);
    bool overworked() const;
    Outcome run();
    void add_contact(Index a, Index b);
    bool apart(const Face& face, const Face& other) const;
    bool paintable(const Face& face) const;
    Index plane_across(const Face& face, Use use) const;
    void sweep(Index face, Index across);
    void remake_face(Index index, std::span<const std::pair<Index, Index>> contacts);
    void join_patches();
    void keep_if_shown(Index index);
    Index add_face(Index index, Index look);

    Brep* work_ = nullptr;
    Operands operands_;
    Rule rule_ = Rule::either;
    MaterialId paint_ = 0;
    bool used_second_ = false;
    std::size_t edges_compared_ = 0;

    BoxTree tree_;
    Slabs slabs_;
    LineSweep sweep_;
    Stitcher stitcher_;
    std::vector<std::pair<Index, Index>> contacts_;
    std::vector<std::uint8_t> touched_;
    Sets patches_;
    std::vector<Index> looks_; // For the first face of each patch.
    std::vector<Index> rivals_, first_face_;
    std::vector<OpenEdge> found_, open_;
    std::vector<Face> faces_;
};

} // namespace scree::csg
