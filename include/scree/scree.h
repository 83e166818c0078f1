// Scree for C99, and for whatever can call it. docs/c-api.md has the rules in full. In short:
//
// - A call returns a status, and writes its results through its last arguments. A negative status is an
//   error, which `scree_last_error` explains.
// - A struct that begins with `struct_size` is a definition. Fill it with its `_init` function, then change
//   what you need. Later versions add fields only at its end. Every other struct stays as it is for good.
// - A call copies what it needs of its arguments. A pointer may be null only where that is said, or where its
//   count is 0.
// - Metres, kilograms, seconds and radians; right-handed; Y is up.
//
// Each name stands for the C++ one that it resembles, whose header and manual page say more.
#ifndef SCREE_SCREE_H
#define SCREE_SCREE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(performance-enum-size, modernize-redundant-void-arg, readability-enum-initial-value): it is C.

// ---- Statuses and handles ----

/// It rises with each release that adds to this header.
enum { SCREE_API_VERSION = 1 };

typedef int32_t ScreeStatus;
enum {
    SCREE_OK = 0,
    SCREE_NOTHING = 1,        ///< A query found nothing, and wrote nothing. It is no error.
    SCREE_INVALID_VALUE = -1, ///< Null, not finite, out of range, or at odds with another value.
    SCREE_OVER_LIMIT = -2,    ///< Larger than a documented limit.
    SCREE_NOT_FOUND = -3,     ///< No such solid, tile, patch or other object.
    SCREE_BAD_FORMAT = -4,    ///< Bytes that are truncated, damaged or of an unknown kind.
    SCREE_SYSTEM = -5,        ///< The operating system refused.
    /// Unlike the others, these two may come halfway through a change. That world then refuses every call.
    SCREE_OUT_OF_MEMORY = -6,
    SCREE_INTERNAL = -7
};

/// 0 is false, and anything else true.
typedef uint8_t ScreeBool;

/// The library's `SCREE_API_VERSION`. It must be at least the program's.
int32_t scree_api_version(void);
/// Why this thread's last failed call failed, in UTF-8. Never null. It holds until the thread's next failure.
const char* scree_last_error(void);

// Handles may be destroyed in any order, and destroying null does nothing.

typedef struct ScreeWorld ScreeWorld;
typedef struct ScreePlanet ScreePlanet;
typedef struct ScreeSolid ScreeSolid;
typedef struct ScreeField ScreeField;
typedef struct ScreeSnapshot ScreeSnapshot;
typedef struct ScreeSender ScreeSender;
typedef struct ScreeReceiver ScreeReceiver;
/// Owns the arrays that a call hands back, until it is next used or destroyed. Keep one for each thread.
typedef struct ScreeBuffer ScreeBuffer;

ScreeStatus scree_buffer_create(ScreeBuffer** buffer);
void scree_buffer_destroy(ScreeBuffer* buffer);

/// Lends Scree the host's threads. It is copied, and `user` must outlive whatever was given it.
typedef struct ScreeExecutor {
    void* user;
    int32_t thread_count; ///< How many tasks can run at once, counting the calling thread.
    /// Calls `task(context, i)` for each i from 0 to `count` - 1, on any threads, and waits for them all.
    void (*run)(void* user, int32_t count, void (*task)(void* context, int32_t index), void* context);
} ScreeExecutor;

// ---- Geometry ----

typedef struct ScreeVec3 {
    float x, y, z;
} ScreeVec3;

typedef struct ScreeDVec3 {
    double x, y, z;
} ScreeDVec3;

/// On the horizontal plane.
typedef struct ScreeDVec2 {
    double x, z;
} ScreeDVec2;

/// Of unit length. No rotation is {0, 0, 0, 1}.
typedef struct ScreeQuat {
    float x, y, z, w;
} ScreeQuat;

typedef struct ScreePose {
    ScreeDVec3 position;
    ScreeQuat rotation;
} ScreePose;

typedef struct ScreeBox {
    ScreeDVec3 min, max;
} ScreeBox;

typedef struct ScreeRay {
    ScreeDVec3 origin;
    ScreeVec3 direction; ///< Any length but zero.
    double max_distance;
} ScreeRay;

typedef uint16_t ScreeMaterialId;

typedef struct ScreeVertex {
    ScreeVec3 position, normal;
    float u, v;
} ScreeVertex;

/// What one triangle shows.
typedef struct ScreeFacet {
    ScreeMaterialId material;
    ScreeBool broken; ///< A cut or a break has laid it bare.
    uint32_t lump;
} ScreeFacet;

/// Multiplies the colour of a material. 255 changes nothing.
typedef struct ScreeTint {
    uint8_t r, g, b, ambient;
} ScreeTint;

/// Indexed triangles, counter-clockwise as seen from outside. It owns nothing.
typedef struct ScreeMesh {
    ScreeDVec3 origin; ///< Vertex positions are relative to this.
    const ScreeVertex* vertices;
    size_t vertex_count;
    const uint32_t* indices;
    size_t index_count;
    const ScreeFacet* facets;
    size_t facet_count; ///< One for each triangle, or none.
    const ScreeTint* tints;
    size_t tint_count; ///< One for each vertex, or none.
} ScreeMesh;

typedef int32_t ScreeShapeKind;
enum {
    SCREE_SHAPE_SPHERE = 0,      ///< `radius`
    SCREE_SHAPE_CAPSULE = 1,     ///< `radius`, and the `half_height` of its cylinder, along Y.
    SCREE_SHAPE_CUBOID = 2,      ///< `half_extents`
    SCREE_SHAPE_CYLINDER = 3,    ///< `radius`, and `half_height` along Y.
    SCREE_SHAPE_CONVEX_HULL = 4, ///< 4 to 256 `points`.
    SCREE_SHAPE_MESH = 5         ///< A closed `mesh`, and its `scale`.
};

/// Centred on its pose. Only the fields of its kind are read.
typedef struct ScreeShape {
    ScreeShapeKind kind;
    float radius, half_height;
    ScreeVec3 half_extents;
    const ScreeVec3* points;
    size_t point_count;
    const ScreeMesh* mesh;
    float scale;
} ScreeShape;

