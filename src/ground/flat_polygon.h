// Small convex polygons, and slicing them along a lattice. A surface that is linear within each cell of a
// lattice then clips each slice with one straight cut.
#pragma once

#include <scree/math.h>

#include <array>
#include <initializer_list>
#include <span>

namespace scree {

class FlatPolygon {
public:
    FlatPolygon() = default;
    FlatPolygon(std::initializer_list<DVec3> corners) {
        for (const DVec3 corner : corners)
            add(corner);
    }

    void add(DVec3 corner) {
        if (count_ < corners_.size())
            corners_[count_++] = corner;
    }
    bool empty() const { return count_ < 3; }
    std::span<const DVec3> corners() const { return {corners_.data(), count_}; }

    DVec3 middle() const {
        DVec3 sum;
        for (const DVec3 corner : corners())
            sum = sum + corner;
        return sum / static_cast<double>(count_);
    }
    Box bounds() const {
        Box box{corners_[0], corners_[0]};
        for (const DVec3 corner : corners())
            box = merged(box, {corner, corner});
        return box;
    }

    template <class Move>
    FlatPolygon moved(const Move& move) const {
        FlatPolygon result;
        for (const DVec3 corner : corners())
            result.add(move(corner));
        return result;
    }

    /// The part where `side`, which is linear, is not negative.
    template <class Side>
    FlatPolygon clipped(const Side& side) const {
        FlatPolygon kept;
        if (empty())
            return kept;
        DVec3 from = corners_[count_ - 1];
        double before = side(from);
        for (const DVec3 to : corners()) {
            const double after = side(to);
            if ((before < 0 && after > 0) || (before > 0 && after < 0))
                kept.add(from + (to - from) * (before / (before - after)));
            if (after >= 0)
                kept.add(to);
            from = to;
            before = after;
        }
        return kept;
    }
    FlatPolygon clipped(const Box& box) const {
        FlatPolygon kept = *this;
        for (const auto axis : {&DVec3::x, &DVec3::y, &DVec3::z}) {
            kept = kept.clipped([&](DVec3 p) { return p.*axis - box.min.*axis; });
            kept = kept.clipped([&](DVec3 p) { return box.max.*axis - p.*axis; });
        }
        return kept;
    }

    /// Calls `visit` with each slice between the whole numbers of some linear functions.
    template <class Visit, class Coordinate, class... More>
    void slice(const Visit& visit, const Coordinate& coordinate, const More&... more) const {
        const auto pass_on = [&](const FlatPolygon& part) {
            if constexpr (sizeof...(More) > 0)
                part.slice(visit, more...);
            else if (!part.empty())
                visit(part);
        };
        if (empty())
            return;
        double low = coordinate(corners_[0]);
        double high = low;
        for (const DVec3 corner : corners().subspan(1)) {
            low = std::min(low, coordinate(corner));
            high = std::max(high, coordinate(corner));
        }
        constexpr double sliver = 1e-6;
        const double first = std::floor(low + sliver) + 1;
        if (!(first < high - sliver))
            return pass_on(*this);
        FlatPolygon rest = *this;
        for (int i = 0; first + i < high - sliver; ++i) {
            pass_on(rest.clipped([&](DVec3 p) { return first + i - coordinate(p); }));
            rest = rest.clipped([&](DVec3 p) { return coordinate(p) - (first + i); });
        }
        pass_on(rest);
    }

    template <class Visit>
    void for_each_triangle(const Visit& visit) const {
        for (std::size_t i = 2; i < count_; ++i)
            visit(corners_[0], corners_[i - 1], corners_[i]);
    }

private:
    std::array<DVec3, 14> corners_;
    std::size_t count_ = 0;
};

} // namespace scree
