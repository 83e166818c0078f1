// The keys of a scene file.
#include "io/descriptions/scene_file.h"

#include "io/descriptions/planet_file.h"
#include "io/descriptions/solid_fields.h"
#include "io/descriptions/spelling.h"

namespace scree {
namespace {

using Kind = Json::Kind;

Fields grading_fields(Grading& grading) {
    return {field("points", grading.points), field("height", grading.height), field("width", grading.width),
            field("bank", grading.bank)};
}

Fields terrain_fields(TerrainDef& terrain) {
    HeightMapOptions& options = terrain.options;
    const auto read_file = [&terrain](const Node& node) {
        terrain.kind = TerrainKind::file;
        terrain.options = {}; // Those of the base describe another file.
        return read(node, terrain.file);
    };
    const auto read_cell = [&terrain](const Node& node) {
        return terrain.kind == TerrainKind::file ? read(node, terrain.options.cell)
                                                 : read(node, terrain.cell);
    };
    return {{"file", read_file},
            choice<TerrainKind>("kind", terrain.kind,
                                {"flat", "hills", "file", "mountains", "shore", "earth", "moon"}),
            {"cell", read_cell},
            field("origin", terrain.origin),
            field("size", terrain.size),
            field("relief", terrain.relief),
            field("scale", terrain.scale),
            field("seed", terrain.seed),
            field("height_scale", options.height_scale),
            field("raw_columns", options.raw_columns),
            field("raw_rows", options.raw_rows),
            choice<RawType>("raw_type", options.raw_type, {"u16le", "u16be", "i16le", "i16be", "f32le"}),
            list("grading", terrain.grading, Entries::fresh, grading_fields)};
}

Result<> read_soil_entry(const Node& node, Soil& soil) {
    return read_named_or_inline(soil_format, node, soil);
}

/// The first soil of that name, or -1.
int soil_named(const SceneDef& scene, std::string_view name) {
    const auto found = std::ranges::find(scene.soils, name, &Soil::name);
    return found == scene.soils.end() ? -1 : static_cast<int>(found - scene.soils.begin());
}

/// An override's step that picks soils by name, and not by number.
Result<> read_soils_by_name(const Node& step, SceneDef& scene) {
    const std::string& name = step.json.keys[0];
    std::vector<std::string> names;
    for (Soil& soil : scene.soils)
        if (names.emplace_back(soil.name) == name)
            SCREE_TRY(read_soil_entry(step.item(0), soil));
    if (std::ranges::find(names, name) == names.end())
        return step.item(0).complain("is not one of the scene's soils; " + suggest(name, names));
    return {};
}

Result<> read_soils(const Node& node, SceneDef& scene) {
    if (node.is(Kind::step) && node.json.keys[0].find_first_not_of("0123456789") != std::string::npos)
        return read_soils_by_name(node, scene);
    const std::vector<Soil> before = scene.soils;
    SCREE_TRY(read_list(node, scene.soils, [](std::size_t) { return Soil{}; }, read_soil_entry));
    if (node.is(Kind::step))
        return {};
    if (scene.soils.empty())
        return node.must_be("a list of at least 1");
    // The base's rules and patches take the new soil of the same name, or else keep the one that they had.
    const auto relink = [&]<class Index>(Index& index) {
        const Soil& had = before[index];
        const int namesake = soil_named(scene, had.name);
        index = static_cast<Index>(namesake >= 0 ? namesake : enlist(scene, had));
    };
    for (PaintRule& rule : scene.paint)
        relink(rule.soil);
    for (SoilPatch& patch : scene.patches)
        relink(patch.soil);
    for (SoilZone& zone : scene.terrain.planet.zones)
        relink(zone.soil);
    for (SceneRoad& road : scene.terrain.planet.roads)
        relink(road.soil);
    return {};
}

Fields paint_fields(SceneDef& scene, PaintRule& rule) {
    return {{"soil", [&](const Node& node) { return read_laid_soil(node, scene, rule.soil); }},
            field("min_height", rule.min_height),
            field("max_height", rule.max_height),
            angle("min_slope", rule.min_slope),
            angle("max_slope", rule.max_slope),
            field("image", rule.image)};
}

Fields patch_fields(SceneDef& scene, SoilPatch& patch) {
    return {{"soil", [&](const Node& node) { return read_laid_soil(node, scene, patch.soil); }},
            field("center", patch.center),
            field("radius", patch.radius),
            field("flatten", patch.flatten)};
}

Fields key_fields(ScriptKey& key) {
    return {field("time", key.time),
            field("throttle", key.input.throttle),
            field("steer", key.input.steer),
            field("brake", key.input.brake),
            field("handbrake", key.input.handbrake),
            field("blade", key.input.blade)};
}

/// A driver has a script, a route, a tour or a straight course, so one that is given replaces whichever there
/// was.
FieldRule driver_field(DriverDef& driver) {
    FieldRule whole = group("driver", {list("script", driver.script, Entries::fresh, key_fields),
                                       field("route", driver.route), field("tour", driver.tour),
                                       field("straight", driver.straight), field("speed", driver.speed)});
    whole.read = [&driver, read_keys = whole.read](const Node& node) -> Result<> {
        SCREE_TRY(read_keys(node));
        const bool script = node.json.find("script") && !driver.script.empty();
        const bool route = node.json.find("route") && !driver.route.empty();
        const bool tour = node.json.find("tour") && driver.tour;
        const bool straight = node.json.find("straight") && driver.straight;
        const int given = int{script} + int{route} + int{tour} + int{straight};
        if (given > 1)
            return node.complain(
                fmt::format("must have only one of {}script, route and tour", straight ? "straight, " : ""));
        if (given == 1)
            driver = {script ? driver.script : std::vector<ScriptKey>(),
                      route ? driver.route : std::vector<DVec2>(), tour, straight, driver.speed};
        return {};
    };
    return whole;
}

Result<> read_vehicles(const Node& node, SceneDef& scene) {
    const auto read_entry = [](const Node& entry, SceneVehicle& vehicle) {
        return read_named_or_inline(vehicle_format, entry, vehicle.def, placement_fields(vehicle));
    };
    return read_list(node, scene.vehicles, [](std::size_t) { return SceneVehicle{}; }, read_entry);
}

Fields prop_fields(PropDef& prop) {
    return {choice<PropShape>("shape", prop.shape, {"box", "sphere", "capsule", "cylinder"}),
            field("size", prop.size),
            field("mass", prop.mass),
            field("friction", prop.friction),
            field("position", prop.position),
            field("height", prop.height),
            angle("heading", prop.heading),
            field("color", prop.color)};
}

Fields walk_key_fields(WalkKey& key) {
    return {field("time", key.time), angle("heading", key.heading), field("pace", key.pace)};
}

Fields walker_fields(WalkerDef& walker) {
    return {field("position", walker.position),
            angle("heading", walker.heading),
            field("speed", walker.speed),
            field("mass", walker.mass),
            list("script", walker.script, Entries::fresh, walk_key_fields),
            field("route", walker.route),
            field("first_person", walker.first_person)};
}

Fields ragdoll_fields(RagdollDef& ragdoll) {
    return {field("position", ragdoll.position), field("height", ragdoll.height),
            angle("heading", ragdoll.heading),   angle("lean", ragdoll.lean),
            field("velocity", ragdoll.velocity), field("mass", ragdoll.mass)};
}

Fields shot_fields(ShotDef& shot) {
    return {field("time", shot.time), field("position", shot.position), field("from", shot.from),
            field("radius", shot.radius), field("height", shot.height)};
}

Fields earthwork_fields(EarthworkDef& work) {
    return {field("time", work.time), choice<EarthworkKind>("kind", work.kind, {"dig", "dump"}),
            field("position", work.position), field("radius", work.radius)};
}

Fields tunnel_fields(TunnelDef& tunnel) {
    return {field("time", tunnel.time), field("points", tunnel.points), field("width", tunnel.width),
            field("height", tunnel.height), field("speed", tunnel.speed)};
}

Fields hint_fields(HintDef& hint) {
    return {field("text", hint.text), field("position", hint.position), field("radius", hint.radius)};
}

/// Null takes the camera away.
FieldRule camera_field(std::optional<CameraDef>& camera) {
    const auto read_camera = [&camera](const Node& node) -> Result<> {
        CameraDef view = camera.value_or(CameraDef{});
        camera.reset();
        if (node.is(Kind::null))
            return {};
        SCREE_TRY(read_fields(node, {field("position", view.position), field("target", view.target)}));
        camera = view;
        return {};
    };
    return {"camera", read_camera, {".position", ".target"}};
}

Fields coloring_fields(ColoringDef& coloring) {
    const auto stop_fields = [](ColorStop& stop) {
        return Fields{field("height", stop.height), field("color", stop.color)};
    };
    const auto line_fields = [](OverlayLine& line) {
        return Fields{field("points", line.points), field("width", line.width), field("color", line.color),
                      field("dash", line.dash), field("smooth", line.smooth)};
    };
    return {list("by_height", coloring.by_height, Entries::fresh, stop_fields),
            field("water_level", coloring.water_level), field("overlay", coloring.overlay),
            list("lines", coloring.lines, Entries::fresh, line_fields)};
}

Fields sky_fields(SkyDef& sky) {
    return {angle("sun_heading", sky.sun_heading), angle("sun_elevation", sky.sun_elevation),
            field("visibility", sky.visibility), field("space", sky.space)};
}

Fields scene_fields(SceneDef& scene) {
    return Fields{terrain_field(scene, terrain_fields(scene.terrain)),
                  at_most(Ground::max_soils,
                          {"soils", [&scene](const Node& node) { return read_soils(node, scene); }}),
                  at_most(max_paint_rules,
                          list("paint", scene.paint, Entries::fresh,
                               [&scene](PaintRule& rule) { return paint_fields(scene, rule); })),
                  at_most(max_soil_patches,
                          list("patches", scene.patches, Entries::fresh,
                               [&scene](SoilPatch& patch) { return patch_fields(scene, patch); })),
                  at_most(max_scene_vehicles,
                          {"vehicles", [&scene](const Node& node) { return read_vehicles(node, scene); }}),
                  list("walkers", scene.walkers, Entries::fresh, walker_fields),
                  list("ragdolls", scene.ragdolls, Entries::fresh, ragdoll_fields),
                  list("props", scene.props, Entries::fresh, prop_fields),
                  list("shots", scene.shots, Entries::fresh, shot_fields),
                  list("earthworks", scene.earthworks, Entries::fresh, earthwork_fields),
                  list("tunnels", scene.tunnels, Entries::fresh, tunnel_fields),
                  choice<Player>("player", scene.player, {"vehicle", "walker", "camera"}),
                  camera_field(scene.camera),
                  list("hints", scene.hints, Entries::fresh, hint_fields),
                  field("demo", scene.demo),
                  group("coloring", coloring_fields(scene.coloring)),
                  group("sky", sky_fields(scene.sky)),
                  field("soil_cell", scene.soil_cell),
                  field("cave_cell", scene.cave_cell),
                  field("gravity", scene.gravity),
                  field("rate", scene.rate),
                  field("seconds", scene.seconds),
                  field("memory_cap", scene.memory_cap)} +
           planet_scene_fields(scene) + solid_scene_fields(scene);
}

} // namespace

const Format<SceneDef> scene_format{"scene", scene_fields};

int enlist(SceneDef& scene, const Soil& soil) {
    const auto index = std::ranges::find(scene.soils, soil) - scene.soils.begin();
    if (index == std::ssize(scene.soils))
        scene.soils.push_back(soil);
    return static_cast<int>(index);
}

Result<> read_laid_soil(const Node& node, SceneDef& scene, int& index) {
    if (const int listed = soil_named(scene, node.json.text); listed >= 0 && node.is(Kind::text)) {
        index = listed;
        return {};
    }
    Soil soil;
    if (node.is(Kind::step))
        soil = scene.soils[index];
    SCREE_TRY(read_soil_entry(node, soil));
    // Checked here, where its path in the file is still known.
    if (const auto valid = validate(soil); !valid)
        return fail(valid.error().code, "{}.{}", node.path, valid.error().message);
    index = enlist(scene, soil);
    if (scene.soils.size() > Ground::max_soils)
        return fail(ErrorCode::over_limit, "{}: a scene may have at most {} soils", node.path,
                    Ground::max_soils);
    return {};
}

Fields placement_fields(SceneVehicle& vehicle) {
    return {field("position", vehicle.position), angle("heading", vehicle.heading),
            driver_field(vehicle.driver)};
}

Result<SceneDef> read_scene(const std::filesystem::path& name_or_file) {
    return load(scene_format, name_or_file);
}

} // namespace scree