typedef struct ScreeRepairOptions {
    size_t struct_size;
    double weld;      ///< m. Cracks no wider than this are shut. -1: it follows from the size of the mesh.
    double thickness; ///< m. Open surfaces become walls this thick. With 0 their holes are closed.
} ScreeRepairOptions;
ScreeStatus scree_repair_options_init(ScreeRepairOptions* options, size_t size);

/// Turns a mesh as an artist left it into a closed one. `options` may be null.
ScreeStatus scree_mesh_repair(const ScreeMesh* mesh, const ScreeRepairOptions* options, ScreeBuffer* buffer,
                              ScreeMesh* repaired);

// ---- Materials and soils ----

/// sRGB, 0 to 1.
typedef struct ScreeColor {
    float r, g, b;
} ScreeColor;

/// The stresses at which a solid gives way, in Pa.
typedef struct ScreeStrength {
    float compression, tension, shear;
} ScreeStrength;

typedef struct ScreeMaterial {
    size_t struct_size;
    const char* name; ///< UTF-8, as all text is. Null is empty.
    ScreeColor color;
    float wetness;            ///< For renderers: 0 to 1.
    float grip;               ///< Multiplies a tyre's friction.
    float rolling_resistance; ///< Share of a wheel's load.
    float softness;           ///< Multiplies the rate of deformation. 0 is rigid.
    float density;            ///< kg/m³
    float toughness;          ///< J that a hit spends on each m³ that it removes.
    ScreeStrength strength;
    ScreeBool has_inner_color;
    ScreeColor inner_color; ///< For renderers: where it has broken.
    const char* texture;    ///< For renderers.
} ScreeMaterial;
ScreeStatus scree_material_init(ScreeMaterial* material, size_t size);

typedef struct ScreeSoilLayer {
    const ScreeMaterial* material; ///< Null: the default.
    float thickness;
} ScreeSoilLayer;

typedef struct ScreeGraphPoint {
    float x, y;
} ScreeGraphPoint;

/// Straight lines between points, in order of rising x, and level beyond them.
typedef struct ScreeGraph {
    const ScreeGraphPoint* points;
    size_t point_count;
} ScreeGraph;

typedef struct ScreeGraphPair {
    ScreeGraph displacement;    ///< Speed in m/s to depth in m.
    ScreeGraph load_multiplier; ///< Load in N to a factor.
} ScreeGraphPair;

/// Where displaced soil goes.
typedef struct ScreeBerm {
    const float* profile; ///< The share of each ring round the tyre, nearest first.
    size_t profile_count;
    float width, max_height;
    float compaction; ///< The share that is squeezed, not heaped.
} ScreeBerm;

/// A soil as terramechanics measures it.
typedef struct ScreeBekker {
    size_t struct_size;
    float n, kc, kphi; ///< p = (kc / b + kphi) z^n, in N and m.
    float cohesion;    ///< Pa
    float friction_angle;
    float shear_modulus; ///< m
    float density;
    float slip_sinkage, ploughing;
} ScreeBekker;
ScreeStatus scree_bekker_init(ScreeBekker* bekker, size_t size);

typedef int32_t ScreeSoilModel;
enum { SCREE_SOIL_GRAPHS = 0, SCREE_SOIL_BEKKER = 1 };

/// The defaults make a plain mud.
typedef struct ScreeSoil {
    size_t struct_size;
    const char* name;
    const ScreeSoilLayer* layers; ///< From the surface down, 1 to `SCREE_MAX_LAYERS`.
    size_t layer_count;
    ScreeGraphPair normal_speed, longitudinal_slip, lateral_slip;
    float standard_depth;        ///< m above the floor at which it starts to harden.
    ScreeGraph depth_multiplier; ///< In place of that, if it has any points.
    ScreeBerm berm;
    float repose_angle;
    ScreeSoilModel model;
    const ScreeBekker* bekker; ///< May be null, unless the model is Bekker's.
} ScreeSoil;
ScreeStatus scree_soil_init(ScreeSoil* soil, size_t size);

/// The material of a soil's layer is soil * `SCREE_MAX_LAYERS` + layer.
enum { SCREE_MAX_LAYERS = 4, SCREE_NO_MATERIAL = 65535 };

// ---- Planets ----

/// Positive to the north and to the east.
typedef struct ScreeLatLon {
    double latitude, longitude;
} ScreeLatLon;

/// A triangle of a planet's surface. Level 0 has 20, and each level four times as many as the last.
typedef struct ScreePatchId {
    int32_t level;
    uint64_t index;
} ScreePatchId;

typedef struct ScreeRange {
    float min, max;
} ScreeRange;

/// Lays a soil wherever all its ranges hold.
typedef struct ScreeSoilZone {
    size_t struct_size;
    uint8_t soil;
    ScreeRange height, slope, temperature, moisture;
} ScreeSoilZone;
ScreeStatus scree_soil_zone_init(ScreeSoilZone* zone, size_t size);

typedef struct ScreeRoad {
    size_t struct_size;
    const ScreeLatLon* points;
    size_t point_count;
    float width, verge, smoothing;
    uint8_t soil;
} ScreeRoad;
ScreeStatus scree_road_init(ScreeRoad* road, size_t size);

/// A hill, a hollow, a level plot or a marsh.
typedef struct ScreeLandmark {
    size_t struct_size;
    ScreeLatLon place;
    float radius, bank, flatten, rise, moisture;
} ScreeLandmark;
ScreeStatus scree_landmark_init(ScreeLandmark* landmark, size_t size);

/// Heights row after row from the north, each from 180 degrees west.
typedef struct ScreeGlobalMap {
    int32_t columns, rows;
    const float* heights;
    size_t height_count;
} ScreeGlobalMap;

typedef int32_t ScreeLandform;
enum { SCREE_LANDFORM_EARTH = 0, SCREE_LANDFORM_MOON = 1 };

typedef struct ScreePlanetDef {
    size_t struct_size;
    double inner_radius, outer_radius; ///< All ground lies between them.
    double datum;                      ///< m above the inner radius at which heights are zero.
    ScreeLandform landform;
    uint32_t seed;
    ScreeGlobalMap map;
    const ScreeSoilZone* zones;
    size_t zone_count;
    const ScreeRoad* roads;
    size_t road_count;
    const ScreeLandmark* landmarks;
    size_t landmark_count;
} ScreePlanetDef;
ScreeStatus scree_planet_def_init(ScreePlanetDef* def, size_t size);

