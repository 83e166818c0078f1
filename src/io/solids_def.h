// A scene's solids as plain data. docs/scene-solids.md describes their keys.
#pragma once

#include "io/scene_def.h"

#include <scree/world.h>

#include <array>

namespace scree {

/// Solids refer to it by its name.
struct SceneMaterial : Material {
    std::filesystem::path image{}; ///< A PNG, in place of the pattern that `texture` names.
};

enum class BlockShape : std::uint8_t { box, cylinder, sphere, hull };

/// Copy n is moved by n steps, and then turned n times about the Y axis of the frame that holds it.
struct Repeat {
    int count = 1;
    Vec3 step{};    ///< m
    float turn = 0; ///< Degrees.
};

/// A convex shape or, if it has `blocks`, a group.
struct BlockDef {
    BlockShape shape = BlockShape::box;
    Vec3 size{1, 1, 1};         ///< m, of a box.
    float radius = 0.5f;        ///< m
    float height = 1;           ///< m, of a cylinder, which stands along Y.
    int sides = 16;             ///< Of a cylinder.
    std::vector<Vec3> points{}; ///< Of a hull.
    std::vector<BlockDef> blocks{};

    Vec3 position{};
    Vec3 rotation{};              ///< Degrees: see `rotation_of`.
    std::vector<Repeat> repeat{}; ///< Each repeats all the copies that those before it have made.
    std::string material{};       ///< Empty: that of its group, or of the solid.
    std::optional<float> dice{};  ///< m, as `ConvexBlock::cell`. Unset: that of its group, or of the solid.
    bool cut = false;             ///< It is taken out of all the blocks that come before it.

    static constexpr int max_depth = 8;        ///< Groups, one inside another.
    static constexpr int max_placed = 100'000; ///< In one solid, with all their repeats.
};

/// A number that may change with time: a constant, plus keys, plus a wave.
struct Animated {
    double mean = 0;
    std::vector<Graph::Point> keys{}; ///< Times and values. Straight between them, and level beyond.
    bool loop = false;                ///< Start again at the last key's time.
    double amplitude = 0;
    double period = 1; ///< s
    double phase = 0;  ///< rad

    bool moves() const { return keys.size() > 1 || amplitude != 0; }
};
using AnimatedVec3 = std::array<Animated, 3>;

enum class FieldShape : std::uint8_t {
    box,
    cylinder,
    sphere,
    hull,
    capsule,
    torus,
    half_space,
    blobs,
    model
};
enum class FieldOperation : std::uint8_t { unite, subtract, intersect };

struct BlobDef {
    AnimatedVec3 position{};
    Animated radius{0.5};
};

struct NoiseDef {
    Animated amplitude{0}; ///< m
    Animated wavelength{1};
    int octaves = 3;
    std::uint32_t seed = 0;
    AnimatedVec3 offset{}; ///< m by which the noise has slid through the shape.
};

struct LayerDef {
    std::string material{};
    Animated thickness{1}; ///< m
};

/// A shape or, if it has `operands`, an operation. The fields from `inflate` on change it, in their order.
struct FieldNode {
    FieldShape shape = FieldShape::sphere;
    AnimatedVec3 size{{{1}, {1}, {1}}};
    Animated radius{0.5}, height{1}, tube_radius{0.1};
    std::vector<AnimatedVec3> points{};
    std::vector<BlobDef> blobs{};
    std::filesystem::path model{};

    FieldOperation operation = FieldOperation::unite;
    std::vector<FieldNode> operands{};
    Animated blend{}; ///< m, of an operation or of blobs.

    Animated inflate{}; ///< m
    NoiseDef noise{};
    std::string material{};
    std::vector<LayerDef> layers{};
    std::vector<FieldNode> paint{}; ///< Each gives its own `material` to what lies in it.
    Animated twist{}, bend{};       ///< Degrees in each metre.
    AnimatedVec3 scale{{{1}, {1}, {1}}};
    AnimatedVec3 rotation{}, position{};

