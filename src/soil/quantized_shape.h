// Shapes and poses as the queue keeps them. Every length is a whole number of steps of 2^-20 m from here on,
// so anything that carries those steps, such as a recording or a peer, reproduces the ground exactly.
#pragma once

#include "core/field_checker.h"
#include "core/hull.h"
#include "ground/grid.h"

#include <scree/shape.h>

namespace scree {

inline double quantized(double value) {
    return std::floor(value * 0x1p20 + 0.5) * 0x1p-20;
}
inline DVec3 quantized(DVec3 v) {
    return {quantized(v.x), quantized(v.y), quantized(v.z)};
}
/// Its position is then from the grid's origin.
Pose quantized(const Pose& pose, const Grid& grid);

void check_position(FieldChecker& check, std::string_view name, DVec3 position);
void check_rotation(FieldChecker& check, std::string_view name, Quat rotation);
/// The two poses of any imprint.
void check_sweep(FieldChecker& check, const Pose& from, const Pose& to);

/// The pose that is `t` of the way, turning the short way round.
Pose between(const Pose& from, const Pose& to, double t);

/// Any `Shape` in one form: what lies within some faces, and within `radius` of local Y if that is not 0.
struct QuantizedShape {
    /// Holds the shape at a pose.
    Box bounds(const Pose& pose) const;

    int first_face = 0, face_count = 0; ///< In a `ShapeStore`.
    float radius = 0;
    bool round_ends = false; ///< With a ball added at each end.
    Box local{};
    double volume = 0;
};

/// Holds the faces of the shapes that are queued for one step.
class ShapeStore {
public:
    /// Checks the shape. `name` is what messages call it.
    Result<QuantizedShape> add(const Shape& shape, std::string_view name);
    std::span<const HalfSpace> faces(const QuantizedShape& shape) const {
        return std::span(faces_).subspan(shape.first_face, shape.face_count);
    }
    void clear() { faces_.clear(); }
    std::span<const HalfSpace> all_faces() const { return faces_; }
    void assign(std::span<const HalfSpace> faces) { faces_.assign(faces.begin(), faces.end()); }

private:
    Result<QuantizedShape> convert(const Sphere& sphere);
    Result<QuantizedShape> convert(const Capsule& capsule);
    Result<QuantizedShape> convert(const Cuboid& cuboid);
    Result<QuantizedShape> convert(const Cylinder& cylinder);
    Result<QuantizedShape> convert(const ConvexHull& hull);
    Result<QuantizedShape> convert(const MeshShape& shape);
    Result<QuantizedShape> hull_of(std::span<const Vec3> points);
    QuantizedShape rod(double radius, double half_height, bool round_ends);

    std::vector<HalfSpace> faces_;
    std::vector<Vec3> points_;
    Hull hull_;
};

/// The part of level 0 that covers a box that is given from the grid's origin.
Area area_under(const Grid& grid, const Box& box);

} // namespace scree
