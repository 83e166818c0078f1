#include "render/map_rim.h"

#include "render/soil_colors.h"

namespace scree {

double rim_bottom(const LandSamples& land) {
    const double depth = 0.02 * std::max(land.columns, land.rows) * land.frame.cell;
    return land.frame.origin.y + std::ranges::min(land.heights) - depth;
}

Instance map_rim(const LandSamples& land, std::span<const Soil> soils) {
    const Color soil = churned(soils, 0).color;
    const Finish earth{.color = {0.7f * soil.r, 0.7f * soil.g, 0.7f * soil.b}, .roughness = 1};
    const double bottom = rim_bottom(land) - land.frame.origin.y;

    Model::Part walls;
    glm::ivec2 sample(0, 0);
    for (const glm::ivec2 step : {glm::ivec2(0, 1), glm::ivec2(1, 0), glm::ivec2(0, -1), glm::ivec2(-1, 0)}) {
        const Vec3 along = to_float(land.frame.point(step, 0) - land.frame.origin);
        const Vec3 outward = normalized(cross(along, {0, 1, 0}));
        const int count = step.x != 0 ? land.columns : land.rows;
        for (int i = 0; i < count; ++i) {
            const glm::ivec2 at = sample + step * i;
            const auto first = static_cast<std::uint32_t>(walls.vertices.size());
            for (const double height : {double{land.height(at.x, at.y)}, bottom})
                walls.vertices.push_back(
                    {.position = to_float(land.frame.point(at, height) - land.frame.origin),
                     .normal = outward,
                     .finish = earth});
            if (i > 0)
                walls.indices.insert(walls.indices.end(),
                                     {first - 2, first - 1, first, first, first - 1, first + 1});
        }
        sample += step * (count - 1);
    }
    return {.model = std::make_shared<Model>(Model{.parts = {std::move(walls)}}),
            .pose = {land.frame.origin}};
}

} // namespace scree
