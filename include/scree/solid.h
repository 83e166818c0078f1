// Something that can be cut, added to and broken. convex.h, csg.h, field.h, voxel.h and radial.h each make a
// kind.
#pragma once

#include <scree/events.h>
#include <scree/executor.h>
#include <scree/result.h>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace scree {

enum class Method : std::uint8_t {
    convex,     ///< From `convex_solid`.
    csg,        ///< From `csg_solid`.
    implicit,   ///< From `field_solid`.
    voxel,      ///< From `voxel_solid`.
    height_map, ///< From `radial_solid`.
};

enum class Boolean : std::uint8_t { unite, subtract, intersect };

/// A share of a solid's exposed surface, which is meshed again when an edit touches it.
struct Part {
    /// Null if the part is empty. A mesh never changes, and copies of a solid share it until they are hit.
    /// Its origin is zero, and it has facets.
    std::shared_ptr<const Mesh> mesh{};
    Box bounds{};
};

struct MassProperties {
    double volume = 0; ///< m³
    double mass = 0;   ///< kg
    DVec3 center{};
    Symmetric inertia{}; ///< kg m², about the centre.
};

struct SurfaceHit {
    double distance = 0;
    DVec3 position{};
    Vec3 normal{};
    Facet facet{};
};

/// How much of one material was moved, in m³. Paint removes one and adds another.
struct MaterialVolume {
    MaterialId material = 0;
    double removed = 0, added = 0;
};

/// What an edit or a hit did to a solid.
struct Damage {
    std::vector<MaterialVolume> volumes{}; ///< Each material once.
    std::vector<Crumb> crumbs{};
    std::vector<PartId> parts{}; ///< Those that changed, sorted.
};

/// Convex hulls, as points.
struct Hulls {
    std::vector<Vec3> points{};
    std::vector<std::uint32_t> ends{}; ///< For each hull, one past the index of its last point.
};

/// What a solid needs from outside itself. A world supplies its own.
struct SolidContext {
    Materials materials{};
    Executor* executor = nullptr;
    bool scalar = false; ///< Use no SIMD. Results are the same.
};

class Matter;

/// A value: a copy costs nothing until one of the two is changed. Everything is in the solid's own frame.
/// Any number of threads may read it at once.
class Solid {
public:
    /// An empty solid, to which nothing can be added.
    Solid() = default;

    /// Both ignore the target, and keep every piece. A miss is no error.
    Result<Damage> apply(const Edit& edit, const SolidContext& context = {});
    Result<Damage> apply(const Hit& hit, const SolidContext& context = {});

    /// What is joined through shared area is one piece.
    int piece_count() const;
    /// Keeps the largest piece, and returns the others.
    std::vector<Solid> split(const SolidContext& context = {});

    bool empty() const;
    std::optional<Method> method() const;
    std::span<const Part> parts() const;
    /// The whole surface. It is closed: once equal positions are welded, each edge has as many opposite ones.
    Mesh surface() const;
    /// Appends hulls that together stand for a part's matter, as the collider of a moving body.
    void append_hulls(PartId part, Hulls& out) const;

    /// Where a ray first enters the solid.
    std::optional<SurfaceHit> cast_ray(const Ray& ray) const;
    bool contains(DVec3 point) const;

    // These visit every lump.

    Box bounds() const;
    double volume() const;
    /// Give it `World::materials`. Without them, all of it has the default material's density.
    MassProperties mass_properties(Materials materials = {}) const;
    std::size_t bytes() const;
    std::uint64_t hash() const;

private:
    friend struct SolidAccess;

    std::shared_ptr<Matter> matter_;
};

} // namespace scree
