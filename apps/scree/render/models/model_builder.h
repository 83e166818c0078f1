// Builds a model from bevelled slabs, tubes and turned shapes.
#pragma once

#include "render/models/model.h"

#include <array>
#include <functional>
#include <vector>

namespace scree {

/// A point of a side view.
struct SidePoint {
    float z = 0, y = 0;
};
using Outline = std::vector<SidePoint>;

/// A point of the profile that a lathe turns.
struct LathePoint {
    float along = 0, radius = 0;
};

class ModelBuilder {
public:
    using Steps = std::function<void()>;

    /// A simple polygon, of either winding, drawn out from `x0` up to `x1`.
    void slab(Outline outline, float x0, float x1, const Finish& finish, float bevel = 0.015f);
    void box(Vec3 min, Vec3 max, const Finish& finish, float bevel = 0.012f);
    /// The surface faces outward where `along` rises. Gentle corners are shaded smooth.
    void lathe(Vec3 origin, Vec3 axis, const std::vector<LathePoint>& profile, const Finish& finish,
               int sides = 16);
    void cylinder(Vec3 from, Vec3 to, float radius, const Finish& finish, int sides = 10);
    void ball(Vec3 center, float radius, const Finish& finish, int sides = 8);
    /// Cylinders with rounded joints.
    void pipe(const std::vector<Vec3>& path, float radius, const Finish& finish);

    // Each of these runs `steps`, then changes what they added.

    void placed(Vec3 offset, Quat rotation, const Steps& steps);
    void stretched(Vec3 scale, const Steps& steps);
    /// Narrows x by the share `rate` for each metre above `base`.
    void tapered(float base, float rate, const Steps& steps);
    /// Keeps it, and adds its reflection in x = 0.
    void mirrored(const Steps& steps);

    /// Winds each triangle to agree with its normals, and drops any that has no area.
    Model finish(float dirt_line = 0) const;

private:
    std::uint32_t vertex(Vec3 position, Vec3 normal, const Finish& finish);
    void triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c);
    void quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d);
    void change(const Steps& steps, const std::function<void(ModelVertex&)>& edit);

    std::vector<ModelVertex> vertices_;
    std::vector<std::array<std::uint32_t, 3>> triangles_;
};

} // namespace scree
