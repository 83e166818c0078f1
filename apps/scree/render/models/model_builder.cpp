#include "render/models/model_builder.h"

#include <numeric>

namespace scree {
namespace {

/// Twice the area of a triangle: positive if it runs counter-clockwise with z to the right.
float turn(SidePoint a, SidePoint b, SidePoint c) {
    return (b.z - a.z) * (c.y - a.y) - (b.y - a.y) * (c.z - a.z);
}

/// Drops repeated points and makes the rest counter-clockwise.
void tidy(Outline& outline) {
    const auto same = [](SidePoint a, SidePoint b) { return std::hypot(a.z - b.z, a.y - b.y) < 1e-5f; };
    outline.erase(std::ranges::unique(outline, same).begin(), outline.end());
    if (outline.size() > 1 && same(outline.front(), outline.back()))
        outline.pop_back();
    float area = 0;
    for (std::size_t i = 2; i < outline.size(); ++i)
        area += turn(outline[0], outline[i - 1], outline[i]);
    if (area < 0)
        std::ranges::reverse(outline);
}

/// Triangulates a counter-clockwise polygon by clipping ears.
std::vector<std::array<std::uint32_t, 3>> triangulate(const Outline& outline) {
    std::vector<std::uint32_t> left(outline.size());
    std::iota(left.begin(), left.end(), 0);
    std::vector<std::array<std::uint32_t, 3>> triangles;
    for (std::size_t i = 0, misses = 0; left.size() > 2 && misses < left.size(); ++i) {
        i %= left.size();
        const std::array ear{left[(i + left.size() - 1) % left.size()], left[i], left[(i + 1) % left.size()]};
        const auto blocks = [&](std::uint32_t other) {
            const auto within = [&](int edge) {
                return turn(outline[ear[edge]], outline[ear[(edge + 1) % 3]], outline[other]) >= 0;
            };
            return std::ranges::count(ear, other) == 0 && within(0) && within(1) && within(2);
        };
        if (turn(outline[ear[0]], outline[ear[1]], outline[ear[2]]) <= 0 ||
            std::ranges::any_of(left, blocks)) {
            ++misses;
            continue;
        }
        triangles.push_back(ear);
        left.erase(left.begin() + static_cast<std::ptrdiff_t>(i));
        misses = 0;
    }
    return triangles;
}

} // namespace

// Each face keeps its own normal up to its border, so the bevels between faces shade as if rounded.
void ModelBuilder::slab(Outline outline, float x0, float x1, const Finish& finish, float bevel) {
    tidy(outline);
    const auto count = static_cast<std::uint32_t>(outline.size());
    if (count < 3 || x1 <= x0)
        return;
    const auto point = [&](std::uint32_t i) { return Vec3{0, outline[i % count].y, outline[i % count].z}; };
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    const float inset = std::min(bevel, (x1 - x0) * 0.45f);
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec3 before = point(i) - point(i + count - 1);
        const Vec3 after = point(i + 1) - point(i);
        const float cut = std::min({bevel, 0.3f * length(before), 0.3f * length(after)});
        const Vec3 normal_before = cross({1, 0, 0}, normalized(before));
        const Vec3 normal_after = cross({1, 0, 0}, normalized(after));
        const Vec3 mitre =
            (normal_before + normal_after) / std::max(0.4f, 1 + dot(normal_before, normal_after));
        for (const float side : {-1.0f, 1.0f}) {
            const Vec3 face = point(i) + Vec3{side < 0 ? x0 : x1, 0, 0};
            const Vec3 rim = face - Vec3{side * inset, 0, 0};
            vertex(face - mitre * cut, {side, 0, 0}, finish);
            vertex(rim - normalized(before) * cut, normal_before, finish);
            vertex(rim + normalized(after) * cut, normal_after, finish);
        }
    }

    const auto face_triangles = triangulate(outline);
    for (const std::uint32_t side : {0, 3})
        for (const auto& [a, b, c] : face_triangles)
            triangle(first + 6 * a + side, first + 6 * b + side, first + 6 * c + side);
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t here = first + 6 * i;
        const std::uint32_t next = first + 6 * ((i + 1) % count);
        quad(here + 1, here + 2, here + 5, here + 4);
        quad(here + 2, next + 1, next + 4, here + 5);
        for (const std::uint32_t side : {0, 3}) {
            triangle(here + side, here + side + 1, here + side + 2);
            quad(here + side, here + side + 2, next + side + 1, next + side);
        }
    }
}

void ModelBuilder::box(Vec3 min, Vec3 max, const Finish& finish, float bevel) {
    slab({{min.z, min.y}, {max.z, min.y}, {max.z, max.y}, {min.z, max.y}}, min.x, max.x, finish, bevel);
}