typedef struct ScreePlanetInfo {
    double radius;         ///< m from the centre to the datum.
    int32_t physics_level; ///< Of the patches that have charts.
} ScreePlanetInfo;

typedef struct ScreeLand {
    float height; ///< m above the datum.
    float temperature, moisture, road;
} ScreeLand;

/// `def` may be null. Any number of threads may use a planet at once.
ScreeStatus scree_planet_create(const ScreePlanetDef* def, ScreePlanet** planet);
void scree_planet_destroy(ScreePlanet* planet);
ScreeStatus scree_planet_info(const ScreePlanet* planet, ScreePlanetInfo* info);
/// The point of the undeformed ground at a place.
ScreeStatus scree_planet_ground_at(const ScreePlanet* planet, ScreeLatLon place, ScreeDVec3* point);
/// The land in each of `count` directions, less what is too fine for samples `spacing` metres apart.
ScreeStatus scree_planet_sample(const ScreePlanet* planet, const ScreeDVec3* directions, size_t count,
                                double spacing, ScreeLand* lands);
/// On the ground at the patch's middle, with Y up. A patch's chart is in this frame.
ScreeStatus scree_planet_frame_of(const ScreePlanet* planet, ScreePatchId patch, ScreePose* frame);

ScreeStatus scree_patch_at(ScreeDVec3 direction, int32_t level, ScreePatchId* patch);
/// Writes three directions of unit length, counter-clockwise from above.
ScreeStatus scree_patch_corners(ScreePatchId patch, ScreeDVec3* corners);
/// Those that share a corner with it.
ScreeStatus scree_patch_neighbors(ScreePatchId patch, ScreeBuffer* buffer, const ScreePatchId** neighbors,
                                  size_t* count);

// ---- Worlds ----

typedef struct ScreeWorldDef {
    size_t struct_size;
    int32_t columns, rows;
    // Each of these four holds `columns` x `rows` values, row after row, or none.
    const float* heights; ///< m above `origin`. None: level.
    size_t height_count;
    const uint8_t* soil_map; ///< Indices into `soils`. None: all the first.
    size_t soil_map_count;
    const float* floor_depths; ///< m down to fully compressed. None: each soil's own depth.
    size_t floor_depth_count;
    const uint8_t* holes; ///< Non-zero removes the cell whose first sample this is.
    size_t hole_count;
    ScreeDVec3 origin;
    ScreeDVec2 column_step, row_step;
    double soil_cell, cave_cell; ///< m between the finest samples.
    const ScreeSoil* soils;      ///< 1 to 64.
    size_t soil_count;
    const ScreePlanet* planet;     ///< In place of the map. May be null.
    const ScreeExecutor* executor; ///< Null: all work is on the calling thread.
    size_t memory_cap;             ///< Bytes. Near it, the oldest ruts fade. 0: no cap.
    ScreeVec3 gravity;
    float teleport_speed;    ///< m/s. A wheel that moves faster has jumped, and is not swept.
    int32_t max_patches;     ///< Of a planet, that keep their maps while they are not in use.
    int32_t hits_per_step;   ///< Hits and edits beyond this wait, in order.
    int32_t stress_per_step; ///< Bonds that the stress solver visits.
    int32_t max_pieces;      ///< With more loose pieces than this, the lightest are retired.
    float critical_mass;     ///< kg. A lighter piece crumbles away.
    ScreeBool scalar;        ///< Use no SIMD. Results are the same.
} ScreeWorldDef;
ScreeStatus scree_world_def_init(ScreeWorldDef* def, size_t size);

/// `def` may be null, for 256 m of level mud. One thread at a time may change a world. Between changes, any
/// number may make the calls that take it as const.
ScreeStatus scree_world_create(const ScreeWorldDef* def, ScreeWorld** world);
void scree_world_destroy(ScreeWorld* world);

ScreeStatus scree_world_add_material(ScreeWorld* world, const ScreeMaterial* material, ScreeMaterialId* id);
/// Overwrites an initialised `material`. Its text holds until the world next changes.
ScreeStatus scree_world_material(const ScreeWorld* world, ScreeMaterialId id, ScreeMaterial* material);
ScreeStatus scree_world_set_soil(ScreeWorld* world, int32_t index, const ScreeSoil* soil);
/// Builds a patch's chart ahead of need. It may be called on any thread at any time, even during a step.
ScreeStatus scree_world_prepare(const ScreeWorld* world, ScreePatchId patch);
/// Undoes every change to the ground within `box`. With null it undoes all, and removes every solid.
ScreeStatus scree_world_reset(ScreeWorld* world, const ScreeBox* box);
/// Equal for equal worlds, on any thread count or instruction set.
ScreeStatus scree_world_hash(const ScreeWorld* world, uint64_t* hash);

/// In m³. Removed + added = heaped + compacted + carried.
typedef struct ScreeSoilVolumes {
    double removed, added, heaped, compacted, carried;
} ScreeSoilVolumes;

typedef struct ScreeSolidTotals {
    double removed, added, retired; ///< m³
    uint64_t pieces_detached, pieces_retired, bonds_broken;
    int32_t loose, hits_waiting, settling;
} ScreeSolidTotals;

ScreeStatus scree_world_soil_volumes(const ScreeWorld* world, ScreeSoilVolumes* volumes);
ScreeStatus scree_world_solid_totals(const ScreeWorld* world, ScreeSolidTotals* totals);

// ---- Wheels, bodies and blades ----

/// Its axle is along local X. Unrotated, it rolls toward +Z.
typedef struct ScreeWheel {
    float radius, width;
} ScreeWheel;

typedef struct ScreeWheelImprint {
    size_t struct_size;
    ScreeWheel wheel;
    ScreePose from, to;      ///< At the start and the end of the step, within a radius of the ground.
    float load;              ///< N
    float normal_speed;      ///< m/s at which the vehicle closes on the ground.
    float longitudinal_slip; ///< m/s: tread speed less forward speed.
    float lateral_slip;      ///< m/s along the axle.
    ScreeBool seated;        ///< Both poses came from `scree_world_wheel_contact`.
} ScreeWheelImprint;
ScreeStatus scree_wheel_imprint_init(ScreeWheelImprint* imprint, size_t size);