    static constexpr int max_depth = 12; ///< Nodes, one inside another.
};

/// Gives a material to the parts of a model that have a name, or to an index of a .vox file's palette.
struct MaterialRule {
    std::string name{}; ///< Of a mesh, a node or a material. A * stands for any text.
    std::string material{};
};

/// Drops that well up at a solid's origin, run down the ground, and merge as blobs.
struct SpringDef {
    double rate = 20;     ///< Drops a second.
    double until = 1e7;   ///< s at which it runs dry.
    double life = 10;     ///< s that a drop lasts.
    float radius = 0.25f; ///< m
    float blend = 0.25f;  ///< m, as for `Field::blobs`.
    Vec3 velocity{};      ///< m/s, of a new drop.
    float spread = 0.3f;  ///< m/s: the most by which chance changes that along each axis.
    float drag = 1;       ///< Per second: the share of its speed that a drop loses to the ground.

    static constexpr int max_drops = 1000; ///< At one time.
    static constexpr double reach = 400;   ///< Radii from the spring, past which a drop is not shown.
};

/// All that decides a solid's shape. It has one of `blocks`, `model`, `field` and `spring`.
struct SolidSource {
    std::optional<Method> method{}; ///< Unset: whichever suits the source.
    std::string material{};         ///< Where nothing else gives one. Empty: concrete.
    std::string interior{};         ///< For `Method::csg`, as `CsgDef::interior`.
    std::optional<float> cell{};    ///< m, of voxels or of a field's lattice. Unset: it follows the size.
    float dice = 0;                 ///< m, as `ConvexBlock::cell` or `CsgDef::part_size`. 0: their defaults.

    std::vector<BlockDef> blocks{};

    std::filesystem::path model{}; ///< A mesh or a .vox file.
    std::optional<float> scale{};  ///< m for each of its units. Unset: 1 for a mesh, and 0.1 for a voxel.
    float thickness = 0;           ///< m, as `RepairOptions::thickness`.
    std::vector<MaterialRule> materials{};

    std::optional<FieldNode> field{};
    std::optional<Box> bounds{}; ///< As `FieldDef::bounds`.

    std::optional<SpringDef> spring{};
};

struct SolidPlacement {
    Place place{};
    double height = 0;  ///< m further up.
    double heading = 0; ///< rad clockwise from north. At 0 its axes are the world's.
};

struct SceneSolid {
    std::string name{};
    SolidSource source{};
    SolidPlacement placement{};
    std::vector<SolidPlacement> copies{}; ///< More of the same, which share one solid until they are hit.

    // As in `SolidDef`.
    bool on_ground = true;
    std::vector<Box> anchors{};
    std::vector<std::string> bonded_to{}; ///< Names of solids that come before it.
    bool stress = true;
    float breakup = 0.8f;

    bool fixed = false;  ///< All of it is anchored, as one that is animated always is.
    Vec3 velocity{};     ///< m/s, if it starts loose.
    Vec3 spin{};         ///< Degrees a second about each axis, if it starts loose.
    double refresh = 30; ///< How often in a second an animated field is sampled.
};

/// Damage to solids, at a set time.
struct HitDef {
    double time = 0;     ///< s
    std::string solid{}; ///< The rest is in the frame in which this solid was placed. Empty: in the world's.
    DVec3 position{};
    std::optional<DVec3> from{};    ///< It is fired from here toward `position`. Unset: it goes off there.
    Vec3 direction{0, -1, 0};       ///< Of one that is not fired.
    std::optional<Weapon> weapon{}; ///< Unset: the scene's.
};

struct SolidsDef {
    std::vector<SceneMaterial> materials{}; ///< They hide built-in ones of the same name.
    std::vector<SceneSolid> solids{};
    std::vector<HitDef> hits{};
    SolidBudget budget{};

    static constexpr int max_materials = 256, max_placed = 4096;
};

/// An empty one for a scene that has none.
inline const SolidsDef& solids_of(const SceneDef& scene) {
    static const SolidsDef none;
    return scene.solids ? *scene.solids : none;
}

} // namespace scree
