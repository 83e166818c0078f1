// Fields and measures that the tests of implicit surfaces share.
#pragma once

#include "solid/shapes.h"
#include "support/random.h"
#include "support/results.h"

#include <scree/field.h>

#include <array>
#include <bit>

namespace scree::test {

constexpr double pi = std::numbers::pi;

constexpr double ball_volume(double radius) {
    return 4 * pi / 3 * radius * radius * radius;
}

inline Field ball(float radius, DVec3 center = {}) {
    return Field::shape(Sphere{radius}, {center});
}

inline Vec3 random_point(Random& random, double reach) {
    return {random.single(-reach, reach), random.single(-reach, reach), random.single(-reach, reach)};
}

inline Pose random_pose(Random& random, double reach) {
    return {to_double(random_point(random, reach)),
            axis_angle(normalized(random_point(random, 1)), random.real(0, 6))};
}

/// Two boxes that cross, as one mesh that is not convex.
inline const Mesh& cross_mesh() {
    static const Mesh cross = [] {
        Mesh mesh = mesh_of(Cuboid{{0.8f, 0.2f, 0.3f}});
        append(mesh, mesh_of(Cuboid{{0.25f, 0.7f, 0.2f}}));
        return mesh;
    }();
    return cross;
}

inline Shape random_shape(Random& random) {
    static constexpr std::array<Vec3, 5> points{
        {{-0.5f, -0.3f, 0}, {0.6f, -0.2f, 0.1f}, {0, 0.9f, 0}, {0, 0, 0.7f}, {0.1f, 0, -0.4f}}};
    const float a = random.single(0.2, 0.8);
    const float b = random.single(0.1, 0.7);
    switch (random.whole(0, 5)) {
    case 0: return Sphere{a};
    case 1: return Capsule{b, a};
    case 2: return Cylinder{a, b};
    case 3: return Cuboid{{a, b, 0.4f}};
    case 4: return ConvexHull{points};
    default: return MeshShape{&cross_mesh(), a + b};
    }
}

/// A few metres across. Between them, such fields use every operation.
inline Field random_field(Random& random, int depth) {
    const auto material = static_cast<MaterialId>(random.whole(0, 3));
    const float blend = random.whole(0, 1) == 0 ? 0 : random.single(0.05, 0.5);
    if (depth == 0) {
        std::array<Blob, 6> blobs;
        for (Blob& blob : blobs)
            blob = {random_point(random, 0.8), random.single(0.1, 0.4)};
        const Shape shape = random_shape(random);
        const std::array choices{Field::blobs(blobs, blend), Field::torus(0.7f, 0.2f), Field::shape(shape),
                                 Field::shape(shape)};
        const Field& chosen = choices[random.whole(0, 3)];
        return chosen.moved(random_pose(random, 0.4)).made_of(material);
    }
    const Field a = random_field(random, depth - 1);
    const float amount = random.single(-1.5, 1.5);
    switch (random.whole(0, 10)) {
    case 0: return a.bent(amount);
    case 1: return a.twisted(amount);
    case 2: return a.roughened({0.15f, 0.3f, 2, material});
    case 3: return a.stretched({1.3f, 0.7f, 1});
    case 4: return a.inflated(amount / 10);
    case 5: return a.layered(std::array{FieldLayer{4, 0.1f}, FieldLayer{5, 0.15f}});
    case 6: return a.painted(random_field(random, depth - 1), 6);
    case 7: return a.minus(random_field(random, depth - 1), blend);
    case 8: return a.intersected(random_field(random, depth - 1), blend);
    default: return a.united(random_field(random, depth - 1), blend);
    }
}

/// Runs the tasks backwards, as threads might.
class BackwardsExecutor final : public Executor {
public:
    int thread_count() const override { return 3; }
    void run(int count, Task task, void* context) override {
        while (count-- > 0)
            task(context, count);
    }
};

/// The same for the same triangles, in whatever order.
inline std::uint64_t fingerprint(const Mesh& mesh) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        Hasher hasher;
        for (int k = 0; k < 3; ++k)
            for (const std::uint64_t word :
                 std::bit_cast<std::array<std::uint64_t, 4>>(mesh.vertices[mesh.indices[i + k]]))
                hasher.add(word);
        if (!mesh.facets.empty())
            hasher.add(mesh.facets[i / 3].material).add(mesh.facets[i / 3].broken ? 1 : 0);
        sum += hasher.value();
    }
    return sum;
}

/// V - E + F of a closed mesh once it is welded, which is 2 - 2 * genus for one shell.
inline int euler_number(const Mesh& mesh) {
    std::vector<std::uint64_t> keys;
    keys.reserve(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices) {
        const auto bits = std::bit_cast<std::array<std::uint32_t, 3>>(vertex.position);
        keys.push_back(Hasher().add(bits[0]).add(bits[1]).add(bits[2]).value());
    }
    std::ranges::sort(keys);
    return static_cast<int>(std::ranges::unique(keys).begin() - keys.begin()) -
           static_cast<int>(mesh.indices.size() / 6);
}

} // namespace scree::test
