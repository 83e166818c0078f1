#include "render/planet_pass.h"

#include "render/framing.h"
#include "render/noise_maps.h"

#include <glm/common.hpp>

namespace scree {
namespace {

constexpr double tree_spacing = 9;        // m, at most
constexpr double densest_grass = 0.17;    // m
constexpr int grass_layers = 4;           // Each is half as dense as the last, and reaches twice as far.
constexpr std::size_t max_clearings = 16; // As in shaders/tree.glsl.

double soil_cell_of(const World& world, LatLon place) {
    return length(world.ground()
                      .chart_at(world.planet()->ground_at(direction_of(place)))
                      ->ground.lattice(0)
                      .column_step);
}

/// The last level is the deformed ground's: it has about the soil's cell, whatever the size of a patch.
planet::Lod lod_for(const Planet& planet, const Quality& quality, double soil_cell) {
    planet::Lod lod{planet.radius(), std::clamp(quality.patch_splits, 3, 8)};
    lod.deepest = lod.level_for(1.3 * soil_cell);
    return lod;
}

} // namespace

DVec3 sun_over(LatLon start, const SkyDef& sky) {
    return heading_at(start, sky.sun_heading) * std::cos(sky.sun_elevation) +
           direction_of(start) * std::sin(sky.sun_elevation);
}

PlanetPass::PlanetPass(const World& world, const Quality& quality, LatLon start)
    : world_(&world), planet_(*world.planet()), quality_(quality), start_(start),
      soil_cell_(soil_cell_of(world, start)), lod_(lod_for(planet_, quality, soil_cell_)),
      grain_(grain_map()), clearings_(bounds_of_solids(world)) {
    std::ranges::stable_sort(clearings_, std::greater(),
                             [](const Box& box) { return length(box.max - box.min); });
    clearings_.resize(std::min(clearings_.size(), max_clearings));
}

void PlanetPass::notice(const Events& events) {
    if (std::ranges::any_of(events.ground_changes, &GroundChange::map))
        ruts_.reset();
    if (ruts_)
        ruts_->notice(events.patch_tiles);
}

const Pose& PlanetPass::stage_for(DVec3 eye) {
    const PatchId patch = patch_at(eye, planet_.physics_level());
    if (!stage_patch_) {
        stage_ = planet_.frame_of(patch);
    } else if (patch != stage_patch_) {
        // The eye keeps its place on the stage, so that the ground's noise does not jump.
        const DVec3 at = to_local(stage_, eye);
        const auto wrapped = [](double x) { return std::remainder(x, Viewpoint::noise_period); };
        stage_.rotation = planet_.frame_of(patch).rotation;
        stage_.position = eye - rotate(stage_.rotation, DVec3{wrapped(at.x), 0, wrapped(at.z)});
    }
    stage_patch_ = patch;
    return stage_;
}

void PlanetPass::update(const Frame& frame, const Viewpoint& view) {
    if (const DVec3 sun = sun_over(start_, frame.sky); !store_ || sun != to_sun_) {
        to_sun_ = sun;
        store_.emplace(planet_, lod_, sun);
    }
    const auto soils = world_->soils();
    if (!ruts_ || !std::ranges::equal(soils_, soils, {}, &Soil::layers, &Soil::layers)) {
        soils_.assign(soils.begin(), soils.end());
        ruts_.emplace(*world_, quality_.rut_texels);
    }
    mix_paints();

    // A piece must lie within one chart to show its ruts.
    const DVec3 eye = view.eye();
    ruts_->update(eye, lod_.range(planet_.physics_level() - 1), !quality_.streams);
    const double change = ruts_->greatest_change();
    altitude_ = std::max(0.0, std::abs(length(eye) - length(planet_.ground_at(eye))) - change);
    const bool over_sea = has_sea() && length(eye) > lod_.radius;
    pieces_ = store_->choose({.eye = eye,
                              .altitude = altitude_,
                              .opaque = over_sea ? lod_.radius : planet_.def().inner_radius,
                              .slack = change + 0.5,
                              .anticipates = quality_.streams,
                              .sees = [&](DVec3 center, double radius) {
                                  return view.sees(view.relative(center), static_cast<float>(radius));
                              }});
    const DVec3 target = frame.camera.target;
    DVec3 lit = length(target - eye) < 200 ? target : eye;
    // A cave's roof casts its own shadow, and must not darken all that is outside.
    lit = normalized(lit) * std::max(length(lit), length(planet_.ground_at(lit)));
    target_sun_ = planet::sunlight_at(planet_, {&lit, 1}, 0, to_sun_)[0];
}

void PlanetPass::mix_paints() {
    const auto paint_of = [&](std::size_t soil) {
        const Material& top = soils_[std::min(soil, soils_.size() - 1)].layers.front().material;
        return glm::vec4(top.color.r, top.color.g, top.color.b, top.wetness);
    };
    const PlanetDef& def = planet_.def();
    base_paint_ = paint_of(0);
    road_paint_ = paint_of(def.roads.empty() ? 0 : def.roads[0].soil);
    zones_.clear();
    for (const SoilZone& zone : def.zones) {
        const auto limits = [&](float SoilZone::Range::* end) {
            return glm::clamp(
                glm::vec4(zone.height.*end, zone.slope.*end, zone.temperature.*end, zone.moisture.*end),
                -1e6f, 1e6f);
        };
        zones_.emplace_back(limits(&SoilZone::Range::min), limits(&SoilZone::Range::max), paint_of(zone.soil),
                            glm::vec4(0));
    }
}

void PlanetPass::apply(const gl::Program& program, const Viewpoint& view) const {
    constexpr double grain_period = 1 << 17; // m: every use of `grain_origin` repeats within it.
    const DVec3 eye = view.eye();
    const double highest = planet_.def().outer_radius - lod_.radius;
    grain_.bind();
    program.set("in_space", has_sea() ? 0 : 1);
    program.set("planet_radius", static_cast<float>(lod_.radius));
    program.set("air_height", static_cast<float>(std::min(std::max(lod_.radius / 800, 1.15 * highest), 8e3)));
    program.set("eye_level", static_cast<float>(length(eye) - lod_.radius));
    program.set("eye_up", view.turned(normalized(eye)));
    program.set("to_planet", glm::transpose(view.relative(Pose{eye})));
    program.set("grain_origin", glm::vec3(glm::mod(gl::to_glm(eye), grain_period)));
    program.set("target_sun", target_sun_);
    program.set("base_paint", base_paint_);
    program.set("road_paint", road_paint_);
    program.set("zone_count", static_cast<int>(zones_.size()));
    if (!zones_.empty())
        program.set("zones", zones_);
    program.set("eye_altitude", static_cast<float>(altitude_));
    program.set("cells_in_range", static_cast<float>(2 << lod_.splits));
    program.set("soil_cell", static_cast<float>(soil_cell_));
}

template <class Wanted, class Draw>
void PlanetPass::for_pieces(const gl::Program& program, const Viewpoint& view, const Wanted& wanted,
                            const Draw& draw) const {
    std::optional<PatchId> chart;
    ruts_->apply(program, view, chart);
    for (const planet::LodPiece& piece : pieces_) {
        if (!wanted(piece))
            continue;
        if (const auto under = ruts_->chart_under(child_of(piece.patch, piece.quarter)); under != chart)
            ruts_->apply(program, view, chart = under);
        program.set("patch_place", glm::vec4(view.relative(store_->patch(piece.patch).origin),
                                             lod_.range(piece.patch.level)));
        program.set("patch_seed", static_cast<int>(piece.patch.index % 1'000'003) + piece.patch.level);
        draw(piece);
    }
}

void PlanetPass::draw_ground(const gl::Program& program, const Viewpoint& view) const {
    for_pieces(
        program, view, [](const planet::LodPiece& piece) { return piece.drawn; },
        [&](const planet::LodPiece& piece) { store_->draw_triangles(piece); });
}

void PlanetPass::draw_scatter(const gl::Program& program, const Viewpoint& view) const {
    const int densest = std::min(lod_.level_for(densest_grass), lod_.deepest);
    for (int level = densest; level > std::max(densest - grass_layers, 0); --level) {
        const double range = std::min(lod_.range(level), quality_.mesh_reach * lod_.spacing(level));
        program.set("site_range", static_cast<float>(range));
        for_pieces(
            program, view,
            [&](const planet::LodPiece& piece) {
                return piece.patch.level == level && piece.distance < range;
            },
            [&](const planet::LodPiece& piece) { store_->draw_sites(piece); });
    }
}

void PlanetPass::draw_trees(const gl::Program& program, const Viewpoint& view, const Filter& wanted) const {
    constexpr float tallest = 20; // m
    if (!has_sea())
        return;
    const int level = lod_.level_for(tree_spacing);
    const double range = std::min<double>(lod_.range(level), quality_.tree_range);
    std::array<glm::mat4, max_clearings / 4> balls{glm::mat4(0), glm::mat4(0), glm::mat4(0), glm::mat4(0)};
    for (int i = 0; const Box& box : clearings_) {
        balls[i / 4][i % 4] =
            glm::vec4(view.relative((box.min + box.max) / 2), length(box.max - box.min) / 2 + 8);
        ++i;
    }
    program.set("clearings", balls);
    program.set("site_range", static_cast<float>(range));
    for_pieces(
        program, view,
        [&](const planet::LodPiece& piece) {
            if (piece.patch.level != level || piece.distance >= range)
                return false;
            const planet::Quarter& quarter = store_->patch(piece.patch).quarters[piece.quarter];
            return wanted(view.relative(quarter.center), static_cast<float>(quarter.reach) + tallest);
        },
        [&](const planet::LodPiece& piece) { store_->draw_sites(piece); });
}

void PlanetPass::draw_fields(const gl::Program& program, const Viewpoint& view, PatchId center) {
    fields_.draw(program, view, planet_, center, !quality_.streams);
}

} // namespace scree
