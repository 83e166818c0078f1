// Meshes for the tests and benchmarks of mesh CSG, and a plain count of voxels to check it against.
#pragma once

#include "core/trig.h"
#include "solid/shapes.h"
#include "support/ok.h"
#include "support/random.h"

#include <scree/csg.h>

namespace scree::test {

inline Mesh placed(Mesh mesh, const Pose& pose) {
    for (Vertex& vertex : mesh.vertices)
        vertex.position = to_float(from_local(pose, to_double(vertex.position)));
    return mesh;
}

inline Mesh box_mesh(DVec3 min, DVec3 max) {
    Mesh mesh = mesh_of(Cuboid{});
    for (Vertex& vertex : mesh.vertices) {
        const Vec3 p = vertex.position;
        vertex.position =
            to_float({p.x < 0 ? min.x : max.x, p.y < 0 ? min.y : max.y, p.z < 0 ? min.z : max.z});
    }
    return mesh;
}

inline Edit box_edit(DVec3 min, DVec3 max, Operation operation = Operation::remove, MaterialId material = 0) {
    return {Cuboid{to_float((max - min) / 2)}, {(min + max) / 2}, operation, material};
}

inline Mesh joined(Mesh a, const Mesh& b) {
    append(a, b);
    return a;
}

inline Mesh inside_out(Mesh mesh) {
    std::ranges::reverse(mesh.indices);
    return mesh;
}

/// Each of an 80-faced ball's triangles is divided into `cuts` squared.
inline Mesh fine_sphere(float radius, int cuts) {
    const Mesh ball = mesh_of(Sphere{1});
    Mesh mesh;
    for (std::size_t t = 0; t < ball.indices.size(); t += 3) {
        const auto corner = [&](int k, int weight) {
            return to_double(ball.vertices[ball.indices[t + k]].position) * weight;
        };
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        const auto index = [&](int i, int j) { return first + i * (2 * cuts + 3 - i) / 2 + j; };
        for (int i = 0; i <= cuts; ++i) {
            for (int j = 0; i + j <= cuts; ++j) {
                const Vec3 normal =
                    to_float(normalized(corner(0, cuts - i - j) + corner(1, i) + corner(2, j)));
                mesh.vertices.push_back({normal * radius, normal});
                if (i + j < cuts)
                    mesh.indices.insert(mesh.indices.end(), {index(i, j), index(i + 1, j), index(i, j + 1)});
                if (i + j + 1 < cuts)
                    mesh.indices.insert(mesh.indices.end(),
                                        {index(i + 1, j), index(i + 1, j + 1), index(i, j + 1)});
            }
        }
    }
    return mesh;
}

/// Turns an outline about Y. Its points are a distance from the axis and a height, and run counter-clockwise.
inline Mesh lathed(const std::vector<DVec2>& outline, std::uint32_t sides) {
    Mesh mesh;
    const auto count = static_cast<std::uint32_t>(outline.size());
    for (std::uint32_t side = 0; side < sides; ++side) {
        const auto [sin, cos] = sin_cos(2 * std::numbers::pi * side / sides);
        const std::uint32_t here = side * count;
        const std::uint32_t next = (side + 1) % sides * count;
        for (std::uint32_t i = 0; i < count; ++i) {
            mesh.vertices.push_back({to_float({outline[i].x * cos, outline[i].z, outline[i].x * sin})});
            const std::uint32_t j = (i + 1) % count;
            mesh.indices.insert(mesh.indices.end(),
                                {here + i, here + j, next + j, here + i, next + j, next + i});
        }
    }
    return mesh;
}

inline Mesh tube(double inner, double outer, double half_height, std::uint32_t sides) {
    return lathed({{inner, -half_height}, {outer, -half_height}, {outer, half_height}, {inner, half_height}},
                  sides);
}

inline double polygon_area(double radius, int sides) {
    return sides * radius * radius * std::sin(2 * std::numbers::pi / sides) / 2;
}

inline double area_of(const Mesh& mesh, std::size_t triangle) {
    const auto corner = [&](int k) {
        return to_double(mesh.vertices[mesh.indices[3 * triangle + k]].position);
    };
    return length(cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
}

inline double area_of(const Mesh& mesh) {
    double sum = 0;
    for (std::size_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle)
        sum += area_of(mesh, triangle);
    return sum;
}

inline DVec3 random_point(Random& random, double size) {
    return {random.real(-size, size), random.real(-size, size), random.real(-size, size)};
}

inline Pose random_pose(Random& random, double size) {
    const DVec3 position = random_point(random, size);
    const DVec3 axis = random_point(random, 1);
    return {position, axis_angle(to_float(normalized(axis)), random.real(0, 6))};
}

/// With whole corners from 0 to `size`.
inline Box lattice_box(Random& random, int size) {
    const auto low = [&] { return static_cast<double>(random.whole(0, size - 1)); };
    const auto high = [&](double from) {
        return from + random.whole(1, std::min(3, size - static_cast<int>(from)));
    };
    const DVec3 min{low(), low(), low()};
    return {min, {high(min.x), high(min.y), high(min.z)}};
}

/// Unit cubes, each air or of a material.
class Voxels {
public:
    static constexpr int air = -1;

    explicit Voxels(int size) : side_(size + 2), cells_(side_ * side_ * side_, air) {}

    /// Puts `change` of what each cube in the box holds in its place.
    template <class Change>
    void edit(const Box& box, const Change& change) {
        for (int i = 0; i < std::ssize(cells_); ++i) {
            const std::div_t rest = std::div(i / side_, side_);
            if (contains(box, {i % side_ - 0.5, rest.rem - 0.5, rest.quot - 0.5}))
                cells_[i] = change(cells_[i]);
        }
    }

    double count(int material) const { return static_cast<double>(std::ranges::count(cells_, material)); }
    double volume() const { return static_cast<double>(cells_.size()) - count(air); }

    double area() const {
        double sum = 0;
        for (const int step : {1, side_, side_ * side_})
            for (int i = step; i < std::ssize(cells_); ++i)
                sum += (cells_[i] == air) != (cells_[i - step] == air) ? 1 : 0;
        return sum;
    }

    int pieces() const {
        std::vector<int> left = cells_;
        int count = 0;
        for (int seed = 0; seed < std::ssize(left); ++seed) {
            count += left[seed] == air ? 0 : 1;
            for (std::vector<int> waiting{seed}; !waiting.empty();) {
                const int i = waiting.back();
                waiting.pop_back();
                if (left[i] == air)
                    continue;
                left[i] = air;
                for (const int step : {1, side_, side_ * side_})
                    waiting.insert(waiting.end(), {i - step, i + step});
            }
        }
        return count;
    }

private:
    int side_;
    std::vector<int> cells_;
};

} // namespace scree::test
