// One line from a program that drives a vehicle in lockstep. docs/robotics.md gives the protocol.
#pragma once

#include <scree/vehicle.h>

#include <string_view>
#include <variant>

namespace scree {

inline constexpr std::size_t max_control_line = 65536; ///< Bytes.

using Control = std::variant<DriverInput, std::vector<WheelCommand>>;

/// For a vehicle that has `wheel_count` wheels.
Result<Control> parse_control_line(std::string_view line, std::size_t wheel_count);

} // namespace scree