typedef struct ScreeBodyImprint {
    size_t struct_size;
    ScreeShape shape;
    ScreePose from, to; ///< With its underside within 0.1 m of the ground.
    float load;         ///< N
    float impact;       ///< J with which it lands in this step.
} ScreeBodyImprint;
ScreeStatus scree_body_imprint_init(ScreeBodyImprint* imprint, size_t size);

/// A plate. Unrotated, it stands upright and faces +Z.
typedef struct ScreeBlade {
    float width, height;
} ScreeBlade;

typedef struct ScreeBladeImprint {
    size_t struct_size;
    ScreeBlade blade;
    ScreePose from, to;
} ScreeBladeImprint;
ScreeStatus scree_blade_imprint_init(ScreeBladeImprint* imprint, size_t size);

// These queue an imprint for the next step.

ScreeStatus scree_world_press_wheel(ScreeWorld* world, const ScreeWheelImprint* imprint);
ScreeStatus scree_world_press_body(ScreeWorld* world, const ScreeBodyImprint* imprint);
ScreeStatus scree_world_press_blade(ScreeWorld* world, const ScreeBladeImprint* imprint);

typedef struct ScreeWheelCast {
    size_t struct_size;
    ScreeWheel wheel;
    ScreePose start;
    ScreeVec3 direction;
    float max_distance;
} ScreeWheelCast;
ScreeStatus scree_wheel_cast_init(ScreeWheelCast* cast, size_t size);

typedef struct ScreeWheelHit {
    float distance; ///< Negative if it starts in the ground.
    ScreeDVec3 position;
    ScreeVec3 normal, rest_normal; ///< With and without ruts and berms.
    float sinkage;
    ScreeMaterialId material;
} ScreeWheelHit;

/// Where a wheel that moves along a line first touches the ground, or `SCREE_NOTHING`.
ScreeStatus scree_world_cast_wheel(const ScreeWorld* world, const ScreeWheelCast* cast, ScreeWheelHit* hit);

typedef struct ScreeWheelContactQuery {
    size_t struct_size;
    ScreeWheel wheel;
    ScreePose pose;
    ScreeVec3 direction; ///< The way that the wheel can move, as on its suspension.
    float load;          ///< N at `pose`.
    float stiffness;     ///< N/m by which that falls along `direction`: its spring, or mass / dt².
    ScreeVec3 velocity;
    float spin;  ///< rad/s, positive forward.
    float dt;    ///< Since the last query for this wheel.
    float churn; ///< From that query's answer.
    float gravity;
} ScreeWheelContactQuery;
ScreeStatus scree_wheel_contact_query_init(ScreeWheelContactQuery* query, size_t size);

/// Forces are on the wheel, in N. Resistance is like friction: it must never reverse the motion.
typedef struct ScreeWheelContact {
    float distance; ///< Along the direction, to where the soil carries `load`.
    float load, sinkage;
    ScreeVec3 normal, rest_normal;
    ScreeMaterialId material;
    ScreeBool on_firm_base;
    float traction, free_traction, max_traction;
    float resistance_ahead, resistance_behind;
    float lateral_force, max_lateral_force;
    float churn;
} ScreeWheelContact;

/// Where a wheel settles in Bekker soil. `SCREE_NOTHING` if it is in the air, or the soil uses the graphs.
ScreeStatus scree_world_wheel_contact(const ScreeWorld* world, const ScreeWheelContactQuery* query,
                                      ScreeWheelContact* contact);

typedef struct ScreeBladeContact {
    ScreeVec3 force; ///< N, on the blade.
    ScreeDVec3 position;
    float cut_depth;
    float heap; ///< m³ of loose soil ahead of it.
} ScreeBladeContact;

/// What resists a blade at `sweep.to`. `SCREE_NOTHING` if it is still, or meets no soil.
ScreeStatus scree_world_blade_contact(const ScreeWorld* world, const ScreeBladeImprint* sweep, float gravity,
                                      ScreeBladeContact* contact);

// ---- Edits and damage ----

/// Stands for a solid of one world. Once the solid is gone, the id is stale for good.
typedef struct ScreeSolidId {
    uint32_t index;      ///< Small, and used again: fit to index the host's own arrays.
    uint32_t generation; ///< 0 is no solid.
} ScreeSolidId;

typedef int32_t ScreeOperation;
enum { SCREE_OPERATION_REMOVE = 0, SCREE_OPERATION_ADD = 1, SCREE_OPERATION_PAINT = 2 };

typedef struct ScreeEdit {
    size_t struct_size;
    ScreeShape shape;
    ScreePose pose;
    ScreeOperation operation;
    ScreeMaterialId material;
    float max_toughness; ///< J/m³. It leaves alone what of a solid is tougher.
    ScreeSolidId target; ///< It changes this solid and nothing else. Unset: all that it reaches.
    float min_roof;      ///< m. A removal that leaves this much ground overhead makes a cave.
} ScreeEdit;
ScreeStatus scree_edit_init(ScreeEdit* edit, size_t size);

typedef struct ScreeCrater {
    size_t struct_size;
    ScreeDVec3 center;
    float radius, depth;
    float rim; ///< The share of the soil that lands in a rim.
} ScreeCrater;
ScreeStatus scree_crater_init(ScreeCrater* crater, size_t size);

typedef int32_t ScreePattern;
enum {
    SCREE_PATTERN_BALL = 0,
    SCREE_PATTERN_PUNCH = 1,
    SCREE_PATTERN_SHATTER = 2,
    SCREE_PATTERN_SLICE = 3,
    SCREE_PATTERN_CRACK = 4
};

