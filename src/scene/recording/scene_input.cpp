#include "scene/recording/scene_input.h"

#include "core/fail.h"
#include "core/hash.h"

namespace scree {
namespace input {

// Inline, so that the archives find these by their arguments.
inline namespace {

void transfer_ray(auto& io, Is<Ray> auto& ray) {
    io(ray.origin, ray.direction, ray.max_distance);
}

void transfer(auto& io, Is<Step> auto& step) {
    io(step.dt);
    io.require(step.dt >= 0 && step.dt <= 1, "a step is not from 0 to 1 s");
}
void transfer(auto& /*io*/, Is<Rest> auto& /*rest*/) {}
void transfer(auto& io, Is<Check> auto& check) {
    io(check.pulse);
}
void transfer(auto& io, Is<Drive> auto& drive) {
    io(drive.vehicle, drive.controls);
}
void transfer(auto& io, Is<CommandWheels> auto& command) {
    io(command.vehicle, command.wheels);
}
void transfer(auto& io, Is<Walk> auto& walk) {
    io(walk.walker, walk.velocity);
}
void transfer(auto& io, Is<Shoot> auto& shoot) {
    transfer_ray(io, shoot.ray);
    io(shoot.radius);
}
void transfer(auto& io, Is<Fire> auto& fire) {
    transfer_ray(io, fire.ray);
    io(fire.weapon);
}
void transfer(auto& io, Is<SwitchMethod> auto& change) {
    transfer_ray(io, change.ray);
}
void transfer(auto& io, Is<Recover> auto& recover) {
    io(recover.vehicle);
}
void transfer(auto& io, Is<Teleport> auto& teleport) {
    io(teleport.vehicle, teleport.place.latitude, teleport.place.longitude);
}
void transfer(auto& io, Is<SetSoil> auto& set) {
    io(set.index, set.soil);
}
void transfer(auto& /*io*/, Is<ResetGround> auto& /*reset*/) {}

struct Giver {
    Scene* scene;

    static Result<> check_index(int index, std::size_t count, const char* of) {
        if (index < 0 || std::cmp_greater_equal(index, count))
            return fail(ErrorCode::not_found, "the scene has no {} {}", of, index);
        return {};
    }
    Result<> check_vehicle(int index) const {
        return check_index(index, scene->def().vehicles.size(), "vehicle");
    }
    static Result<> outcome(const auto& result) {
        return result.map([](const auto& /*value*/) {});
    }

    Result<> operator()(const Step& step) const { return scene->step(step.dt); }
    Result<> operator()(const Rest& /*rest*/) const { return {}; }
    Result<> operator()(const Check& /*check*/) const { return {}; }
    Result<> operator()(const Drive& drive) const {
        return check_vehicle(drive.vehicle).map([&] { scene->drive(drive.vehicle, drive.controls); });
    }
    Result<> operator()(const CommandWheels& command) const {
        return check_vehicle(command.vehicle).map([&] {
            scene->command_wheels(command.vehicle, command.wheels);
        });
    }
    Result<> operator()(const Walk& walk) const {
        return check_index(walk.walker, scene->def().walkers.size(), "walker").map([&] {
            scene->walk(walk.walker, {walk.velocity});
        });
    }
    Result<> operator()(const Shoot& shoot) const { return outcome(scene->shoot(shoot.ray, shoot.radius)); }
    Result<> operator()(const Fire& fire) const { return outcome(scene->fire(fire.ray, fire.weapon)); }
    Result<> operator()(const SwitchMethod& change) const {
        return outcome(scene->switch_method(change.ray));
    }
    Result<> operator()(const Recover& recover) const {
        return check_vehicle(recover.vehicle).map([&] { scene->recover_vehicle(recover.vehicle); });
    }
    Result<> operator()(const Teleport& teleport) const {
        return scene->teleport(teleport.vehicle, teleport.place);
    }
    Result<> operator()(const SetSoil& set) const { return scene->set_soil(set.index, set.soil); }
    Result<> operator()(const ResetGround& /*reset*/) const {
        scene->reset_ground();
        return {};
    }
};

} // namespace
} // namespace input

void SceneInput::save(ByteWriter& out) const {
    out(what);
}

void SceneInput::load(ByteReader& in) {
    in(what);
}

double SceneInput::seconds() const {
    const auto* step = std::get_if<input::Step>(&what);
    return step ? step->dt : 0;
}

Result<> give(Scene& scene, const SceneInput& input) {
    return std::visit(input::Giver{&scene}, input.what);
}

std::uint64_t pulse_of(const Scene& scene) {
    const SoilVolumes soil = scene.world().ground().volumes();
    const SolidTotals solids = scene.world().solid_totals();
    Hasher hasher;
    hasher.add(scene.physics_hash());
    for (const double volume : {soil.removed, soil.added, soil.heaped, solids.removed, solids.retired})
        hasher.add(std::bit_cast<std::uint64_t>(volume));
    return hasher.value();
}

} // namespace scree
