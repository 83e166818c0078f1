// The area of a joint between two cells.
#pragma once

#include "csg/wall.h"
#include "solid/measures.h"

namespace scree::csg {

/// Sums the moments of what a face of wall has within a rectangle, from its edges in any order. An edge that
/// strays outside is pressed onto the rectangle's sides, where it encloses nothing more.
class AreaWithin {
public:
    AreaWithin(const Bounds& rectangle, int axis, const Face& face)
        : u_((axis + 1) % 3), v_((axis + 2) % 3), middle_(rectangle.center()),
          origin_(face.bounds.within(rectangle).center()), min_(corner(rectangle.min)),
          max_(corner(rectangle.max)) {
        origin_ = origin_ +
                  on_axis(axis, Wall{axis, along(rectangle.min, axis)}.coordinate() - along(origin_, axis));
    }

    void add_edge(DVec3 from, DVec3 to) {
        const DVec2 a = seen(from);
        const DVec2 b = seen(to);
        std::array<double, 4> cuts{};
        std::size_t count = 0;
        const auto cut = [&](double start, double end, double limit) {
            if ((start < limit) != (end < limit))
                cuts[count++] = (limit - start) / (end - start);
        };
        cut(a.x, b.x, min_.x);
        cut(a.x, b.x, max_.x);
        cut(a.z, b.z, min_.z);
        cut(a.z, b.z, max_.z);
        for (std::size_t i = 1; i < count; ++i)
            for (std::size_t j = i; j > 0 && cuts[j] < cuts[j - 1]; --j)
                std::swap(cuts[j], cuts[j - 1]);
        DVec2 last = pressed(a);
        for (std::size_t i = 0; i < count; ++i) {
            const DVec2 next = pressed(a + (b - a) * cuts[i]);
            add_triangle(std::exchange(last, next), next);
        }
        add_triangle(last, pressed(b));
    }

    /// In steps, about the middle of the rectangle.
    Moments moments() const {
        const DVec3 u = on_axis(u_, 1.0);
        const DVec3 v = on_axis(v_, 1.0);
        const Symmetric second = outer(u) * (uu_ - uv_) + outer(v) * (vv_ - uv_) + outer(u + v) * uv_;
        return Moments{size_ / 2, (u * first_.x + v * first_.z) / 6, second * (1.0 / 24)}.moved(origin_ -
                                                                                                middle_);
    }

private:
    DVec2 seen(DVec3 at) const { return {along(at - origin_, u_), along(at - origin_, v_)}; }
    DVec2 corner(Key key) const {
        return seen(on_axis(u_, Wall{u_, along(key, u_)}.coordinate()) +
                    on_axis(v_, Wall{v_, along(key, v_)}.coordinate()));
    }
    DVec2 pressed(DVec2 at) const {
        return {std::min(std::max(at.x, min_.x), max_.x), std::min(std::max(at.z, min_.z), max_.z)};
    }
    void add_triangle(DVec2 a, DVec2 b) {
        const double twice = cross(a, b);
        const DVec2 sum = a + b;
        size_ += twice;
        first_ = first_ + sum * twice;
        uu_ += (a.x * a.x + b.x * b.x + sum.x * sum.x) * twice;
        uv_ += (a.x * a.z + b.x * b.z + sum.x * sum.z) * twice;
        vv_ += (a.z * a.z + b.z * b.z + sum.z * sum.z) * twice;
    }

    int u_, v_;
    DVec3 middle_, origin_;
    DVec2 min_, max_, first_{};
    double size_ = 0, uu_ = 0, uv_ = 0, vv_ = 0;
};

} // namespace scree::csg