/// Damage to solids.
typedef struct ScreeHit {
    size_t struct_size;
    ScreeDVec3 position;
    ScreeVec3 direction;
    ScreePattern pattern;
    float energy; ///< J. With the toughness of what it strikes, it gives the radius.
    float radius; ///< In place of that, if it is not 0.
    float depth;  ///< That a punch or a shatter reaches. 0: one radius.
    float max_toughness;
    float kick; ///< m/s at which it throws small pieces.
    uint32_t seed;
    uint64_t source; ///< Of one source's hits on a solid in a step, only the strongest counts. 0: none.
    ScreeSolidId target;
} ScreeHit;
ScreeStatus scree_hit_init(ScreeHit* hit, size_t size);

/// A crater in the ground, and a hit on every solid within the same radius.
typedef struct ScreeBlast {
    size_t struct_size;
    ScreeDVec3 center;
    float radius, depth, rim;
    ScreeVec3 direction;
    ScreePattern pattern;
    float max_toughness, kick;
    uint32_t seed;
} ScreeBlast;
ScreeStatus scree_blast_init(ScreeBlast* blast, size_t size);

// These queue a change for the next step.

ScreeStatus scree_world_apply_edit(ScreeWorld* world, const ScreeEdit* edit);
ScreeStatus scree_world_apply_crater(ScreeWorld* world, const ScreeCrater* crater);
ScreeStatus scree_world_apply_hit(ScreeWorld* world, const ScreeHit* hit);
ScreeStatus scree_world_apply_blast(ScreeWorld* world, const ScreeBlast* blast);

// ---- Fields ----

typedef struct ScreeBlob {
    ScreeVec3 center;
    float radius;
} ScreeBlob;

typedef struct ScreeFieldNoise {
    size_t struct_size;
    float amplitude, wavelength;
    int32_t octaves;
    uint32_t seed;
} ScreeFieldNoise;
ScreeStatus scree_field_noise_init(ScreeFieldNoise* noise, size_t size);

typedef struct ScreeFieldLayer {
    ScreeMaterialId material;
    float thickness;
} ScreeFieldLayer;

// A field is a function of position that is negative inside. It never changes: each of these makes a new one,
// and those that it was made from may then be destroyed. `blend` rounds a crease over that many metres.

/// `pose` may be null.
ScreeStatus scree_field_shape(const ScreeShape* shape, const ScreePose* pose, ScreeField** result);
ScreeStatus scree_field_torus(float radius, float tube_radius, ScreeField** result);
/// All that lies below y = 0.
ScreeStatus scree_field_half_space(ScreeField** result);
ScreeStatus scree_field_blobs(const ScreeBlob* blobs, size_t count, float blend, ScreeField** result);
/// `density` is called, on the executor's threads, only while a solid is made. `steepness` is the most that
/// it changes in a metre, or 0 if that is not known.
ScreeStatus scree_field_function(float (*density)(void* user, float x, float y, float z), void* user,
                                 float steepness, ScreeField** result);
ScreeStatus scree_field_united(const ScreeField* field, const ScreeField* other, float blend,
                               ScreeField** result);
ScreeStatus scree_field_minus(const ScreeField* field, const ScreeField* other, float blend,
                              ScreeField** result);
ScreeStatus scree_field_intersected(const ScreeField* field, const ScreeField* other, float blend,
                                    ScreeField** result);
ScreeStatus scree_field_moved(const ScreeField* field, const ScreePose* pose, ScreeField** result);
ScreeStatus scree_field_stretched(const ScreeField* field, ScreeVec3 factors, ScreeField** result);
ScreeStatus scree_field_inflated(const ScreeField* field, float distance, ScreeField** result);
ScreeStatus scree_field_bent(const ScreeField* field, float curvature, ScreeField** result);
ScreeStatus scree_field_twisted(const ScreeField* field, float rate, ScreeField** result);
ScreeStatus scree_field_roughened(const ScreeField* field, const ScreeFieldNoise* noise, ScreeField** result);
ScreeStatus scree_field_made_of(const ScreeField* field, ScreeMaterialId material, ScreeField** result);
/// From its surface inwards.
ScreeStatus scree_field_layered(const ScreeField* field, const ScreeFieldLayer* layers, size_t count,
                                ScreeField** result);
ScreeStatus scree_field_painted(const ScreeField* field, const ScreeField* region, ScreeMaterialId material,
                                ScreeField** result);
void scree_field_destroy(ScreeField* field);

// ---- Solids ----

typedef struct ScreeConvexBlock {
    size_t struct_size;
    ScreeShape shape;
    ScreePose pose;
    ScreeMaterialId material;
    float cell; ///< m. Dices it into cells, between which a load can break it. 0 leaves it whole.
} ScreeConvexBlock;
ScreeStatus scree_convex_block_init(ScreeConvexBlock* block, size_t size);

typedef struct ScreeConvexDef {
    size_t struct_size;
    const ScreeConvexBlock* blocks; ///< Those that touch are bonded.
    size_t block_count;
} ScreeConvexDef;
ScreeStatus scree_convex_def_init(ScreeConvexDef* def, size_t size);

typedef struct ScreeCsgDef {
    size_t struct_size;
    ScreeMesh mesh;           ///< Closed.
    ScreeMaterialId material; ///< Of a mesh that has no facets.
    ScreeMaterialId interior; ///< `SCREE_NO_MATERIAL`: that of the surface nearby.
    float part_size;
} ScreeCsgDef;
ScreeStatus scree_csg_def_init(ScreeCsgDef* def, size_t size);

typedef struct ScreeFieldDef {
    size_t struct_size;
    const ScreeField* field;
    float cell;
    const ScreeBox* bounds; ///< It is cut off here. May be null if the field has bounds of its own.
    size_t max_bytes;
    const ScreeExecutor* executor; ///< May be null.
} ScreeFieldDef;
ScreeStatus scree_field_def_init(ScreeFieldDef* def, size_t size);

/// A small planet as a height map: the outermost surface of a field, as seen from the origin.
typedef struct ScreeRadialDef {
    size_t struct_size;
    const ScreeField* field;
    float cell;
    const ScreeExecutor* executor; ///< May be null.
} ScreeRadialDef;
ScreeStatus scree_radial_def_init(ScreeRadialDef* def, size_t size);

typedef struct ScreeVoxel {
    int32_t x, y, z;
    ScreeMaterialId material;
    ScreeTint tint;
} ScreeVoxel;

