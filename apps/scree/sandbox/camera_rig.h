// The camera in the window: it chases the vehicle, orbits the walker or looks through its eyes, or flies
// free.
#pragma once

#include "render/framing.h"
#include "sandbox/controls.h"

namespace scree {

class CameraRig {
public:
    enum class Mode : std::uint8_t { chase, first_person, flying };

    /// Starts flying if the player is a camera.
    explicit CameraRig(const Scene& scene);

    bool flying() const { return mode_ == Mode::flying; }
    bool first_person() const { return mode_ == Mode::first_person; }
    Mode next_mode() const;
    void set_mode(Mode mode);
    /// Where the crosshair is. Behind the player, it is over the player's head.
    Aim sights() const { return {0, mode_ == Mode::chase ? 0.55 : 0}; }
    void update(const World& world, const Subject& subject, const CameraInput& input, double seconds);
    const Camera& camera() const { return camera_; }

private:
    static constexpr double usual_orbit = radians(22.0);

    void chase(const World& world, const Subject& subject, const CameraInput& input, double seconds);
    void fly(const World& world, const CameraInput& input, double seconds);
    void stand(const Subject& subject, double seconds);
    void stay_level(DVec3 up);
    double heading_of(DVec3 direction) const;
    double heading_of(const Subject& subject) const;
    DVec3 direction_at(double heading, double tilt) const;
    DVec3 ahead() const { return direction_at(free_heading_, free_tilt_); }

    Mode mode_ = Mode::chase;
    bool walks_, in_space_;
    bool swings_; ///< Round behind the subject as it turns. A walker is steered by the camera, so not then.
    Camera camera_;

    /// Its Y is up. On a planet it is carried along without turning, so a pole is like anywhere else.
    Quat level_{};

    // Angles are rad clockwise from the -Z of that, which on a map is north, and down from level.
    double heading_ = 0;         ///< The subject's, lagging.
    double height_ = 0;          ///< Likewise, so that bumps do not shake the picture.
    double orbit_ = usual_orbit; ///< Added by the user.
    double tilt_ = radians(17.0);
    double range_ = 1.9;  ///< In lengths of the subject.
    double confined_ = 0; ///< 0 to 1. In a tunnel it comes down, in close and straight behind.
    double free_heading_ = 0, free_tilt_ = 0;
};

} // namespace scree
