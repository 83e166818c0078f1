// What a scene can be told to do, as data. The order of the kinds and of their fields is part of the
// recording's format.
#pragma once

#include "io/saves/stored_defs.h"
#include "scene/scene.h"

namespace scree {
namespace input {

// Each of the first two ends a moment.

struct Step {
    double dt = 0; ///< s
};
/// No step follows the inputs before it.
struct Rest {};
/// The `pulse_of` the scene, after the step that comes next.
struct Check {
    std::uint64_t pulse = 0;
};

struct Drive {
    int vehicle = 0;
    DriverInput controls{};
};
struct CommandWheels {
    int vehicle = 0;
    std::vector<WheelCommand> wheels{};
};
struct Walk {
    int walker = 0;
    DVec2 velocity{};
};
struct Shoot {
    Ray ray{};
    double radius = 0;
};
struct Fire {
    Ray ray{};
    Weapon weapon{};
};
struct SwitchMethod {
    Ray ray{};
};
struct Recover {
    int vehicle = 0;
};
struct Teleport {
    int vehicle = 0;
    LatLon place{};
};
struct SetSoil {
    int index = 0;
    Soil soil{};
};
struct ResetGround {};

} // namespace input

struct SceneInput {
    std::variant<input::Step, input::Rest, input::Check, input::Drive, input::CommandWheels, input::Walk,
                 input::Shoot, input::Fire, input::SwitchMethod, input::Recover, input::Teleport,
                 input::SetSoil, input::ResetGround>
        what;

    void save(ByteWriter& out) const;
    void load(ByteReader& in);

    bool ends_moment() const { return what.index() < 2; }
    /// s by which it moves time on.
    double seconds() const;
};

/// The input may come from anyone. A `Check` does nothing.
Result<> give(Scene& scene, const SceneInput& input);

/// A hash that is cheap enough to take while playing: of the bodies, and of how much matter has moved.
std::uint64_t pulse_of(const Scene& scene);

} // namespace scree
