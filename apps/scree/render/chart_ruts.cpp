#include "render/chart_ruts.h"

#include "ground/atlas.h"
#include "planet/patch_lod.h"

namespace scree {
namespace {

constexpr std::size_t most_charts = 12;
/// A chart takes the finest textures within the first of these distances, and keeps them to the second.
constexpr double near = 60, far = 200; // m
constexpr int distant_texels = 512;

gl::Texture blank(gl::Unit unit, GLenum format) {
    return gl::Texture({unit, format, tile_cells, tile_cells, 2});
}

} // namespace

ChartRuts::ChartRuts(const World& world, int texels)
    : world_(&world), texels_(texels),
      blanks_{blank(gl::Unit::rut_shape, GL_RGBA16F), blank(gl::Unit::rut_paint, GL_RGBA8),
              blank(gl::Unit::rut_grain, GL_RGBA8)} {
    for (const PatchId patch : atlas_of(world.ground())->changed_patches())
        rutted_.emplace(patch, corners_of(patch));
}

void ChartRuts::notice(std::span<const PatchTile> tiles) {
    for (const auto& [patch, tile] : tiles) {
        if (!rutted_.contains(patch))
            rutted_.emplace(patch, corners_of(patch));
        if (const auto found = followed_.find(patch); found != followed_.end())
            found->second.changed.push_back(tile);
    }
}

void ChartRuts::update(DVec3 eye, double range, bool thorough) {
    const Planet& planet = *world_->planet();
    const double altitude = length(eye) - length(planet.ground_at(eye));
    std::vector<std::pair<double, PatchId>> nearest;
    for (const auto& [patch, corners] : rutted_) {
        const double chord = planet::chord_to(corners, normalized(eye)) * planet.radius();
        if (const double distance = std::max(chord, altitude); distance < range)
            nearest.emplace_back(distance, patch);
    }
    std::ranges::sort(nearest);
    nearest.resize(std::min(nearest.size(), most_charts));
    std::erase_if(followed_, [&](const auto& entry) {
        return std::ranges::count(nearest, entry.first, &std::pair<double, PatchId>::second) == 0;
    });
    bool may_build = true;
    for (const auto& [distance, patch] : nearest) {
        may_build = may_build || thorough;
        follow(patch, eye, distance, may_build);
    }
}

void ChartRuts::follow(PatchId patch, DVec3 eye, double distance, bool& may_build) {
    if (!followed_.contains(patch) && !may_build)
        return;
    // A chart holds only until the world changes, so it is fetched for each picture.
    const Chart chart = *world_->chart_of(patch);
    Followed& followed = followed_.try_emplace(patch, Followed{chart}).first->second;
    followed.chart = chart;

    const bool fine = distance < (followed.texels == texels_ ? far : near);
    const int texels = fine ? texels_ : std::min(texels_, distant_texels);
    if (texels != followed.texels && std::exchange(may_build, false)) {
        followed.texels = texels;
        followed.clipmap.emplace(followed.chart.ground, world_->soils(), texels);
        followed.changed.clear();
    }
    const Box map = chart.ground.bounds();
    const DVec3 at = to_local(chart.frame, eye);
    followed.focus = {std::clamp(at.x, map.min.x, map.max.x), at.y, std::clamp(at.z, map.min.z, map.max.z)};
    followed.clipmap->update(followed.focus, followed.changed);
    followed.changed.clear();
}

float ChartRuts::greatest_change() const {
    float greatest = 0;
    for (const auto& [patch, followed] : followed_)
        greatest = std::max(greatest, followed.clipmap->greatest_change());
    return greatest;
}

std::optional<PatchId> ChartRuts::chart_under(PatchId patch) const {
    while (patch.level > world_->planet()->physics_level())
        patch = parent_of(patch);
    return followed_.contains(patch) ? std::optional(patch) : std::nullopt;
}

void ChartRuts::apply(const gl::Program& program, const Viewpoint& view, std::optional<PatchId> chart) const {
    if (!chart) {
        std::ranges::for_each(blanks_, &gl::Texture::bind);
        program.set("rut_levels", 0);
        program.set("rut_texels", texels_);
        return;
    }
    const Followed& followed = followed_.at(*chart);
    const DVec3 eye = to_local(followed.chart.frame, view.eye());
    followed.clipmap->apply(program, eye);
    program.set("to_chart", glm::transpose(view.relative(Pose{view.eye(), followed.chart.frame.rotation})));
    program.set("rut_focus", glm::vec2(gl::to_glm(horizontal(followed.focus - eye))));
}

} // namespace scree
