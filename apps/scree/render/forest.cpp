#include "render/forest.h"

#include "core/hash.h"
#include "core/noise.h"
#include "render/soil_colors.h"

namespace scree {
namespace {

constexpr double min_spacing = 5.5; // m
constexpr double max_sites = 60000;
constexpr double wood_size = 150; // m
constexpr double clearance = 40;  // m from a tree to bare soil

/// Whether the land is green at a point and all round it.
bool in_green_land(const LandSamples& land, std::span<const Soil> soils, DVec3 point) {
    for (const double z : {-clearance, 0.0, clearance})
        for (const double x : {-clearance, 0.0, clearance}) {
            const glm::ivec2 at(glm::clamp(land.frame.cells(point + DVec3{x, 0, z}), {},
                                           glm::dvec2(land.columns - 1, land.rows - 1)));
            const std::size_t soil = land.materials[at.y * land.columns + at.x] / Ground::max_layers;
            if (soil >= soils.size() || !is_green(soils[soil].layers.front().material.color))
                return false;
        }
    return true;
}

} // namespace

Forest::Forest(const Ground& ground, const LandSamples& land, std::span<const Soil> soils)
    : origin_(land.frame.origin) {
    const DVec3 size = ground.bounds().max - ground.bounds().min;
    const double spacing = std::max(min_spacing, std::sqrt(size.x * size.z / max_sites));
    std::vector<glm::vec4> trees; // The foot, and the height.
    for (int z = 0; z < size.z / spacing; ++z)
        for (int x = 0; x < size.x / spacing; ++x) {
            const std::uint64_t bits = scramble(pack_pair(x, z) + 1);
            const auto random = [&](int n) { return static_cast<double>(bits >> 16 * n & 0xffff) / 0xffff; };
            const DVec3 site = ground.bounds().min + DVec3{x + random(0), 0, z + random(1)} * spacing;
            const double density = fractal_noise(horizontal(site - origin_) * (1 / wood_size), 3, 7);
            if (density < 0.3 * random(2) - 0.02 || !in_green_land(land, soils, site))
                continue;
            if (const auto surface = ground.surface_at(site); surface && surface->normal.y > 0.75f) {
                const DVec3 foot = surface->position - origin_;
                const double height = (7 + 9 * random(3)) * std::min(1.15, 0.8 + 1.5 * density);
                trees.emplace_back(foot.x, foot.y - surface->change, foot.z, height);
            }
        }
    count_ = static_cast<GLsizei>(trees.size());
    glBindVertexArray(array_.name());
    gl::fill(trees_, GL_ARRAY_BUFFER, trees);
    gl::attribute(0, 4, GL_FLOAT, sizeof(glm::vec4), 0, true);
}

void Forest::draw(const gl::Program& program, const Viewpoint& view) const {
    program.set("forest_origin", view.relative(origin_));
    glBindVertexArray(array_.name());
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count_);
}

} // namespace scree
