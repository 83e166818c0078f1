// The camera in the window: it chases the vehicle, or flies free.
#pragma once

#include "render/framing.h"
#include "sandbox/controls.h"

namespace scree {

class CameraRig {
public:
    explicit CameraRig(const Subject& subject);

    bool flying() const { return flying_; }
    void switch_mode();
    void update(const Ground& ground, const Subject& subject, const CameraInput& input, double seconds);
    const Camera& camera() const { return camera_; }

private:
    void chase(const Ground& ground, const Subject& subject, const CameraInput& input, double seconds);
    void fly(const Ground& ground, const CameraInput& input, double seconds);

    bool flying_ = false;
    Camera camera_;

    // Angles are rad clockwise from north, and down from level.
    double heading_;               ///< The vehicle's, lagging.
    double height_;                ///< Likewise, so that bumps do not shake the picture.
    double orbit_ = radians(22.0); ///< Added by the user.
    double tilt_ = radians(17.0);
    double range_ = 1.9; ///< In lengths of the vehicle.
    double free_heading_ = 0, free_tilt_ = 0;
};

} // namespace scree
