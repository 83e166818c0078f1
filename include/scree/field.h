// Implicit surfaces: fields, the meshes of their surfaces, and solids made of them. See docs/fields.md.
#pragma once

#include <scree/solid.h>

namespace scree {

namespace field {
struct Node;
}

struct Blob {
    Vec3 center{};
    float radius = 0.5f; ///< m, when it is alone.
};

struct FieldNoise {
    float amplitude = 0.1f; ///< m. The surface moves no further than this, in or out.
    float wavelength = 1;   ///< m across the largest features.
    int octaves = 3;        ///< 1 to 12. Each is half the size and half the height of the last.
    std::uint32_t seed = 0;
};

struct FieldLayer {
    MaterialId material = 0;
    float thickness = 1; ///< m
};

/// A function of position that is negative inside, and near its surface is about the distance to it in
/// metres. It never changes, a copy costs nothing, and any number of threads may use it at once.
///
/// Building one cannot fail. A field that was given bad input keeps the error and passes it on to those made
/// from it, and whatever uses the field returns it.
class Field {
public:
    static constexpr int max_depth = 256;     ///< Operations, one inside another.
    static constexpr int max_terms = 1 << 18; ///< Operations and primitives, once for each use.

    /// Empty space.
    Field() = default;

    /// Any shape, a closed mesh too.
    static Field shape(const Shape& shape, const Pose& pose = {});
    /// A ring round the Y axis. `radius` reaches the middle of its tube.
    static Field torus(float radius, float tube_radius);
    /// All that lies below y = 0.
    static Field half_space();
    /// Metaballs. Each draws towards itself the surfaces that come within `blend` metres of its own.
    static Field blobs(std::span<const Blob> blobs, float blend);
    /// Keeps a copy of `density`, a `float(Vec3)` of any scale, and calls it from the executor's threads.
    /// If it is about a distance, give the most that it changes in a metre as `steepness`, and uniform space
    /// is skipped. Otherwise all but `evaluate` call it four times a point, to divide it by its slope.
    template <class Density>
    static Field function(Density density, float steepness = 0) {
        return function(
            std::make_shared<const Density>(std::move(density)),
            [](const void* self, Vec3 p) {
                return static_cast<float>((*static_cast<const Density*>(self))(p));
            },
            steepness);
    }
    /// The union of any number, nested no deeper than it must be.
    static Field union_of(std::span<const Field> fields, float blend = 0);

    // `blend` rounds the crease over that many metres. 0 leaves it sharp.

    /// Where the two overlap, the material is `other`'s.
    Field united(const Field& other, float blend = 0) const;
    Field minus(const Field& other, float blend = 0) const;
    Field intersected(const Field& other, float blend = 0) const;

    Field moved(const Pose& pose) const;
    Field scaled(float factor) const;
    Field stretched(Vec3 factors) const;
    /// Moves the surface outwards, which rounds its corners, or inwards if `distance` is negative.
    Field inflated(float distance) const;
    /// Curves the Y axis towards +X, by `curvature` radians in each metre. Past half a turn it is cut off.
    Field bent(float curvature) const;
    /// Turns it about the Y axis, by `rate` radians for each metre of height.
    Field twisted(float rate) const;
    Field roughened(const FieldNoise& noise) const;

    // A field is of material 0 until one of these says otherwise.

    Field made_of(MaterialId material) const;
    /// Layers from this field's surface inwards. Below the last, it keeps the materials that it had.
    Field layered(std::span<const FieldLayer> layers) const;
    Field painted(const Field& region, MaterialId material) const;

    /// The error that it holds, if any.
    Result<> check() const;
    /// Holds all that is inside. Unset if that has no end, or none that is known.
    std::optional<Box> bounds() const;
    /// One value for each point, and one material unless `materials` is empty.
    Result<> evaluate(std::span<const Vec3> points, std::span<float> values,
                      std::span<MaterialId> materials = {}, bool scalar = false) const;
    /// Where a ray first enters. It may pass through what is thinner than `resolution` metres.
    Result<std::optional<SurfaceHit>> cast_ray(const Ray& ray, float resolution = 0.01f) const;

private:
    friend struct FieldAccess;
    static Field function(std::shared_ptr<const void> self, float (*call)(const void*, Vec3),
                          float steepness);

    std::shared_ptr<const field::Node> root_;
};

/// A field, and the lattice on which it is sampled: the middles of cubes that have a corner at the origin.
struct FieldDef {
    Field field{};
    float cell = 0.1f; ///< m
    /// The field is cut off, and closed, at this box. One that has no bounds of its own needs it.
    std::optional<Box> bounds{};
    /// A cell so small that the result would take more memory than this is refused.
    std::size_t max_bytes = std::size_t{1} << 30;
};

/// Samples the field. The solid does not keep it.
Result<Solid> field_solid(const FieldDef& def, const SolidContext& context = {});

/// How the cells that the surface crosses are found.
enum class CellSearch : std::uint8_t {
    culled,       ///< Everywhere, but it skips space that is sure to be uniform.
    exhaustive,   ///< It samples every corner of every cell.
    continuation, ///< It follows the surface from seeds, and so misses what is detached from them.
};

enum class CellShape : std::uint8_t { cubes, tetrahedra };

/// The defaults are by far the fastest, and only they use the executor.
struct Polygonizer {
    CellSearch search = CellSearch::culled;
    CellShape cells = CellShape::cubes;
    /// How often an edge is halved to find its crossing, 0 to 24. What is left of it is interpolated.
    int subdivisions = 0;
    /// Continuation starts from the surface nearest to each, along an axis. None: the middle of the bounds.
    std::span<const Vec3> seeds{};
};

struct Polygonization {
    Mesh mesh{}; ///< Closed, with normals. It has facets unless all of the field is of material 0.
    std::uint64_t evaluations = 0; ///< At how many points the field was evaluated.
};

Result<Polygonization> polygonize(const FieldDef& def, const Polygonizer& how = {},
                                  const SolidContext& context = {});

} // namespace scree
