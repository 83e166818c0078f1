// Everything that one picture shows, as plain data.
#pragma once

#include "io/scene_def.h"
#include "render/models/model.h"
#include "render/solid_view.h"

#include <scree/debug.h>
#include <scree/edit.h>
#include <scree/ground.h>

#include <functional>
#include <memory>
#include <span>

namespace scree {

struct Camera {
    DVec3 eye{};
    DVec3 target{0, 0, -1};               ///< Shadows are sharpest round it.
    float field_of_view = radians(50.0f); ///< rad from the bottom of the picture to the top.
    DVec3 up{0, 1, 0};                    ///< Of unit length.
};

/// Soil that clings to a model.
struct Dirt {
    Color color{};
    float amount = 0; ///< 0 to 1
    float wetness = 0;
};

struct Instance {
    std::shared_ptr<const Model> model{};
    Pose pose{};
    float scale = 1;
    Dirt dirt{};
    /// m across and along a patch of ground, under the pose, from which it hides the sky. 0: none.
    DVec2 shade{};
    std::optional<Vec3> headlights{}; ///< From the pose. They shine along its +Z, and show only in caves.
};

/// Something in the air: a clod, a puff of dust, or a flash.
struct Particle {
    DVec3 position{};
    float radius = 0; ///< m
    Color color{};
    float wetness = 0;
    float opacity = 1; ///< 1 for a clod, and less for dust.
    float seed = 0;    ///< 0 to 1. Picks its outline.
    float glow = 0;    ///< 0 to 1. Above 0 it is fire, and the brightest lights the solids round it.
};

/// A crumb of a solid.
struct Cube {
    Pose pose{};
    float size = 0; ///< m along an edge.
    Color color{};
};

struct SolidPose {
    SolidId id{};
    Pose pose{};
};

struct Frame {
    Camera camera{};
    SkyDef sky{};
    std::span<const Instance> instances{};
    double time = 0; ///< s. Moves the clouds and the grass.
    std::span<const Particle> spray{};
    std::span<const Cube> cubes{};
    /// In order of id. A solid that is not among them is drawn where the world has it.
    std::span<const SolidPose> solids{};
    SolidView solid_view = SolidView::plain;
    /// On a planet, shows the physics' height fields for this patch and its neighbours.
    std::optional<PatchId> fields_round{};
    std::span<const DebugLine> lines{};
};

/// How the ground and the solids are dressed. What it points to must outlive the renderer.
struct Scenery {
    std::span<const ColorStop> by_height{}; ///< As in `ColoringDef`.
    std::optional<double> water_level{};    ///< y
    const Image* overlay = nullptr;         ///< As `Scene::overlay`, but not empty.
    bool tread_marks = true;                ///< On the floors of ruts.
    /// The image that a material's `texture` names, or null.
    std::function<const Image*(const std::string& name)> image_named{};
    LatLon start{}; ///< On a planet, where the sun is as the sky has it.
};

/// What is traded for speed.
struct Quality {
    int samples = 4;       ///< Of multisampling. 0: none.
    int mesh_reach = 128;  ///< Cells from the eye to the end of each level of geometry: 32, 64 or 128.
    int rut_texels = 1024; ///< Across each level of the ruts' textures: at least 8 x `mesh_reach`.
    int shadow_texels = 2048;
    float tree_range = 3000; ///< m
    bool fine_detail =
        true; ///< Grass, stones, tread marks, the shadows of berms, occlusion, and the finest noise.
    int rays = 480 * 270; ///< The most that the traced view casts from the eye.
    int patch_splits = 8; ///< 3 to 8. A planet's patches have 4^this triangles each.
    bool streams = false; ///< A picture does not wait for a planet's finer patches: a later one has them.

    /// Drivable on a software renderer.
    static constexpr Quality low() { return {0, 32, 512, 512, 330, false, 240 * 135, 5}; }
};

} // namespace scree
