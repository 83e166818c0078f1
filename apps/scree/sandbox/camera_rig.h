// The camera in the window: it chases the vehicle, orbits the walker, or flies free.
#pragma once

#include "render/framing.h"
#include "sandbox/controls.h"

namespace scree {

class CameraRig {
public:
    /// Starts flying if the player is a camera.
    explicit CameraRig(const Scene& scene);

    bool flying() const { return flying_; }
    void switch_mode();
    void update(const Ground& ground, const Subject& subject, const CameraInput& input, double seconds);
    const Camera& camera() const { return camera_; }

private:
    void chase(const Ground& ground, const Subject& subject, const CameraInput& input, double seconds);
    void fly(const Ground& ground, const CameraInput& input, double seconds);

    bool flying_ = false;
    bool swings_; ///< Round behind the subject as it turns. A walker is steered by the camera, so not then.
    Camera camera_;

    // Angles are rad clockwise from north, and down from level.
    double heading_ = 0;           ///< The subject's, lagging.
    double height_ = 0;            ///< Likewise, so that bumps do not shake the picture.
    double orbit_ = radians(22.0); ///< Added by the user.
    double tilt_ = radians(17.0);
    double range_ = 1.9; ///< In lengths of the subject.
    double free_heading_ = 0, free_tilt_ = 0;
};

} // namespace scree
