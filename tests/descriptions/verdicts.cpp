// For schema_test.py. Each line of standard input is a kind of description, a space and its JSON. Each is
// answered with "ok" and a hash of every field that was read, or with the reader's complaint.
#include <scree/descriptions.h>

#include "io/descriptions/material_file.h"
#include "io/descriptions/scene_file.h"
#include "io/saves/stored_defs.h"
#include "support/files.h"

#include <iostream>

namespace scree {
namespace {

Result<SceneDef> scene_holding(std::string_view kind, const std::filesystem::path& file) {
    if (kind == "soil")
        return read_soil(file).map([](const Soil& soil) { return SceneDef{.soils = {soil}}; });
    if (kind == "vehicle")
        return read_vehicle(file).map([](const VehicleDef& def) { return SceneDef{.vehicles = {{def}}}; });
    if (kind == "material")
        return read_material(file).map([](const SceneMaterial& material) {
            return SceneDef{.solids = std::make_shared<SolidsDef>(SolidsDef{.materials = {material}})};
        });
    return read_scene(file);
}

std::string verdict(const Result<SceneDef>& scene) {
    if (!scene)
        return scene.error().message;
    ByteWriter out;
    out(*scene);
    const std::string_view bytes(reinterpret_cast<const char*>(out.bytes().data()), out.bytes().size());
    return "ok " + std::to_string(std::hash<std::string_view>()(bytes));
}

} // namespace
} // namespace scree

int main() { // NOLINT(bugprone-exception-escape): the test then fails
    const scree::test::TempFolder folder;
    for (std::string kind, json; std::cin >> kind && std::getline(std::cin, json);)
        std::cout << scree::verdict(scree::scene_holding(kind, folder.write("a.json", json))) << '\n'
                  << std::flush;
}
