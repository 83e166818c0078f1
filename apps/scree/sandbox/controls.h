// What the keyboard and a gamepad ask for.
#pragma once

#include "sandbox/window.h"

#include <scree/edit.h>
#include <scree/vehicle.h>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace scree {

enum class Command : std::uint8_t {
    reload,
    switch_camera,
    recover,
    reset,
    save,
    load,
    choose_scene,
    pause,
    screenshot,
    toggle_quality,
    toggle_panel,
    toggle_help,
    smaller_shots,
    larger_shots,
    next_pattern,
    next_view,
    switch_method,
    bring_vehicle, ///< To the ground under the camera.
    toggle_fields,
    toggle_debugger,
    capture_mouse,
    fire, ///< At the crosshair.
    quit,
};

/// How the camera should move in this frame.
struct CameraInput {
    float yaw = 0, pitch = 0; ///< rad to the right, and down.
    float zoom = 0;           ///< Notches of the mouse wheel, inward.
    Vec3 fly{};               ///< -1 to 1: right, up, forward. Longer to hurry.
};

/// A point of the picture: to the right and up, in half heights from its middle.
struct Aim {
    double x = 0, y = 0;
};

/// Where the walker should go, as the camera sees it.
struct Stride {
    float right = 0, forward = 0; ///< Together at most 1 long.
    bool hurry = false;
};

class Controls {
public:
    /// Call once a frame. While `flying`, WASD moves the camera and only the arrows drive or walk.
    void update(const AppWindow& window, bool flying, float seconds);
    /// Call once the scene has been stepped. Until then a key that was only tapped counts as held.
    void consume_taps() { taps_.clear(); }

    const DriverInput& driver() const { return driver_; }
    Stride stride() const;
    /// Where the player has clicked in this frame.
    const std::optional<Aim>& click() const { return click_; }
    /// The key from 1 to 9 that was pressed in this frame, counting from 0.
    std::optional<int> digit() const { return digit_; }
    const CameraInput& camera() const { return camera_; }
    const std::vector<Command>& commands() const { return commands_; }

private:
    void read_keyboard(const AppWindow& window, bool flying);
    void read_mouse();
    void read_captured_mouse();
    void read_gamepad(bool flying, float seconds);

    DriverInput driver_;
    Stride stride_;
    std::optional<Aim> click_;
    std::optional<int> digit_;
    CameraInput camera_;
    std::vector<Command> commands_;
    std::vector<int> taps_;
    bool clicking_ = false; ///< The left button went down on the picture, and has not dragged.
    int captured_frames_ = 0;
    std::array<bool, 16> buttons_down_{};
};

} // namespace scree
