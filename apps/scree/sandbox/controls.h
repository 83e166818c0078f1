// What the keyboard and a gamepad ask for.
#pragma once

#include "sandbox/window.h"

#include <scree/vehicle.h>

#include <array>
#include <cstdint>
#include <vector>

namespace scree {

enum class Command : std::uint8_t {
    reload,
    switch_camera,
    recover,
    reset_ground,
    pause,
    screenshot,
    toggle_quality,
    toggle_panel,
    toggle_help,
    quit,
};

/// How the camera should move in this frame.
struct CameraInput {
    float yaw = 0, pitch = 0; ///< rad to the right, and down.
    float zoom = 0;           ///< Notches of the mouse wheel, inward.
    Vec3 fly{};               ///< -1 to 1: right, up, forward. Longer to hurry.
};

class Controls {
public:
    /// Call once a frame. While `flying`, WASD moves the camera and only the arrows drive.
    void update(const Window& window, bool flying, float seconds);
    /// Call once the vehicle has been stepped. Until then a key that was only tapped counts as held.
    void consume_taps() { taps_.clear(); }

    const DriverInput& driver() const { return driver_; }
    const CameraInput& camera() const { return camera_; }
    const std::vector<Command>& commands() const { return commands_; }

private:
    void read_keyboard(const Window& window, bool flying);
    void read_mouse();
    void read_gamepad(float seconds);

    DriverInput driver_;
    CameraInput camera_;
    std::vector<Command> commands_;
    std::vector<int> taps_;
    std::array<bool, 16> buttons_down_{};
};

} // namespace scree