/// Give one of `shape`, `field` and `voxels`.
typedef struct ScreeVoxelDef {
    size_t struct_size;
    const ScreeShape* shape;
    ScreePose pose;          ///< Of the shape.
    const ScreeField* field; ///< It must have bounds of its own.
    const ScreeVoxel* voxels;
    size_t voxel_count;
    double cell;
    ScreeMaterialId material; ///< Of a shape.
    ScreeBool ambient_occlusion;
    size_t max_bytes;
    const ScreeExecutor* executor; ///< May be null.
} ScreeVoxelDef;
ScreeStatus scree_voxel_def_init(ScreeVoxelDef* def, size_t size);

// A `ScreeSolid` never changes, and belongs to no world. Everything about it is in its own frame.

ScreeStatus scree_solid_create_convex(const ScreeConvexDef* def, ScreeSolid** solid);
ScreeStatus scree_solid_create_csg(const ScreeCsgDef* def, ScreeSolid** solid);
ScreeStatus scree_solid_create_field(const ScreeFieldDef* def, ScreeSolid** solid);
ScreeStatus scree_solid_create_radial(const ScreeRadialDef* def, ScreeSolid** solid);
ScreeStatus scree_solid_create_voxel(const ScreeVoxelDef* def, ScreeSolid** solid);
void scree_solid_destroy(ScreeSolid* solid);

typedef struct ScreeSymmetric {
    double xx, yy, zz, xy, xz, yz;
} ScreeSymmetric;

typedef struct ScreeMassProperties {
    double volume, mass;
    ScreeDVec3 center;
    ScreeSymmetric inertia; ///< kg m², about the centre.
} ScreeMassProperties;

/// Convex hulls, as points.
typedef struct ScreeHulls {
    const ScreeVec3* points;
    size_t point_count;
    const uint32_t* ends; ///< For each hull, one past the index of its last point.
    size_t hull_count;
} ScreeHulls;

/// Parts count from 0. Some may be empty.
ScreeStatus scree_solid_part_count(const ScreeSolid* solid, uint32_t* count);
/// To draw, or as the collider of a static body. A part that is empty or past the end has no triangles.
ScreeStatus scree_solid_part_mesh(const ScreeSolid* solid, uint32_t part, ScreeBuffer* buffer,
                                  ScreeMesh* mesh);
/// As the collider of a moving body.
ScreeStatus scree_solid_part_hulls(const ScreeSolid* solid, uint32_t part, ScreeBuffer* buffer,
                                   ScreeHulls* hulls);
/// The whole surface, closed.
ScreeStatus scree_solid_surface(const ScreeSolid* solid, ScreeBuffer* buffer, ScreeMesh* mesh);
ScreeStatus scree_solid_bounds(const ScreeSolid* solid, ScreeBox* bounds);
/// With the densities of the world's materials. With null, all have the default's.
ScreeStatus scree_solid_mass_properties(const ScreeSolid* solid, const ScreeWorld* world,
                                        ScreeMassProperties* properties);

/// Puts a copy of a solid in a world. Whatever part of it no anchor holds is loose, and the host's to move.
typedef struct ScreeSolidDef {
    size_t struct_size;
    const ScreeSolid* solid;
    ScreePose pose;
    const ScreeBox* anchors; ///< In its own frame. What lies in these is clamped in place.
    size_t anchor_count;
    const ScreeSolidId* bonded_to; ///< Anchored solids that hold it up wherever it touches them.
    size_t bonded_to_count;
    ScreeBool on_ground; ///< It stands wherever it touches the ground.
    ScreeBool stress;    ///< Overloaded bonds break.
    float breakup;       ///< It breaks up once it has lost this share of its mass. 1: never.
    uint64_t user_data;  ///< Its pieces have the same.
} ScreeSolidDef;
ScreeStatus scree_solid_def_init(ScreeSolidDef* def, size_t size);

typedef struct ScreeSolidState {
    ScreePose pose;
    ScreeBool loose;
    uint64_t user_data;
} ScreeSolidState;

ScreeStatus scree_world_add_solid(ScreeWorld* world, const ScreeSolidDef* def, ScreeSolidId* id);
ScreeStatus scree_world_remove_solid(ScreeWorld* world, ScreeSolidId id);
ScreeStatus scree_world_replace_solid(ScreeWorld* world, ScreeSolidId id, const ScreeSolid* solid);
/// Call it before each step for the solids that have moved.
ScreeStatus scree_world_move_solid(ScreeWorld* world, ScreeSolidId id, const ScreePose* pose);
/// Something bears on a point of a solid, with a force in N, during the next step.
ScreeStatus scree_world_press_solid(ScreeWorld* world, ScreeSolidId id, ScreeDVec3 point, ScreeVec3 force);
ScreeStatus scree_world_solids(const ScreeWorld* world, ScreeBuffer* buffer, const ScreeSolidId** ids,
                               size_t* count);
ScreeStatus scree_world_solid_state(const ScreeWorld* world, ScreeSolidId id, ScreeSolidState* state);
/// A solid as it is now. The two share their memory, so a hit costs more until the copy is destroyed.
ScreeStatus scree_world_copy_solid(const ScreeWorld* world, ScreeSolidId id, ScreeSolid** solid);

// ---- The ground ----

enum {
    SCREE_MAP_LEVEL = -1, ///< The map's own samples. Level 0 has the soil cell, and each next one twice that.
    SCREE_TILE_CELLS = 32, ///< Along a tile's side.
    SCREE_CAVE_CELLS = 16  ///< Along the side of a block of cave.
};

/// A square of deformed ground, whose first sample is (x, z) * `SCREE_TILE_CELLS`.
typedef struct ScreeTileId {
    int32_t level, x, z;
} ScreeTileId;

typedef struct ScreeCaveId {
    int32_t x, y, z;
} ScreeCaveId;

/// A rectangle of samples on one level.
typedef struct ScreeRegion {
    int32_t level, x, z, columns, rows;
} ScreeRegion;

/// Sample (x, z) is at origin + x * column_step + z * row_step.
typedef struct ScreeLattice {
    ScreeDVec3 origin;
    ScreeDVec2 column_step, row_step;
} ScreeLattice;

