#include "repair/flat_fill.h"

#include "repair/box_tree.h"

#include <numeric>
#include <queue>

namespace scree::mending {
namespace {

constexpr double sliver_handicap = 64;

double turn(DVec2 a, DVec2 b, DVec2 c) {
    return cross(b - a, c - a);
}

bool segments_cross(DVec2 a, DVec2 b, DVec2 c, DVec2 d) {
    return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
}

/// The place in `ring` of the nearest point to the right of `from` that it can see, or else of the nearest.
std::size_t find_bridge(std::span<const DVec2> points, std::span<const Index> ring, DVec2 from) {
    const auto at = [&](std::size_t place) { return points[ring[place % ring.size()]]; };
    std::vector<std::pair<double, std::size_t>> nearest;
    for (std::size_t place = 0; place < ring.size(); ++place) {
        // A point that an earlier bridge doubled has one corner that opens toward `from`.
        const DVec2 before = at(place + ring.size() - 1);
        const bool left_of_last = turn(before, at(place), from) > 0;
        const bool left_of_next = turn(at(place), at(place + 1), from) > 0;
        const bool opens = turn(before, at(place), at(place + 1)) > 0 ? left_of_last && left_of_next
                                                                      : left_of_last || left_of_next;
        if (opens && at(place).x >= from.x)
            nearest.emplace_back(length(at(place) - from), place);
    }
    std::ranges::sort(nearest);
    for (const auto& [distance, place] : nearest) {
        std::size_t edge = 0;
        while (edge < ring.size() && !segments_cross(from, at(place), at(edge), at(edge + 1)))
            ++edge;
        if (edge == ring.size())
            return place;
    }
    return nearest.empty() ? 0 : nearest[0].second;
}

/// One ring that goes out to each hole, round it and back. Holes are taken from the right, so that no bridge
/// meets one that is still to come.
std::vector<Index> bridged(std::span<const DVec2> points, std::span<const Index> ends) {
    std::vector<std::vector<Index>> holes;
    for (std::size_t i = 1; i < ends.size(); ++i) {
        std::vector<Index>& hole = holes.emplace_back(ends[i] - ends[i - 1]);
        std::iota(hole.begin(), hole.end(), ends[i - 1]);
        std::ranges::rotate(hole, std::ranges::max_element(hole, {}, [&](Index p) { return points[p].x; }));
    }
    std::ranges::stable_sort(holes, std::greater(), [&](const auto& hole) { return points[hole[0]].x; });
    std::vector<Index> ring(ends[0]);
    std::iota(ring.begin(), ring.end(), 0U);
    for (std::vector<Index>& hole : holes) {
        const std::size_t place = find_bridge(points, ring, points[hole[0]]);
        hole.push_back(hole[0]);
        hole.push_back(ring[place]);
        ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(place) + 1, hole.begin(), hole.end());
    }
    return ring;
}

/// Clips the ear with the shortest diagonal first, which keeps the triangles few in any one place. When there
/// is no true ear it takes the next best thing, so it always ends.
class EarClipper {
public:
    EarClipper(std::span<const DVec2> points, std::span<const Index> ring, double rounding)
        : rounding_(rounding) {
        const auto count = static_cast<Index>(ring.size());
        for (Index i = 0; i < count; ++i)
            corners_.push_back({points[ring[i]], ring[i], (i + count - 1) % count, (i + 1) % count});
        std::vector<Bounds> boxes;
        for (Index i = 0; i < count; ++i)
            if (height_of(i) <= rounding_) {
                reflex_.push_back(i);
                boxes.push_back(box_of(i));
            }
        tree_ = BoxTree(boxes);
    }

    std::vector<Triple> clip() {
        for (Index i = 0; i < corners_.size(); ++i)
            rank(i);
        std::vector<Triple> triangles;
        while (triangles.size() + 2 < corners_.size()) {
            const auto [grade, diagonal, i, version] = queue_.top();
            queue_.pop();
            Corner& ear = corners_[i];
            if (version != ear.version)
                continue;
            triangles.push_back({corners_[ear.before].point, ear.point, corners_[ear.after].point});
            ear.version = none;
            corners_[ear.before].after = ear.after;
            corners_[ear.after].before = ear.before;
            rank(ear.before);
            rank(ear.after);
        }
        return triangles;
    }

private:
    struct Corner {
        DVec2 at;
        Index point, before, after;
        Index version = 0; ///< Of its entry in the queue. None once it is clipped.
    };
    enum class Grade : std::uint8_t { ear, blocked, reflex };
    using Entry = std::tuple<Grade, double, Index, Index>;

    Bounds box_of(Index i) const {
        return Bounds::round(to_float({corners_[i].at.x, 0, corners_[i].at.z}), rounding_);
    }
    double left_of(Index from, Index to, Index i) const {
        const DVec2 a = corners_[from].at;
        const DVec2 b = corners_[to].at;
        return a == b ? 0 : turn(a, b, corners_[i].at) / length(b - a);
    }
    /// Above its diagonal. It is negative at a reflex corner.
    double height_of(Index i) const { return left_of(corners_[i].after, corners_[i].before, i); }

    bool is_blocked(Index b) const {
        const Index a = corners_[b].before;
        const Index c = corners_[b].after;
        bool blocked = false;
        tree_.each_touching(box_of(a).with(box_of(b)).with(box_of(c)), [&](Index item) {
            const Index i = reflex_[item];
            const auto is_at = [&](Index corner) { return corners_[i].at == corners_[corner].at; };
            blocked =
                blocked || (corners_[i].version != none && !is_at(a) && !is_at(b) && !is_at(c) &&
                            left_of(c, a, i) >= -rounding_ && left_of(a, b, i) >= 0 && left_of(b, c, i) >= 0);
        });
        return blocked;
    }

    void rank(Index i) {
        Corner& corner = corners_[i];
        const double height = height_of(i);
        Grade grade = Grade::reflex;
        if (height > 0)
            grade = is_blocked(i) ? Grade::blocked : Grade::ear;
        // Slivers wait, but not for ever: a finely drawn curve would be filled with long strips instead.
        const double handicap = height > rounding_ ? 1 : sliver_handicap;
        queue_.emplace(grade, handicap * length(corners_[corner.after].at - corners_[corner.before].at), i,
                       ++corner.version);
    }

    double rounding_;
    std::vector<Corner> corners_;
    std::vector<Index> reflex_; ///< Only these can lie within an ear.
    BoxTree tree_{std::span<const Bounds>()};
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

} // namespace

std::vector<Triple> fill_flat(std::span<const DVec2> points, std::span<const Index> ends, double rounding) {
    return EarClipper(points, bridged(points, ends), rounding).clip();
}

} // namespace scree::mending
