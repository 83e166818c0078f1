#include "cli/lockstep.h"

#include "cli/escape.h"
#include "cli/readings.h"
#include "core/fail.h"
#include "io/descriptions/control_line.h"

#include <csignal>
#include <cstdio>

namespace scree {
namespace {

/// Keeps one byte more than the limit, so that a long line can be told. False at the end of the input.
bool read_line(std::string& line) {
    line.clear();
    int byte = std::getchar();
    for (; byte != EOF && byte != '\n'; byte = std::getchar())
        if (line.size() <= max_control_line)
            line += static_cast<char>(byte);
    if (line.starts_with("\xef\xbb\xbf"))
        line.erase(0, 3);
    return byte != EOF || !line.empty();
}

/// A line that is refused changes nothing.
Result<> obey(Scene& scene, const std::string& line) {
    const auto control = parse_control_line(line, scene.vehicle(0).wheels.size());
    SCREE_TRY(control);
    if (const auto* input = std::get_if<DriverInput>(&*control))
        scene.drive(0, *input);
    else
        scene.command_wheels(0, std::get<std::vector<WheelCommand>>(*control));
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