typedef struct ScreeSurface {
    ScreeDVec3 position;
    ScreeVec3 normal;
    ScreeMaterialId material;
    float change; ///< m: the height now less the height at first.
    double floor; ///< The y, or on a planet the radius, to which wheels can compress it.
} ScreeSurface;

typedef struct ScreeRayHit {
    double distance;
    ScreeDVec3 position;
    ScreeVec3 normal;
    ScreeMaterialId material;
    ScreeSolidId solid; ///< Unset for the ground.
} ScreeRayHit;

/// The ground straight above or below a point. `SCREE_NOTHING` off the map or in a hole.
ScreeStatus scree_world_surface_at(const ScreeWorld* world, ScreeDVec3 point, ScreeSurface* surface);
/// Whether a point is under the surface, and in no cave.
ScreeStatus scree_world_in_ground(const ScreeWorld* world, ScreeDVec3 point, ScreeBool* inside);
/// The first of the ground, a cave's wall and a solid that a ray meets, or `SCREE_NOTHING`.
ScreeStatus scree_world_cast_ray(const ScreeWorld* world, const ScreeRay* ray, ScreeRayHit* hit);
/// The same for `count` rays, of which a miss has an infinite distance. `executor` may be null.
ScreeStatus scree_world_cast_rays(const ScreeWorld* world, const ScreeRay* rays, size_t count,
                                  const ScreeExecutor* executor, ScreeRayHit* hits);

/// Sets the samples of a region of a flat map, in m above the origin.
ScreeStatus scree_world_replace_heights(ScreeWorld* world, const ScreeRegion* region, const float* heights,
                                        size_t count);
/// Opens (non-zero) or closes (zero) the cells of a region on `SCREE_MAP_LEVEL`.
ScreeStatus scree_world_replace_holes(ScreeWorld* world, const ScreeRegion* region, const uint8_t* holes,
                                      size_t count);

// In these, `patch` is null for a flat world. On a planet it picks a chart, and all is in that one's frame.

ScreeStatus scree_ground_lattice(const ScreeWorld* world, const ScreePatchId* patch, int32_t level,
                                 ScreeLattice* lattice);
/// The smallest region that covers `box` as seen from above. With null, the whole map.
ScreeStatus scree_ground_region(const ScreeWorld* world, const ScreePatchId* patch, const ScreeBox* box,
                                int32_t level, ScreeRegion* region);
/// In m above the origin. As in the next four, `count` must be the region's columns x rows.
ScreeStatus scree_ground_read_heights(const ScreeWorld* world, const ScreePatchId* patch,
                                      const ScreeRegion* region, float* heights, size_t count);
/// The same without any tile: the terrain that a host's own renderer draws.
ScreeStatus scree_ground_read_map_heights(const ScreeWorld* world, const ScreePatchId* patch,
                                          const ScreeRegion* region, float* heights, size_t count);
ScreeStatus scree_ground_read_change(const ScreeWorld* world, const ScreePatchId* patch,
                                     const ScreeRegion* region, float* change, size_t count);
ScreeStatus scree_ground_read_materials(const ScreeWorld* world, const ScreePatchId* patch,
                                        const ScreeRegion* region, ScreeMaterialId* materials, size_t count);
/// Non-zero for each cell that is a hole, or of which a cave's mouth takes any.
ScreeStatus scree_ground_read_holes(const ScreeWorld* world, const ScreePatchId* patch,
                                    const ScreeRegion* region, uint8_t* holes, size_t count);
/// For a region that is counted in tiles: 0 where the map shows, otherwise 1 + the finest tile's level.
ScreeStatus scree_ground_read_mask(const ScreeWorld* world, const ScreePatchId* patch,
                                   const ScreeRegion* tiles, uint8_t* mask, size_t count);
/// Every tile that there is to draw.
ScreeStatus scree_ground_tiles(const ScreeWorld* world, const ScreePatchId* patch, ScreeBuffer* buffer,
                               const ScreeTileId** tiles, size_t* count);
/// `SCREE_NOTHING` if there is no such tile, or no longer.
ScreeStatus scree_ground_tile_mesh(const ScreeWorld* world, const ScreePatchId* patch, ScreeTileId tile,
                                   ScreeBuffer* buffer, ScreeMesh* mesh);
/// The triangles between a region's samples, cut off where caves open.
ScreeStatus scree_ground_surface_mesh(const ScreeWorld* world, const ScreePatchId* patch,
                                      const ScreeRegion* region, ScreeBuffer* buffer, ScreeMesh* mesh);

// Caves are in the world's frame, on a planet too.

ScreeStatus scree_world_caves(const ScreeWorld* world, ScreeBuffer* buffer, const ScreeCaveId** blocks,
                              size_t* count);
/// A block's walls, at a `level` from 0, the finest, to 3. `SCREE_NOTHING` if there is no such block.
ScreeStatus scree_world_cave_mesh(const ScreeWorld* world, ScreeCaveId block, int32_t level,
                                  ScreeBuffer* buffer, ScreeMesh* mesh);
/// A block's (`SCREE_CAVE_CELLS` + 1)³ distances to the wall, along x first, and the box that they span.
ScreeStatus scree_world_read_cave(const ScreeWorld* world, ScreeCaveId block, float* distances, size_t count,
                                  ScreeBox* bounds);

// ---- The step ----

typedef struct ScreeGroundChange {
    ScreeBox bounds;
    ScreeBool map; ///< The map's own heights or holes changed, not only tiles.
    float rise;    ///< m: the most that it was raised, which may bury a body.
} ScreeGroundChange;

typedef struct ScreePatchTile {
    ScreePatchId patch;
    ScreeTileId tile;
} ScreePatchTile;

/// How much of one material an edit or a crater moved, in m³.
typedef struct ScreeMovedVolume {
    int32_t edit; ///< Its place among those queued for this step.
    ScreeMaterialId material;
    double removed, added;
} ScreeMovedVolume;

/// Something has come loose. It starts in the frame and at the pose of its parent, which may be itself.
typedef struct ScreePiece {
    ScreeSolidId solid, parent;
    ScreeVec3 kick; ///< m/s on top of the velocity that it has from its parent.
} ScreePiece;

typedef struct ScreePartChange {
    ScreeSolidId solid;
    uint32_t part;
} ScreePartChange;

