#include "cli/lockstep.h"

#include "cli/escape.h"
#include "cli/readings.h"
#include "core/field_checker.h"
#include "io/descriptions/fields.h"

#include <csignal>
#include <cstdio>

namespace scree {
namespace {

constexpr std::size_t max_line = 65536;

/// Keeps one byte more than the limit, so that a long line can be told. False at the end of the input.
bool read_line(std::string& line) {
    line.clear();
    int byte = std::getchar();
    for (; byte != EOF && byte != '\n'; byte = std::getchar())
        if (line.size() <= max_line)
            line += static_cast<char>(byte);
    if (line.starts_with("\xef\xbb\xbf"))
        line.erase(0, 3);
    return byte != EOF || !line.empty();
}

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

/// A line that is refused changes nothing.
Result<> obey(Scene& scene, const std::string& line) {
    if (line.size() > max_line)
        return fail(ErrorCode::over_limit, "it is longer than {} bytes", max_line);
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
    if (!json->find("wheels")) {
        SCREE_TRY(check_input(input));
        scene.drive(0, input);
        return {};
    }
    if (json->keys.size() > 1)
        return fail(ErrorCode::invalid_value, "it must have wheels or a driver's inputs, not both");
    if (const std::size_t count = scene.vehicle(0).wheels.size(); wheels.size() != count)
        return fail(ErrorCode::invalid_value, "wheels must have {} entries, one for each wheel, not {}",
                    count, wheels.size());
    scene.command_wheels(0, wheels);
    return {};
}

std::string members(const std::vector<Reading>& readings) {
    std::string out;
    for (const Reading& reading : readings)
        out += fmt::format(R"({}"{}": {})", out.empty() ? "" : ", ", reading.name, reading.text());
    return out;
}

std::string state_of(const Scene& scene) {
    std::string out = fmt::format(R"({{{}, "wheels": [)", members(chassis_readings(scene)));
    for (std::size_t i = 0; i < scene.vehicle(0).wheels.size(); ++i)
        out += fmt::format("{}{{{}}}", i == 0 ? "" : ", ", members(wheel_readings(scene, i)));
    return out + "]}";
}

Result<> answer(const std::string& line) {
    if (std::puts(line.c_str()) < 0 || std::fflush(stdout) != 0)
        return fail(ErrorCode::system, "the controlling program has stopped reading");
    return {};
}

} // namespace

Result<int> run_in_lockstep(Scene& scene, std::optional<double> seconds,
                            const std::function<Result<>(double dt)>& step) {
#ifdef SIGPIPE
    std::signal(SIGPIPE, SIG_IGN); // So that a controller's crash leaves no half-written log.
#endif
    const double dt = 1 / scene.def().rate;
    int refused = 0;
    std::string line;
    for (std::uint64_t number = 1; (!seconds || scene.time() < *seconds - dt / 2) && read_line(line);
         ++number) {
        if (line.find_first_not_of(" \t\r") == std::string::npos)
            continue;
        if (const Result<> obeyed = obey(scene, line); !obeyed) {
            const std::string message = fmt::format("control line {}: {}", number, obeyed.error().message);
            fmt::print(stderr, "scree: {}\n", message);
            SCREE_TRY(answer(fmt::format(R"({{"error": {}}})", json_string(message))));
            ++refused;
            continue;
        }
        SCREE_TRY(step(dt));
        SCREE_TRY(answer(state_of(scene)));
    }
    return refused;
}

} // namespace scree
