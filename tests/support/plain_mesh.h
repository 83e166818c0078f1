// Triangles as bare corners, measured with none of the library's code.
#pragma once

#include <scree/mesh.h>

#include <array>

namespace scree::test {

using Corners = std::array<DVec3, 3>;
using Triangles = std::vector<Corners>;

inline Triangles triangles_of(const Mesh& mesh) {
    Triangles triangles(mesh.indices.size() / 3);
    for (std::size_t i = 0; i < mesh.indices.size(); ++i)
        triangles[i / 3][i % 3] = mesh.origin + to_double(mesh.vertices[mesh.indices[i]].position);
    return triangles;
}

/// No vertex is shared.
inline Mesh soup_of(const Triangles& triangles) {
    Mesh mesh;
    for (const Corners& corners : triangles)
        for (const DVec3 corner : corners) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back({to_float(corner)});
        }
    return mesh;
}

inline DVec3 area_vector(const Corners& t) {
    return cross(t[1] - t[0], t[2] - t[0]) / 2;
}

inline double plain_volume(const Triangles& triangles) {
    double sum = 0;
    for (const Corners& t : triangles)
        sum += dot(t[0] - triangles[0][0], area_vector(t)) / 3;
    return sum;
}

inline double plain_area(const Triangles& triangles) {
    double sum = 0;
    for (const Corners& t : triangles)
        sum += length(area_vector(t));
    return sum;
}

/// Whether each directed edge has as many opposite ones.
inline bool plainly_closed(const Triangles& triangles) {
    std::vector<std::array<double, 6>> forward;
    std::vector<std::array<double, 6>> backward;
    for (const Corners& t : triangles)
        for (int k = 0; k < 3; ++k) {
            const DVec3 a = t[k];
            const DVec3 b = t[(k + 1) % 3];
            forward.push_back({a.x, a.y, a.z, b.x, b.y, b.z});
            backward.push_back({b.x, b.y, b.z, a.x, a.y, a.z});
        }
    const auto before = [](const std::array<double, 6>& a, const std::array<double, 6>& b) {
        const double* x = a.data();
        const double* y = b.data();
        int k = 0;
        while (k < 5 && x[k] == y[k])
            ++k;
        return x[k] < y[k];
    };
    std::sort(forward.data(), forward.data() + forward.size(), before);
    std::sort(backward.data(), backward.data() + backward.size(), before);
    return forward == backward;
}

/// Two triangles for each face, in the order -x, +x, -y, +y, -z, +z. `twist` picks the other diagonals.
inline Triangles box_triangles(DVec3 min, DVec3 max, bool twist = false) {
    constexpr std::array<std::array<int, 4>, 6> quads{
        {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    Triangles triangles;
    for (const auto& quad : quads) {
        const auto at = [&](int k) {
            const int bits = quad[(k + int{twist}) % 4];
            return DVec3{(bits & 1) != 0 ? max.x : min.x, (bits & 2) != 0 ? max.y : min.y,
                         (bits & 4) != 0 ? max.z : min.z};
        };
        triangles.push_back({at(0), at(1), at(2)});
        triangles.push_back({at(0), at(2), at(3)});
    }
    return triangles;
}

/// Each triangle as four.
inline Triangles quartered(const Triangles& triangles) {
    Triangles finer;
    for (const auto& [a, b, c] : triangles) {
        const DVec3 ab = (a + b) / 2;
        const DVec3 bc = (b + c) / 2;
        const DVec3 ca = (c + a) / 2;
        finer.insert(finer.end(), {{a, ab, ca}, {b, bc, ab}, {c, ca, bc}, {ab, bc, ca}});
    }
    return finer;
}

inline Triangles reversed(Triangles triangles) {
    for (Corners& corners : triangles)
        std::swap(corners[1], corners[2]);
    return triangles;
}

inline Triangles joined(Triangles a, const Triangles& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

} // namespace scree::test