typedef struct ScreeImpact {
    ScreeSolidId solid;
    ScreeDVec3 position;
    ScreeVec3 direction;
    float radius;
    ScreeMaterialId material;
    double removed, added;
} ScreeImpact;

/// For show: its volume counts as removed.
typedef struct ScreeCrumb {
    ScreeDVec3 position;
    ScreeVec3 velocity;
    float size;
    ScreeMaterialId material;
    ScreeTint tint;
} ScreeCrumb;

typedef struct ScreeError {
    ScreeStatus status;
    const char* message;
} ScreeError;

/// What a step changed. It is the library's, and later versions add to its end.
typedef struct ScreeEvents {
    const ScreeGroundChange* ground_changes;
    size_t ground_change_count;
    const ScreeTileId* tiles; ///< To draw anew, or to drop.
    size_t tile_count;
    const ScreePatchTile* patch_tiles; ///< The same on a planet.
    size_t patch_tile_count;
    const ScreeCaveId* caves; ///< The same for blocks of cave.
    size_t cave_count;
    const ScreeMovedVolume* moved;
    size_t moved_count;
    // Read the next four in order.
    const ScreeSolidId* solids_added; ///< New or replaced, pieces too. Fetch all their parts.
    size_t solids_added_count;
    const ScreePiece* pieces;
    size_t piece_count;
    const ScreePartChange* parts; ///< Of the other solids. Fetch these again.
    size_t part_count;
    const ScreeSolidId* solids_removed;
    size_t solids_removed_count;
    const ScreeImpact* impacts;
    size_t impact_count;
    const ScreeCrumb* crumbs;
    size_t crumb_count;
    const ScreeError* refusals; ///< Edits that were past a limit of a solid's kind.
    size_t refusal_count;
    uint64_t edit_count; ///< Edits, craters and hits since the world was made or reset.
} ScreeEvents;

/// Applies all that is queued, over 0 to 1 s. `events` may be null. They hold until the world's next step.
ScreeStatus scree_world_step(ScreeWorld* world, double dt, const ScreeEvents** events);

// ---- Snapshots ----

typedef struct ScreeBytes {
    const uint8_t* data;
    size_t size;
} ScreeBytes;

/// All that has been done to a world, but not its map. Any thread may use it while the world goes on.
ScreeStatus scree_world_snapshot(const ScreeWorld* world, ScreeSnapshot** snapshot);
/// The snapshot must be of a world with the same definition.
ScreeStatus scree_world_restore(ScreeWorld* world, const ScreeSnapshot* snapshot);
ScreeStatus scree_snapshot_to_bytes(const ScreeSnapshot* snapshot, ScreeBuffer* buffer, ScreeBytes* bytes);
/// The bytes may come from anyone. It refuses those that would take more than `max_memory`, or with 0, 2 GiB.
ScreeStatus scree_snapshot_from_bytes(const void* data, size_t size, size_t max_memory,
                                      ScreeSnapshot** snapshot);
void scree_snapshot_destroy(ScreeSnapshot* snapshot);

// ---- The stream ----

/// Times count flushes.
typedef struct ScreeStreamDef {
    size_t struct_size;
    size_t max_packet; ///< Bytes.
    size_t history;    ///< Bytes that are kept for each peer, to be sent again.
    int32_t packets_per_flush, check_interval, snapshot_interval;
} ScreeStreamDef;
ScreeStatus scree_stream_def_init(ScreeStreamDef* def, size_t size);

/// It may be lost, repeated or overtaken on its way, but must not be joined to another or cut up.
typedef struct ScreePacket {
    uint64_t peer;
    ScreeBytes bytes;
} ScreePacket;

/// Sends all that is done to a world. Use it on the thread that changes the world. `def` may be null.
ScreeStatus scree_sender_create(ScreeWorld* world, const ScreeStreamDef* def, ScreeSender** sender);
void scree_sender_destroy(ScreeSender* sender);
ScreeStatus scree_sender_add_peer(ScreeSender* sender, uint64_t peer);
ScreeStatus scree_sender_remove_peer(ScreeSender* sender, uint64_t peer);
/// Takes what a peer's `scree_receiver_request` gave.
ScreeStatus scree_sender_receive(ScreeSender* sender, uint64_t peer, const void* data, size_t size);
/// What to send now. Call it after each step, or every few. The packets hold until the next call.
ScreeStatus scree_sender_flush(ScreeSender* sender, const ScreePacket** packets, size_t* count);

/// What a receiver lets the stream ask of it.
typedef struct ScreeStreamLimits {
    size_t struct_size;
    int32_t max_inputs, max_patches;
    double max_work, max_reach;
    size_t max_memory, max_snapshot, max_waiting, max_request;
} ScreeStreamLimits;
ScreeStatus scree_stream_limits_init(ScreeStreamLimits* limits, size_t size);

typedef struct ScreeStreamStatus {
    ScreeBool following; ///< It has had a snapshot, and has refused no message since.
    int32_t packets_waiting;
    uint64_t steps, snapshots, checks_passed, repairs;
} ScreeStreamStatus;

/// Applies the stream to a world with the host's definition, which nothing else should change. `limits` may
/// be null.
ScreeStatus scree_receiver_create(ScreeWorld* world, const ScreeStreamLimits* limits,
                                  ScreeReceiver** receiver);
void scree_receiver_destroy(ScreeReceiver* receiver);
ScreeStatus scree_receiver_receive(ScreeReceiver* receiver, const void* data, size_t size);
/// As `scree_world_step`, for the host's next step. `SCREE_NOTHING` if that has not all arrived.
ScreeStatus scree_receiver_step(ScreeReceiver* receiver, const ScreeEvents** events);
/// A packet for the sender, or mostly `SCREE_NOTHING`. Call it once a frame. It holds until the next call.
ScreeStatus scree_receiver_request(ScreeReceiver* receiver, ScreeBytes* packet);
ScreeStatus scree_receiver_status(const ScreeReceiver* receiver, ScreeStreamStatus* status);

// NOLINTEND(performance-enum-size, modernize-redundant-void-arg, readability-enum-initial-value)

#ifdef __cplusplus
}
#endif

#endif
