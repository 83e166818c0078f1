#include "render/land_cover.h"

#include "core/noise.h"
#include "render/soil_colors.h"

#include <glm/common.hpp>

namespace scree {
namespace {

Color color_at(std::span<const ColorStop> stops, double height) {
    const auto above = std::ranges::upper_bound(stops, height, {}, &ColorStop::height);
    if (above == stops.begin() || above == stops.end())
        return (above == stops.begin() ? stops.front() : stops.back()).color;
    const ColorStop& below = *std::prev(above);
    return mixed(below.color, above->color,
                 static_cast<float>((height - below.height) / (above->height - below.height)));
}

/// The higher a band of colour is, the more it strays from its contour: a shore is level, and a snow line is
/// not.
double ragged_height(const LandSamples& land, int x, int z, double lowest) {
    const double height = land.frame.origin.y + land.height(x, z);
    return height + 0.12 * std::max(0.0, height - lowest) * fractal_noise({x / 24.0, z / 24.0}, 3, 11);
}

} // namespace

LandCover::LandCover(const LandSamples& land, std::span<const Soil> soils, const Scenery& scenery)
    : land_(&land), scenery_(scenery) {
    const auto stops = scenery.by_height;
    tops_.reserve(land.materials.size());
    std::size_t soil = 0; // A hole keeps the soil beside it, so that its rim has the right colour.
    for (int z = 0; z < land.rows; ++z)
        for (int x = 0; x < land.columns; ++x) {
            if (const MaterialId id = land.materials[tops_.size()]; id != Ground::no_material)
                soil = id / Ground::max_layers;
            const Material& material = soils[soil].layers.front().material;
            Top top{material.color, material.wetness};
            if (soil == 0 && !stops.empty()) {
                top.color = color_at(
                    stops, ragged_height(land, x, z, scenery.water_level.value_or(stops.front().height)));
                // What is painted as rock or sand grows no weeds.
                top.wetness = is_green(top.color) ? std::max(top.wetness, 0.1f) : 0;
            }
            tops_.push_back(top);
        }
}

bool LandCover::is_open(DVec3 point) const {
    constexpr double shore = 0.5; // m above the water
    constexpr double verge = 7;   // m
    constexpr int probes = 7;     // Each way across it.
    if (scenery_.water_level && point.y < *scenery_.water_level + shore)
        return false;
    const Image* image = scenery_.overlay;
    for (int i = 0; image && i < probes * probes; ++i) {
        const glm::dvec2 step = glm::dvec2(glm::ivec2(i % probes, i / probes)) * (2.0 / (probes - 1)) - 1.0;
        const glm::dvec2 share = land_->frame.cells(point + DVec3{step.x, 0, step.y} * verge) / land_->span;
        const glm::dvec2 size(image->width, image->height);
        const glm::ivec2 pixel(glm::clamp(share * size, {}, size - 1.0));
        if (image->rgba[4 * (static_cast<std::size_t>(pixel.y) * image->width + pixel.x) + 3] > 64)
            return false;
    }
    return true;
}

} // namespace scree
