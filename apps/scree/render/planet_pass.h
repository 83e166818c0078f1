// Draws a planet's ground and what grows on it, from orbit down to a tread mark. docs/drawing-planets.md
// explains how.
#pragma once

#include "render/chart_ruts.h"
#include "render/field_overlay.h"
#include "render/patch_store.h"

namespace scree {

/// In the world's frame: the sun has the sky's heading and elevation as seen from `start`.
DVec3 sun_over(LatLon start, const SkyDef& sky);

class PlanetPass {
public:
    /// The world must stand on a planet, and outlive it.
    PlanetPass(const World& world, const Quality& quality, LatLon start);

    void notice(const Events& events);
    /// The frame to draw in from an eye. It has the axes of the chart below, so Y is up.
    const Pose& stage_for(DVec3 eye);
    /// Call it before drawing each picture.
    void update(const Frame& frame, const Viewpoint& view);
    /// Sets the uniforms of shaders/planet_air.glsl and shaders/planet_cover.glsl.
    void apply(const gl::Program& program, const Viewpoint& view) const;
    DVec3 to_sun() const { return to_sun_; }

    /// Says whether a ball, given relative to the eye, needs drawing.
    using Filter = std::function<bool(glm::vec3 center, float radius)>;

    void draw_ground(const gl::Program& program, const Viewpoint& view) const;
    void draw_scatter(const gl::Program& program, const Viewpoint& view) const;
    void draw_trees(const gl::Program& program, const Viewpoint& view, const Filter& wanted) const;
    void draw_fields(const gl::Program& program, const Viewpoint& view, PatchId center);

private:
    bool has_sea() const { return planet_.def().landform == Landform::earth; }
    void mix_paints();
    /// Calls `draw` for each piece that is `wanted`, with the uniforms of shaders/planet_patch.glsl set.
    template <class Wanted, class Draw>
    void for_pieces(const gl::Program& program, const Viewpoint& view, const Wanted& wanted,
                    const Draw& draw) const;

    const World* world_;
    Planet planet_;
    Quality quality_;
    LatLon start_;
    double soil_cell_; ///< m
    planet::Lod lod_;
    gl::Texture grain_;
    std::vector<Box> clearings_; ///< No tree stands by the largest solids.

    std::optional<PatchId> stage_patch_;
    Pose stage_{};
    DVec3 to_sun_{};
    std::optional<PatchStore> store_;
    std::optional<ChartRuts> ruts_;
    std::vector<Soil> soils_; ///< As they were when `ruts_` was made.
    FieldOverlay fields_;

    // For this picture.
    std::vector<planet::LodPiece> pieces_;
    std::vector<glm::mat4> zones_; ///< Each has its minima, its maxima, and its soil's colour and wetness.
    glm::vec4 base_paint_{}, road_paint_{};
    double altitude_ = 0;  ///< m above the ground.
    float target_sun_ = 1; ///< The share that hills let through to the camera's target.
};

} // namespace scree
