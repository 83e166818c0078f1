#include "render/forest.h"

#include "core/hash.h"
#include "core/noise.h"
#include "render/soil_colors.h"

#include <optional>

namespace scree {
namespace {

constexpr double spacing = 5.5;   // m between sites
constexpr int stand_sites = 16;   // Along each side.
constexpr double max_sites = 6e5; // A map with more has no trees.
constexpr double wood_size = 150; // m
constexpr double clearance = 35;  // m that woods keep from level bare soil
constexpr float hillside = 0.13f; // The least slope.

/// Its foot, relative to the ground's origin, and its height.
using Tree = glm::vec4;

bool is_woodland(const LandSamples& land, const LandCover& cover, DVec3 point) {
    const glm::dvec2 last(land.columns - 1, land.rows - 1);
    const auto sample = [&](double x, double z) {
        return glm::ivec2(glm::clamp(land.frame.cells(point + DVec3{x, 0, z}), {}, last));
    };
    const auto top = [&](glm::ivec2 at) { return cover.at(at.x, at.y); };
    const auto rise = [&](glm::ivec2 a, glm::ivec2 b) {
        return land.height(a.x, a.y) - land.height(b.x, b.y);
    };

    bool green = true;
    for (const double z : {-clearance, 0.0, clearance})
        for (const double x : {-clearance, 0.0, clearance})
            green = green && is_green(top(sample(x, z)).color);
    const double slope = std::hypot(rise(sample(clearance, 0), sample(-clearance, 0)),
                                    rise(sample(0, clearance), sample(0, -clearance))) /
                         (2 * clearance);
    const LandCover::Top here = top(sample(0, 0));
    return green || (slope > hillside && is_fertile(here.color, here.wetness));
}

std::optional<Tree> tree_at(const Ground& ground, const LandSamples& land, const LandCover& cover, int x,
                            int z) {
    const std::uint64_t bits = scramble(pack_pair(x, z) + 1);
    const auto random = [&](int n) { return static_cast<double>(bits >> 16 * n & 0xffff) / 0xffff; };
    const DVec3 site = ground.bounds().min + DVec3{x + random(0), 0, z + random(1)} * spacing;
    const double density = fractal_noise(horizontal(site - land.frame.origin) * (1 / wood_size), 3, 7);
    if (density < 0.3 * random(2) - 0.05 || !is_woodland(land, cover, site))
        return {};
    const auto surface = ground.surface_at({site.x, ground.bounds().max.y, site.z});
    if (!surface || surface->normal.y < 0.75f)
        return {};
    const DVec3 at_first = surface->position - DVec3{0, surface->change, 0};
    if (!cover.is_open(at_first))
        return {};
    const DVec3 foot = at_first - land.frame.origin;
    return Tree(foot.x, foot.y, foot.z, (6 + 10 * random(3)) * std::min(1.15, 0.75 + 1.6 * density));
}

} // namespace

Forest::Forest(const Ground& ground, const LandSamples& land, const LandCover& cover,
               std::span<const Box> clearings)
    : origin_(land.frame.origin) {
    const DVec3 sites = (ground.bounds().max - ground.bounds().min) / spacing;
    if (sites.x * sites.z > max_sites)
        return;
    const auto is_cleared = [&](const Tree& tree) {
        const DVec3 foot = origin_ + DVec3{tree.x, tree.y, tree.z};
        return std::ranges::any_of(clearings, [&](const Box& box) {
            return contains(expanded(box, tree.w), {foot.x, box.min.y, foot.z});
        });
    };
    std::vector<Tree> trees;
    for (int z = 0; z < sites.z; z += stand_sites)
        for (int x = 0; x < sites.x; x += stand_sites) {
            const std::size_t first = trees.size();
            glm::vec3 min(1e9f);
            glm::vec3 max(-1e9f);
            for (int i = 0; i < stand_sites * stand_sites; ++i)
                if (const auto tree = tree_at(ground, land, cover, x + i % stand_sites, z + i / stand_sites);
                    tree && !is_cleared(*tree)) {
                    trees.push_back(*tree);
                    min = glm::min(min, glm::vec3(*tree) - tree->w / 3);
                    max = glm::max(max, glm::vec3(*tree) + glm::vec3(1, 3, 1) * tree->w / 3.0f);
                }
            if (trees.size() > first)
                stands_.push_back(
                    {first, trees.size() - first, (min + max) / 2.0f, glm::distance(min, max) / 2});
        }
    gl::fill(trees_, GL_ARRAY_BUFFER, trees);
}

void Forest::draw(const gl::Program& program, const Viewpoint& view, float range,
                  const Filter& wanted) const {
    const glm::vec3 origin = view.relative(origin_);
    const auto distance = [&](const Stand* stand) { return glm::length(origin + stand->center); };
    std::vector<const Stand*> shown;
    for (const Stand& stand : stands_)
        if (distance(&stand) < range + stand.radius && wanted(origin + stand.center, stand.radius))
            shown.push_back(&stand);
    std::ranges::sort(shown, {}, distance);

    program.set("forest_origin", origin);
    program.set("forest_range", range);
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, trees_.name());
    for (const Stand* stand : shown) {
        gl::attribute(0, 4, GL_FLOAT, sizeof(Tree), stand->first * sizeof(Tree));
        glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(stand->count));
    }
}

} // namespace scree
