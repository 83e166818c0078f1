// What the generated bodies share. Each is drawn at one size, with y = 0 at the underside of its chassis, and
// then stretched to the vehicle's own. Only its wheel arches and running gear depend on the vehicle.
#pragma once

#include "render/models/finishes.h"
#include "render/models/model_builder.h"

#include <scree/vehicle.h>

namespace scree {

/// A left wheel, in the metres in which the body is drawn.
struct WheelSpace {
    float z = 0, half_length = 0;
    float hub = 0, top = 0;     ///< y. `top` leaves room for the suspension.
    float inner = 0, outer = 0; ///< x
};

class Coachwork : public ModelBuilder {
public:
    /// `size` is the chassis for which the body is drawn. No arch rises above `ceiling`.
    Coachwork(const VehicleDef& vehicle, Vec3 size, float ceiling);

    /// Runs `steps`, and fits what they draw to the vehicle.
    Model fit(const Steps& steps);

    const std::vector<WheelSpace>& wheels() const { return wheels_; }
    const Finish& paint() const { return paint_; }

    /// Closes a side view, given from the front over the top to the back, with a sill that clears the wheels.
    Outline over_wheels(Outline top, float sill) const;
    /// A lip round a wheel's arch, from `x` out to the tyre's edge, with a mud flap.
    void wing(const WheelSpace& wheel, float x, float sill, const Finish& finish);
    /// The frame rails, and what hides the daylight between the wheels.
    void underbody(float height);
    /// A glazed cabin. The corners run from the foot of the windscreen, over the roof, to the back.
    void cabin(const Outline& corners, float half_width, const std::vector<float>& pillars,
               const Finish& roof);
    /// A round lamp that faces forward.
    void lamp(Vec3 center, float radius, const Finish& lens = finishes::lamp);
    void grille(float half_width, float bottom, float top, float z, int bars);
    /// The seams and the handle of a door on the side at `x`.
    void door(float x, SidePoint min, SidePoint max);
    void side_mirror(Vec3 mount, float height);
    void jerrycan(Vec3 base, const Finish& finish);

private:
    Vec3 size_, scale_;
    float clearance_, dirt_line_;
    Finish paint_;
    std::vector<WheelSpace> wheels_;
};

Model truck_body(const VehicleDef& vehicle);
Model buggy_body(const VehicleDef& vehicle);
Model lorry_body(const VehicleDef& vehicle);
Model dozer_body(const VehicleDef& vehicle);
Model rover_body(const VehicleDef& vehicle);

} // namespace scree
