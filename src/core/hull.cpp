#include "core/hull.h"

#include <utility>

namespace scree {
namespace {

/// The triple product of differences of such coordinates fits 63 bits.
constexpr double max_coordinate = 1 << 19;

DVec3 to_real(BasicVec3<std::int64_t> v) {
    return {static_cast<double>(v.x), static_cast<double>(v.y), static_cast<double>(v.z)};
}

} // namespace

Hull::Face Hull::face(int a, int b, int c) const {
    return {{a, b, c}, cross(points_[b] - points_[a], points_[c] - points_[a])};
}

inline std::int64_t Hull::side(const Face& of, Point point) const {
    return dot(of.normal, point - points_[of.corners[0]]);
}

/// Begins with a triangle that has a face on each side, and a point off its plane.
bool Hull::start() {
    const int count = static_cast<int>(points_.size());
    const auto first = [&](const auto& suits) {
        int i = 0;
        while (i < count && !suits(i))
            ++i;
        return i;
    };
    const int b = first([&](int i) { return points_[i] != points_[0]; });
    const int c = b == count ? count : first([&](int i) { return face(0, b, i).normal != Point{}; });
    if (c == count)
        return false;
    faces_ = {face(0, b, c), face(0, c, b)};
    const int apex = first([&](int i) { return side(faces_[0], points_[i]) != 0; });
    if (apex < count)
        include(apex);
    return apex < count;
}

/// Replaces the faces that a point sees with a fan from their outline.
void Hull::include(int point) {
    edges_.clear();
    std::erase_if(faces_, [&, at = points_[point]](const Face& of) {
        if (side(of, at) <= 0)
            return false;
        for (int i = 0; i < 3; ++i)
            edges_.push_back({of.corners[i], of.corners[(i + 1) % 3]});
        return true;
    });
    for (const std::array<int, 2> edge : edges_) {
        const auto opposes = [&](std::array<int, 2> other) {
            return other[0] == edge[1] && other[1] == edge[0];
        };
        if (std::ranges::none_of(edges_, opposes))
            faces_.push_back(face(edge[0], edge[1], point));
    }
}

bool Hull::build(std::span<const Vec3> points) {
    unit_ = 0x1p-20;
    for (const Vec3 p : points)
        while (std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)}) > max_coordinate * unit_)
            unit_ *= 2;
    const auto steps = [&](float value) {
        return static_cast<std::int64_t>(std::floor(value / unit_ + 0.5));
    };
    points_.clear();
    for (const Vec3 p : points)
        points_.push_back({steps(p.x), steps(p.y), steps(p.z)});

    if (!start())
        return false;
    for (int i = 0; std::cmp_less(i, points_.size()); ++i)
        include(i);

    // Points in a tilted plane are a step or so off it once they are rounded.
    double area = 0;
    for (const Face& of : faces_)
        area += length(to_real(of.normal)) / 2 * unit_ * unit_;
    return volume() > area * unit_;
}

void Hull::append_faces(std::vector<HalfSpace>& out) const {
    for (const Face& of : faces_) {
        const DVec3 normal = normalized(to_real(of.normal));
        out.push_back(
            {to_float(normal), static_cast<float>(dot(normal, to_real(points_[of.corners[0]])) * unit_)});
    }
}

void Hull::append_triangles(std::vector<std::uint32_t>& out) const {
    for (const Face& face : faces_)
        out.insert(out.end(), face.corners.begin(), face.corners.end());
}

double Hull::volume() const {
    double sum = 0;
    for (const Face& of : faces_)
        sum -= static_cast<double>(side(of, points_[0]));
    return sum / 6 * unit_ * unit_ * unit_;
}

Box Hull::bounds() const {
    const auto around = [&](Point point) { return Box{to_real(point) * unit_, to_real(point) * unit_}; };
    Box box = around(points_[0]);
    for (const Point point : points_)
        box = merged(box, around(point));
    return box;
}

} // namespace scree