void ModelBuilder::lathe(Vec3 origin, Vec3 axis, const std::vector<LathePoint>& profile, const Finish& finish,
                         int sides) {
    const Vec3 first = normalized(cross(axis, std::abs(axis.y) < 0.9f ? Vec3{0, 1, 0} : Vec3{1, 0, 0}));
    const Vec3 second = cross(axis, first);
    // x is along the axis, and y away from it.
    std::vector<Vec3> normals;
    for (std::size_t i = 1; i < profile.size(); ++i) {
        const Vec3 normal{profile[i - 1].radius - profile[i].radius, profile[i].along - profile[i - 1].along,
                          0};
        normals.push_back(normal / std::max(length(normal), 1e-12f));
    }
    const auto blended = [&](std::size_t band, std::size_t neighbour) {
        const bool gentle = neighbour < normals.size() && dot(normals[band], normals[neighbour]) > 0.65f;
        return gentle ? normalized(normals[band] + normals[neighbour]) : normals[band];
    };

    for (std::size_t band = 0; band < normals.size(); ++band)
        for (int side = 0; side <= sides && normals[band] != Vec3{}; ++side) {
            const float angle =
                radians(360.0f) * static_cast<float>(side % sides) / static_cast<float>(sides);
            const Vec3 out = first * std::cos(angle) + second * std::sin(angle);
            const auto add = [&](LathePoint at, Vec3 normal) {
                return vertex(origin + axis * at.along + out * at.radius, axis * normal.x + out * normal.y,
                              finish);
            };
            const std::uint32_t start = add(profile[band], blended(band, band - 1));
            const std::uint32_t end = add(profile[band + 1], blended(band, band + 1));
            if (side > 0)
                quad(start - 2, start, end, end - 2);
        }
}

void ModelBuilder::cylinder(Vec3 from, Vec3 to, float radius, const Finish& finish, int sides) {
    if (const float span = length(to - from); span > 0)
        lathe(from, (to - from) / span, {{0, 0}, {0, radius}, {span, radius}, {span, 0}}, finish, sides);
}

void ModelBuilder::ball(Vec3 center, float radius, const Finish& finish, int sides) {
    std::vector<LathePoint> profile;
    for (int ring = 0; ring <= sides / 2; ++ring) {
        const float angle = radians(360.0f) * static_cast<float>(ring) / static_cast<float>(sides);
        profile.push_back({-radius * std::cos(angle), radius * std::max(0.0f, std::sin(angle))});
    }
    lathe(center, {0, 1, 0}, profile, finish, sides);
}

void ModelBuilder::pipe(const std::vector<Vec3>& path, float radius, const Finish& finish) {
    for (std::size_t i = 1; i < path.size(); ++i) {
        cylinder(path[i - 1], path[i], radius, finish, 8);
        if (i > 1)
            ball(path[i - 1], radius, finish);
    }
}

void ModelBuilder::placed(Vec3 offset, Quat rotation, const Steps& steps) {
    change(steps, [&](ModelVertex& v) {
        v.position = offset + rotate(rotation, v.position);
        v.normal = rotate(rotation, v.normal);
    });
}

void ModelBuilder::stretched(Vec3 scale, const Steps& steps) {
    change(steps, [&](ModelVertex& v) {
        v.position = {v.position.x * scale.x, v.position.y * scale.y, v.position.z * scale.z};
        v.normal = normalized(Vec3{v.normal.x / scale.x, v.normal.y / scale.y, v.normal.z / scale.z});
    });
}

void ModelBuilder::tapered(float base, float rate, const Steps& steps) {
    change(steps, [&](ModelVertex& v) {
        v.normal = normalized(v.normal + Vec3{0, rate * v.position.x * v.normal.x, 0});
        v.position.x *= 1 - rate * (v.position.y - base);
    });
}

void ModelBuilder::mirrored(const Steps& steps) {
    steps();
    stretched({-1, 1, 1}, steps);
}

Model ModelBuilder::finish(float dirt_line) const {
    Model::Part part{.vertices = vertices_};
    for (const auto& [a, b, c] : triangles_) {
        const auto& v = vertices_;
        const float facing = dot(cross(v[b].position - v[a].position, v[c].position - v[a].position),
                                 v[a].normal + v[b].normal + v[c].normal);
        if (facing != 0)
            part.indices.insert(part.indices.end(), {a, facing > 0 ? b : c, facing > 0 ? c : b});
    }
    return {.parts = {std::move(part)}, .dirt_line = dirt_line};
}

void ModelBuilder::change(const Steps& steps, const std::function<void(ModelVertex&)>& edit) {
    const std::size_t first = vertices_.size();
    steps();
    for (std::size_t i = first; i < vertices_.size(); ++i)
        edit(vertices_[i]);
}

std::uint32_t ModelBuilder::vertex(Vec3 position, Vec3 normal, const Finish& finish) {
    vertices_.push_back({.position = position, .normal = normal, .finish = finish});
    return static_cast<std::uint32_t>(vertices_.size() - 1);
}

void ModelBuilder::triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    triangles_.push_back({a, b, c});
}

void ModelBuilder::quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    triangle(a, b, c);
    triangle(a, c, d);
}

} // namespace scree
