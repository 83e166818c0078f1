#include "io/saves/stored_defs.h"

namespace scree {
namespace {

namespace fs = std::filesystem;
using VisitPath = std::function<void(fs::path&)>;

/// The last value of each enumeration. One that is not here cannot be stored.
constexpr std::tuple last_values{TerrainKind::moon,   RawType::f32le,    Pattern::crack,
                                 EarthworkKind::dump, Player::camera,    PropShape::cylinder,
                                 BlockShape::hull,    FieldShape::model, FieldOperation::intersect,
                                 Method::height_map,  BodyStyle::rover,  RunningGear::rocker_bogie};

template <class T>
bool is_known(const T& value) {
    if constexpr (std::is_enum_v<T>)
        return value <= std::get<T>(last_values);
    else
        return true;
}
template <class T>
bool is_known(const std::optional<T>& value) {
    return !value || is_known(*value);
}

void transfer_fields(auto& io, auto&... fields) {
    io(fields...);
    io.require((is_known(fields) && ...), "its description has a choice that is not known");
}

// The two trees count their depth, so that a file cannot exhaust the stack.

void transfer_tree(auto& io, Is<BlockDef> auto& block, int depth);
void transfer_tree(auto& io, Is<FieldNode> auto& node, int depth);

template <class Io>
void transfer_branches(Io& io, auto& branches, int depth) {
    constexpr int max_depth = 32;
    if constexpr (Io::reading) {
        branches.resize(io.count(sizeof(branches[0])));
        if (!io.require(branches.empty() || depth < max_depth, "its description is nested too deeply"))
            branches.clear();
    } else {
        io(branches.size());
    }
    for (auto& branch : branches)
        transfer_tree(io, branch, depth + 1);
}

void transfer_tree(auto& io, Is<BlockDef> auto& block, int depth) {
    auto& [shape, size, radius, height, sides, points, blocks, position, rotation, repeat, material, dice,
           cut] = block;
    transfer_fields(io, shape, size, radius, height, sides, points, position, rotation, repeat, material,
                    dice, cut);
    transfer_branches(io, blocks, depth);
}

void transfer_tree(auto& io, Is<FieldNode> auto& node, int depth) {
    auto& [shape, size, radius, height, tube_radius, points, blobs, model, operation, operands, blend,
           inflate, noise, material, layers, paint, twist, bend, scale, rotation, position] = node;
    transfer_fields(io, shape, size, radius, height, tube_radius, points, blobs, model, operation, blend,
                    inflate, noise, material, layers, twist, bend, scale, rotation, position);
    transfer_branches(io, operands, depth);
    transfer_branches(io, paint, depth);
}

void visit_paths(FieldNode& node, const VisitPath& visit) {
    visit(node.model);
    for (FieldNode& operand : node.operands)
        visit_paths(operand, visit);
    for (FieldNode& region : node.paint)
        visit_paths(region, visit);
}

} // namespace

// NOLINTBEGIN(misc-use-anonymous-namespace): these are found by the namespace of their arguments.

/// Stores all a struct's fields, in their order. It stops compiling when the struct gains one. That is a
/// change of format: the new field must then be read only from chunks of a new version.
#define SCREE_STORE(Type, ...)                                                                               \
    static void transfer(auto& io, Is<Type> auto& stored) {                                                  \
        auto& [__VA_ARGS__] = stored;                                                                        \
        transfer_fields(io, __VA_ARGS__);                                                                    \
    }

/// The same, for the pairs that the header declares.
#define SCREE_STORE_DECLARED(Type, name, ...)                                                                \
    void transfer(ByteWriter& out, const Type& name) {                                                       \
        const auto& [__VA_ARGS__] = name;                                                                    \
        transfer_fields(out, __VA_ARGS__);                                                                   \
    }                                                                                                        \
    void transfer(ByteReader& in, Type& name) {                                                              \
        auto& [__VA_ARGS__] = name;                                                                          \
        transfer_fields(in, __VA_ARGS__);                                                                    \
    }

// Vehicles

SCREE_STORE(ChassisDef, size, clearance, center_of_mass, drag_area)
SCREE_STORE(EngineDef, max_torque, min_rpm, max_rpm, inertia, torque_curve)
SCREE_STORE(GearboxDef, ratios, reverse_ratio, final_ratio, shift_up_rpm, shift_down_rpm, shift_time,
            clutch_strength, limited_slip)
SCREE_STORE(SuspensionDef, travel, frequency, damping, anti_roll)
SCREE_STORE(Wheel, radius, width)
SCREE_STORE(AxleDef, position, track, wheel, wheel_mass, max_steer, brake_torque, handbrake_torque,
            drive_share, limited_slip, suspension)
SCREE_STORE(Pivot, position, height)
SCREE_STORE(RockerBogieDef, rocker, bogie)
SCREE_STORE(MotorDef, max_torque, max_speed, acceleration)
SCREE_STORE(BladeDef, width, height, position, max_lift, max_depth, speed)
SCREE_STORE(Appearance, style, color, model, model_scale)
SCREE_STORE_DECLARED(VehicleDef, vehicle, name, mass, tire_grip, steer_time, running_gear, chassis, engine,
                     gearbox, rocker_bogie, motor, blade, axles, appearance)

// Terrain

SCREE_STORE(LatLon, latitude, longitude)
SCREE_STORE(SoilZone::Range, min, max)
SCREE_STORE(SoilZone, soil, height, slope, temperature, moisture)
SCREE_STORE(SceneRoad, points, width, verge, smoothing, soil)
SCREE_STORE(SceneLandmark, position, radius, bank, flatten, rise, moisture)
SCREE_STORE(ScenePlanet, start, heading, radius, inner_radius, outer_radius, seed, zones, roads, landmarks)
SCREE_STORE(HeightMapOptions, cell, height_scale, raw_columns, raw_rows, raw_type)
SCREE_STORE(Grading, points, height, width, bank)
SCREE_STORE(TerrainDef, kind, origin, size, cell, relief, scale, seed, file, options, grading, planet)
SCREE_STORE(PaintRule, soil, min_height, max_height, min_slope, max_slope, image)
SCREE_STORE(SoilPatch, soil, center, radius, flatten)

// What is on it, and what happens

SCREE_STORE(ScriptKey, time, input)
SCREE_STORE(DriverDef, script, route, tour, straight, speed)
SCREE_STORE(SceneVehicle, def, position, heading, driver)
SCREE_STORE(WalkKey, time, heading, pace)
SCREE_STORE(WalkerDef, position, heading, speed, mass, script, route, first_person)
SCREE_STORE(RagdollDef, position, height, heading, lean, velocity, mass)
SCREE_STORE(PropDef, shape, size, mass, friction, position, height, heading, color)
SCREE_STORE(ShotDef, time, position, from, radius, height)
SCREE_STORE(EarthworkDef, time, kind, position, radius)
SCREE_STORE(Place, position, y)
SCREE_STORE(TunnelDef, time, points, width, height, speed)
SCREE_STORE_DECLARED(Weapon, weapon, pattern, energy, radius, depth, max_toughness, kick, digs)

// Solids

static void transfer(ByteWriter& out, const SceneMaterial& material) {
    out(static_cast<const Material&>(material), material.image);
}
static void transfer(ByteReader& in, SceneMaterial& material) {
    in(static_cast<Material&>(material), material.image);
}
static void transfer(auto& io, Is<BlockDef> auto& block) {
    transfer_tree(io, block, 0);
}
static void transfer(auto& io, Is<FieldNode> auto& node) {
    transfer_tree(io, node, 0);
}
SCREE_STORE(Repeat, count, step, turn)
SCREE_STORE(Animated, mean, keys, loop, amplitude, period, phase)
SCREE_STORE(BlobDef, position, radius)
SCREE_STORE(NoiseDef, amplitude, wavelength, octaves, seed, offset)
SCREE_STORE(LayerDef, material, thickness)
SCREE_STORE(MaterialRule, name, material)
SCREE_STORE(SpringDef, rate, until, life, radius, blend, velocity, spread, drag)
SCREE_STORE(SolidSource, method, material, interior, cell, dice, blocks, model, scale, thickness, materials,
            field, bounds, spring)
SCREE_STORE(SolidPlacement, place, height, heading)
SCREE_STORE_DECLARED(SceneSolid, solid, name, source, placement, copies, on_ground, anchors, bonded_to,
                     stress, breakup, fixed, velocity, spin, refresh)
SCREE_STORE(HitDef, time, solid, position, from, direction, weapon)
SCREE_STORE(SolidBudget, hits_per_step, stress_per_step, pieces, critical_mass)
SCREE_STORE(SolidsDef, materials, solids, hits, budget)

static void transfer(ByteWriter& out, const std::shared_ptr<const SolidsDef>& solids) {
    out(solids != nullptr);
    if (solids)
        out(*solids);
}
static void transfer(ByteReader& in, std::shared_ptr<const SolidsDef>& solids) {
    solids = in.read<bool>() ? std::make_shared<const SolidsDef>(in.read<SolidsDef>()) : nullptr;
}

// The scene

SCREE_STORE(SkyDef, sun_heading, sun_elevation, visibility, space)
SCREE_STORE(ColorStop, height, color)
SCREE_STORE(OverlayLine, points, width, color, dash, smooth)
SCREE_STORE(ColoringDef, by_height, water_level, overlay, lines)
SCREE_STORE(CameraDef, position, target)
SCREE_STORE(HintDef, text, position, radius)
SCREE_STORE_DECLARED(SceneDef, scene, name, terrain, soils, paint, patches, vehicles, walkers, ragdolls,
                     props, shots, earthworks, tunnels, solids, weapon, player, camera, hints, demo, coloring,
                     sky, soil_cell, cave_cell, gravity, rate, seconds, memory_cap)

// NOLINTEND(misc-use-anonymous-namespace)

void transfer(ByteWriter& out, const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    out(std::string(text.begin(), text.end()));
}

void transfer(ByteReader& in, fs::path& path) {
    constexpr std::size_t max_size = 4096;
    const auto text = in.read<std::string>();
    if (!in.require(text.size() <= max_size && text.find('\0') == std::string::npos, "a path is impossible"))
        return;
    try {
        path = std::u8string(text.begin(), text.end());
    } catch (const std::system_error&) { // Where paths are UTF-16.
        in.require(false, "a path is not UTF-8");
    }
}

void for_each_path(SceneDef& scene, const VisitPath& visit) {
    const VisitPath visit_if_set = [&](fs::path& path) {
        if (!path.empty())
            visit(path);
    };
    visit_if_set(scene.terrain.file);
    visit_if_set(scene.coloring.overlay);
    for (PaintRule& rule : scene.paint)
        visit_if_set(rule.image);
    for (SceneVehicle& vehicle : scene.vehicles)
        visit_if_set(vehicle.def.appearance.model);
    if (!scene.solids)
        return;
    // Copies of a scene share their solids.
    const auto solids = std::make_shared<SolidsDef>(*scene.solids);
    for (SceneMaterial& material : solids->materials)
        visit_if_set(material.image);
    for (SceneSolid& solid : solids->solids) {
        visit_if_set(solid.source.model);
        if (solid.source.field)
            visit_paths(*solid.source.field, visit_if_set);
    }
    scene.solids = solids;
}

} // namespace scree
