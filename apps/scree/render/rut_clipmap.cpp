#include "render/rut_clipmap.h"

#include <glm/common.hpp>

namespace scree {
namespace {

/// Enough to show a crater across the map, and at least up to the level on which a rut is lost in a texel.
int level_count(const Ground& ground, int texels) {
    constexpr double farthest = 5000; // m
    const DVec3 size = ground.bounds().max - ground.bounds().min;
    const double texel = std::max(1.5, std::min(std::max(size.x, size.z), farthest) / (0.4 * texels));
    return 1 + static_cast<int>(std::ceil(std::log2(texel / length(ground.lattice(0).column_step))));
}

gl::Texture layers(gl::Unit unit, GLenum format, int texels, std::size_t count) {
    gl::Texture texture({unit, format, texels, texels, static_cast<int>(count)});
    texture.clear();
    return texture;
}

} // namespace

RutClipmap::RutClipmap(const Ground& ground, std::span<const Soil> soils, int texels)
    : frame_(ground.lattice(0)), pages_(texels / tile_cells),
      levels_(level_count(ground, texels),
              {{}, std::vector<bool>(static_cast<std::size_t>(pages_) * pages_)}),
      pyramid_(ground, soils, static_cast<int>(levels_.size())),
      shape_(layers(gl::Unit::rut_shape, GL_RGBA16F, texels, levels_.size())),
      paint_(layers(gl::Unit::rut_paint, GL_RGBA8, texels, levels_.size())),
      grain_(layers(gl::Unit::rut_grain, GL_RGBA8, texels, levels_.size())) {}

void RutClipmap::update(DVec3 eye, std::span<const TileId> changed) {
    std::vector<TileId> altered = pyramid_.invalidate(changed);
    for (const TileId tile : changed)
        if (tile.level > 0)
            add_pages_under(tile, altered);
    std::ranges::sort(altered);
    altered.erase(std::ranges::unique(altered).begin(), altered.end());
    for (const TileId id : altered)
        if (in_window(id))
            upload(id);

    for (int level = 0; std::cmp_less(level, levels_.size()); ++level) {
        const glm::ivec2 first =
            glm::ivec2(glm::round(frame_.cells(eye) / std::ldexp(tile_cells, level))) - pages_ / 2;
        if (levels_[level].first_page == first)
            continue;
        for (int z = first.y; z < first.y + pages_; ++z)
            for (int x = first.x; x < first.x + pages_; ++x)
                if (!in_window({level, x, z}))
                    upload({level, x, z});
        levels_[level].first_page = first;
    }
}

bool RutClipmap::in_window(TileId id) const {
    const auto& first = levels_[id.level].first_page;
    return first && id.x >= first->x && id.x < first->x + pages_ && id.z >= first->y &&
           id.z < first->y + pages_;
}

void RutClipmap::add_pages_under(TileId tile, std::vector<TileId>& pages) const {
    for (int level = 0; level <= tile.level && std::cmp_less(level, levels_.size()); ++level) {
        const auto& first = levels_[level].first_page;
        if (!first)
            continue;
        const Region reach = reach_of(tile, level);
        const glm::ivec2 min = glm::max(*first, {reach.x, reach.z});
        const glm::ivec2 end = glm::min(*first + pages_, {reach.x + reach.columns, reach.z + reach.rows});
        for (int z = min.y; z < end.y; ++z)
            for (int x = min.x; x < end.x; ++x)
                pages.push_back({level, x, z});
    }
}

void RutClipmap::upload(TileId id) {
    const glm::ivec2 slot = glm::ivec2(id.x, id.z) & (pages_ - 1);
    auto written = levels_[id.level].written[slot.y * pages_ + slot.x];
    const bool rutted = pyramid_.has_page(id);
    if (!rutted && !written)
        return;
    written = rutted;
    const auto page = pyramid_.page(id);
    const glm::ivec2 corner = slot * tile_cells;
    shape_.write_square(corner.x, corner.y, id.level, tile_cells, GL_RGBA, &page->shape[0][0]);
    paint_.write_square(corner.x, corner.y, id.level, tile_cells, GL_RGBA, &page->paint[0][0]);
    grain_.write_square(corner.x, corner.y, id.level, tile_cells, GL_RGBA, &page->grain[0][0]);
}

void RutClipmap::apply(const gl::Program& program, DVec3 eye) const {
    shape_.bind();
    paint_.bind();
    grain_.bind();
    const glm::dvec2 cells = frame_.cells(eye);
    program.set("eye_sample", glm::ivec2(glm::floor(cells)));
    program.set("eye_fraction", glm::vec2(glm::fract(cells)));
    program.set("to_cells", glm::mat2(frame_.to_cells));
    program.set("soil_cell", static_cast<float>(frame_.cell));
    program.set("rut_texels", pages_ * tile_cells);
    program.set("rut_levels", static_cast<int>(levels_.size()));
}

} // namespace scree
