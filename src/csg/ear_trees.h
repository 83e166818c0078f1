// Two implicit binary trees, which spare the ear clipper a look at every corner of a large polygon for each
// ear. Node i has the children 2i and 2i + 1, and the root is 1.
#pragma once

#include "csg/tables.h"

namespace scree::csg {

/// Scores, and which is the first of the highest.
class Tournament {
public:
    /// All 0.
    void reset(Index count) {
        leaves_ = count > most_to_scan ? std::bit_ceil(count) : 0;
        scores_.assign(leaves_ != 0 ? 2 * leaves_ : count, 0);
    }
    double operator[](Index item) const { return scores_[leaves_ + item]; }
    void set(Index item, double score) {
        scores_[leaves_ + item] = score;
        for (Index i = leaves_ != 0 ? (leaves_ + item) / 2 : 0; i > 0; i /= 2)
            scores_[i] = std::max(scores_[2 * i], scores_[2 * i + 1]);
    }
    Index winner() const {
        if (leaves_ == 0)
            return static_cast<Index>(std::ranges::max_element(scores_) - scores_.begin());
        Index i = 1;
        while (i < leaves_)
            i = 2 * i + (scores_[2 * i] < scores_[2 * i + 1] ? 1 : 0);
        return i - leaves_;
    }

private:
    static constexpr Index most_to_scan = 48;

    Index leaves_ = 0; // None if there is no tree.
    std::vector<double> scores_;
};

/// Boxes round runs of points. It is tight if those that follow each other are near, as on an outline.
class RunTree {
public:
    static constexpr Index run = 16;

    struct Rectangle {
        DVec2 min{1e30, 1e30}, max{-1e30, -1e30};

        Rectangle with(const Rectangle& b) const {
            return {{std::min(min.x, b.min.x), std::min(min.z, b.min.z)},
                    {std::max(max.x, b.max.x), std::max(max.z, b.max.z)}};
        }
    };

    template <class PointAt>
    void build(Index count, const PointAt& point_at) {
        leaves_ = std::bit_ceil((count + run - 1) / run);
        boxes_.assign(2 * leaves_, {});
        for (Index i = 0; i < count; ++i)
            boxes_[leaves_ + i / run] = boxes_[leaves_ + i / run].with({point_at(i), point_at(i)});
        for (Index i = leaves_ - 1; i > 0; --i)
            boxes_[i] = boxes_[2 * i].with(boxes_[2 * i + 1]);
    }

    /// Whether `found` is true of the first point of any run whose box passes `test`. No empty box may pass.
    template <class Test, class Found>
    bool any_run(const Test& test, const Found& found, Index i = 1) const {
        if (!test(boxes_[i]))
            return false;
        return i >= leaves_ ? found((i - leaves_) * run)
                            : any_run(test, found, 2 * i) || any_run(test, found, 2 * i + 1);
    }

private:
    Index leaves_ = 0;
    std::vector<Rectangle> boxes_;
};

} // namespace scree::csg
