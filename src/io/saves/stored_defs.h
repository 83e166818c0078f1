// Descriptions as bytes, with every bit of every field. What is read must still be validated.
#pragma once

#include "io/solids_def.h"
#include "soil/stored_soil.h"

#include <functional>

namespace scree {

/// UTF-8, with / between its folders.
void transfer(ByteWriter& out, const std::filesystem::path& path);
void transfer(ByteReader& in, std::filesystem::path& path);

void transfer(ByteWriter& out, const SceneDef& scene);
void transfer(ByteReader& in, SceneDef& scene);
void transfer(ByteWriter& out, const SceneSolid& solid);
void transfer(ByteReader& in, SceneSolid& solid);
void transfer(ByteWriter& out, const VehicleDef& vehicle);
void transfer(ByteReader& in, VehicleDef& vehicle);
void transfer(ByteWriter& out, const Weapon& weapon);
void transfer(ByteReader& in, Weapon& weapon);

void transfer(auto& io, Is<DriverInput> auto& input) {
    io(input.throttle, input.steer, input.brake, input.handbrake, input.blade);
}
void transfer(auto& io, Is<WheelCommand> auto& command) {
    io(command.speed, command.torque, command.steer_angle);
}

/// Calls `visit` with each of a scene's paths that is not empty, which it may change.
void for_each_path(SceneDef& scene, const std::function<void(std::filesystem::path&)>& visit);

} // namespace scree
