#include "io/descriptions/control_line.h"

#include "core/field_checker.h"
#include "io/descriptions/fields.h"

namespace scree {
namespace {

Result<> read_wheel(const Node& node, WheelCommand& wheel) {
    std::optional<float> torque;
    SCREE_TRY(read_fields(node, {field("speed", wheel.speed), field("torque", torque),
                                 field("steer_angle", wheel.steer_angle)}));
    if (wheel.speed && torque)
        return node.complain("must have a speed or a torque, not both");
    wheel.torque = torque.value_or(0);
    FieldChecker check;
    check.set_prefix(node.path + ".");
    check.range("steer_angle", wheel.steer_angle, -1.6, 1.6, "rad");
    return check.result();
}

Result<> check_input(const DriverInput& input) {
    FieldChecker check;
    check.range("throttle", input.throttle, -1, 1);
    check.range("steer", input.steer, -1, 1);
    check.range("brake", input.brake, 0, 1);
    check.range("handbrake", input.handbrake, 0, 1);
    check.range("blade", input.blade, -1, 1);
    return check.result();
}

} // namespace

Result<Control> parse_control_line(std::string_view line, std::size_t wheel_count) {
    if (line.size() > max_control_line)
        return fail(ErrorCode::over_limit, "it is longer than {} bytes", max_control_line);
    const auto json = parse_json(line);
    SCREE_TRY(json);

    DriverInput input;
    std::vector<WheelCommand> wheels;
    const auto read_wheels = [&](const Node& node) {
        return read_list(node, wheels, [](std::size_t) { return WheelCommand{}; }, read_wheel);
    };
    const Source standard_input;
    const Node root{*json, standard_input};
    SCREE_TRY(read_fields(root, {{"wheels", read_wheels},
                                 field("throttle", input.throttle),
                                 field("steer", input.steer),
                                 field("brake", input.brake),
                                 field("handbrake", input.handbrake),
                                 field("blade", input.blade)}));
    if (!json->find("wheels"))
        return check_input(input).map([&] { return Control(input); });
    if (json->keys.size() > 1)
        return fail(ErrorCode::invalid_value, "it must have wheels or a driver's inputs, not both");
    if (wheels.size() != wheel_count)
        return fail(ErrorCode::invalid_value, "wheels must have {} entries, one for each wheel, not {}",
                    wheel_count, wheels.size());
    return wheels;
}

} // namespace scree
