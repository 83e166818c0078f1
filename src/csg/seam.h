// Makes two cells agree along the wall between them: their surfaces get the same points on it, and each two
// of their bodies that meet there get a joint.
#pragma once

#include "csg/cell_tree.h"
#include "csg/finisher.h"

namespace scree::csg {

struct Contact {
    Index low = 0, high = 0; ///< Members of the two cells.
    Moments area{};          ///< In metres. Its size is above 0.
};

class Seamer {
public:
    std::span<const Contact> join(Cell& low, Cell& high, int axis, const Grid& grid);

    /// Whether the last `join` gave new points to the low cell, or to the high.
    bool changed(int half) const { return changed_[half]; }

private:
    struct Stretch {
        Rim rim;
        Index member;
        bool matched = false;
    };

    bool match_rims();
    void add_contact(Index low, Index high);
    void adopt_points(int half);
    void adopt(int half, const Point& point, Planes planes);
    void measure();
    void share_out(Index member, const Face& face);
    Index member_at(int half, DVec3 point) const;

    std::array<Cell*, 2> cells_{};
    std::array<Index, 2> sides_{};
    std::array<bool, 2> changed_{};
    int axis_ = 0;
    Bounds shared_;
    std::array<std::vector<Stretch>, 2> stretches_;
    std::vector<Contact> contacts_;
    IndexTable table_;
    Finisher finisher_;
};

} // namespace scree::csg
