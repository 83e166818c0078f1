// The JSON that people and their programs write. The first byte says what the rest is: a scene (s), a vehicle
// (v), a soil (g), a material (m), lines of overrides (o) or lines of the lockstep protocol (c). Whatever is
// accepted must be stored and load again, and if it is small enough must also run.
#include <scree/descriptions.h>

#include "io/descriptions/control_line.h"
#include "io/descriptions/material_file.h"
#include "io/descriptions/scene_file.h"
#include "io/maps/words.h"
#include "io/saves/stored_defs.h"
#include "scene/scene.h"
#include "support/files.h"

namespace scree::test {
namespace {

std::filesystem::path file_with(std::string_view text) {
    static const TempFolder folder;
    return folder.write("input.json", text);
}

SceneDef yard_with(const VehicleDef& vehicle) {
    return {.terrain = {.size = 64}, .vehicles = {{.def = vehicle, .driver = {.script = {{0, {1, 1}}}}}}};
}

/// A valid scene may take minutes to build, which is no fault. Solids have a fuzzer of their own.
bool is_quick(const SceneDef& def) {
    const TerrainDef& terrain = def.terrain;
    const auto small = [](const auto& thing) { return thing.radius < 3; };
    const auto light = [](const PropDef& prop) { return length(prop.size) < 4; };
    return !is_planet(terrain) && terrain.size < 130 * terrain.cell && def.soil_cell > 0.04 &&
           def.coloring.lines.empty() && solids_of(def).solids.empty() && solids_of(def).hits.empty() &&
           def.tunnels.empty() && std::ranges::all_of(def.shots, small) &&
           std::ranges::all_of(def.earthworks, small) && std::ranges::all_of(def.props, light);
}

void step(Scene& scene) {
    if (scene.step(1.0 / 60) && !scene.def().vehicles.empty() && !is_finite(scene.vehicle(0).pose.position))
        std::abort();
}

void use(const SceneDef& def) {
    ByteWriter out;
    out(def);
    ByteReader in(out.bytes(), 1 << 28);
    if (const auto again = in.read<SceneDef>(); !in.ok() || !validate(again))
        std::abort();
    if (!is_quick(def))
        return;
    if (auto scene = Scene::create(def))
        for (int i = 0; i < 4; ++i)
            step(*scene);
}

void use_soil(const Soil& soil) {
    SceneDef def = yard_with({});
    def.soils = {soil};
    use(def);
}

std::vector<std::string> lines_of(std::string_view text) {
    std::vector<std::string> lines;
    for (auto line = take_word(text, "\n"); !line.empty() && lines.size() < 16; line = take_word(text, "\n"))
        lines.emplace_back(line);
    return lines;
}

/// The wheels of the three vehicles differ in number, so a line may suit any one of them.
void control(std::string_view text) {
    static const std::array vehicles{*read_vehicle("truck"), *read_vehicle("rover"), *read_vehicle("dozer")};
    for (const VehicleDef& vehicle : vehicles) {
        std::optional<Scene> scene;
        for (const std::string& line : lines_of(text)) {
            const auto parsed = parse_control_line(line, 2 * vehicle.axles.size());
            if (!parsed)
                continue;
            Scene& running = scene ? *scene : scene.emplace(*Scene::create(yard_with(vehicle)));
            if (const auto* input = std::get_if<DriverInput>(&*parsed))
                running.drive(0, *input);
            else
                running.command_wheels(0, std::get<std::vector<WheelCommand>>(*parsed));
            step(running);
        }
    }
}

void read(char kind, std::string_view text) {
    switch (kind) {
    case 's': std::ignore = read_scene(file_with(text)).map(use); break;
    case 'v': std::ignore = read_vehicle(file_with(text)).map(yard_with).map(use); break;
    case 'g': std::ignore = read_soil(file_with(text)).map(use_soil); break;
    case 'm': std::ignore = read_material(file_with(text)); break;
    case 'o': std::ignore = with_overrides(yard_with({}), lines_of(text)).map(use); break;
    case 'c': control(text); break;
    default: break;
    }
}

} // namespace
} // namespace scree::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (const std::string_view input(reinterpret_cast<const char*>(data), size); !input.empty())
        scree::test::read(input[0], input.substr(1));
    return 0;
}
