#include "cli/step_log.h"

#include "cli/readings.h"
#include "core/fail.h"

namespace scree {

StepLog::StepLog(const std::filesystem::path& file, const Scene& scene)
    : stream_(file, std::ios::binary), wheels_(scene.vehicle(0).wheels.size()),
      wheel_columns_(wheel_readings(scene, 0).size()) {
    std::string row;
    for (const Reading& reading : chassis_readings(scene))
        row += fmt::format("{},", reading.name);
    for (std::size_t i = 0; i < wheels_; ++i)
        for (const Reading& reading : wheel_readings(scene, i))
            row += fmt::format("wheel{}_{},", i, reading.name);
    row.back() = '\n';
    stream_ << row;
}

void StepLog::add(const Scene& scene) {
    const std::size_t present = std::min(wheels_, scene.vehicle(0).wheels.size());
    std::string row;
    for (const Reading& reading : chassis_readings(scene))
        row += reading.text() + ',';
    for (std::size_t i = 0; i < present; ++i)
        for (const Reading& reading : wheel_readings(scene, i))
            row += reading.text() + ',';
    row.append((wheels_ - present) * wheel_columns_, ',');
    row.back() = '\n';
    stream_ << row;
}

Result<> StepLog::close() {
    stream_.close();
    if (!stream_)
        return fail(ErrorCode::system, "cannot be written: the disk may be full");
    return {};
}

} // namespace scree
