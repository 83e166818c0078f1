#include "render/rut_pyramid.h"

#include "render/lattice_frame.h"
#include "render/soil_colors.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace scree {
namespace {

constexpr unsigned all_quarters = 15;
/// Pages from this level up are few and dear to rebuild, so they stay cached.
constexpr int first_kept_level = 5;
constexpr std::size_t max_cached_pages = 512;

TileId parent_of(TileId id) {
    return {id.level + 1, id.x >> 1, id.z >> 1};
}

TileId child_of(TileId id, int quarter) {
    return {id.level - 1, id.x * 2 + quarter % 2, id.z * 2 + quarter / 2};
}

void shrink_into(RutPage::Texels& parent, int quarter, const RutPage::Texels& child) {
    constexpr int half = tile_cells / 2;
    const int corner = (quarter / 2 * tile_cells + quarter % 2) * half;
    for (int z = 0; z < half; ++z)
        for (int x = 0; x < half; ++x) {
            const int i = 2 * (z * tile_cells + x);
            parent[corner + z * tile_cells + x] =
                (child[i] + child[i + 1] + child[i + tile_cells] + child[i + tile_cells + 1]) * 0.25f;
        }
}

} // namespace

RutPyramid::RutPyramid(const Ground& ground, std::span<const Soil> soils, int levels)
    : ground_(&ground), levels_(levels) {
    for (std::size_t id = 0; id < soils.size() * Ground::max_layers; ++id) {
        const Material material = churned(soils, static_cast<MaterialId>(id));
        paints_.emplace_back(material.color.r, material.color.g, material.color.b, material.wetness);
    }
    std::vector<TileId> altered;
    for (const TileId tile : ground.tiles()) {
        mark_stale(tile, altered);
        if (tile.level > 0)
            coarse_tiles_.insert(tile);
    }
}

std::vector<TileId> RutPyramid::invalidate(std::span<const TileId> tiles) {
    std::vector<TileId> altered;
    for (const TileId tile : tiles) {
        mark_stale(tile, altered);
        for (int level = std::min(tile.level, levels_ - 1); level >= 0; --level)
            mark_stale_within(reach_of(tile, level), altered);
        if (tile.level > 0 && ground_->has_tile(tile))
            coarse_tiles_.insert(tile);
        else
            coarse_tiles_.erase(tile);
    }
    for (const TileId tile : tiles)
        prune(tile);
    std::ranges::sort(altered);
    altered.erase(std::ranges::unique(altered).begin(), altered.end());
    return altered;
}

void RutPyramid::mark_stale(TileId id, std::vector<TileId>& altered) {
    for (unsigned quarters = all_quarters; id.level < levels_; id = parent_of(id)) {
        nodes_[id].stale_quarters |= quarters;
        altered.push_back(id);
        quarters = 1u << ((id.z & 1) * 2 + (id.x & 1));
    }
}

void RutPyramid::mark_stale_within(Region pages, std::vector<TileId>& altered) {
    const auto last = nodes_.lower_bound({pages.level, pages.x + pages.columns - 1, pages.z + pages.rows});
    std::vector<TileId> found;
    for (auto node = nodes_.lower_bound({pages.level, pages.x, pages.z}); node != last;) {
        const TileId id = node->first;
        if (id.z < pages.z) {
            node = nodes_.lower_bound({id.level, id.x, pages.z});
        } else if (id.z >= pages.z + pages.rows) {
            node = nodes_.lower_bound({id.level, id.x + 1, pages.z});
        } else {
            found.push_back(id);
            ++node;
        }
    }
    for (const TileId id : found)
        mark_stale(id, altered);
}

/// A dropped tile leaves no node behind, nor does an ancestor that it was the last to need.
void RutPyramid::prune(TileId id) {
    for (; id.level < levels_ && !ground_->has_tile(id); id = parent_of(id)) {
        for (int quarter = 0; quarter < 4; ++quarter)
            if (nodes_.contains(child_of(id, quarter)))
                return;
        nodes_.erase(id);
    }
}

bool RutPyramid::under_coarse_tile(TileId id) const {
    for (; !coarse_tiles_.empty() && id.level <= max_tile_level; id = parent_of(id))
        if (coarse_tiles_.contains(id))
            return true;
    return false;
}

std::shared_ptr<const RutPage> RutPyramid::page(TileId id) {
    const auto found = nodes_.find(id);
    if (found == nodes_.end()) {
        auto page = std::make_shared<RutPage>();
        if (under_coarse_tile(id))
            sample(id, *page);
        return page;
    }

    Node& node = found->second;
    const bool cached = node.page != nullptr;
    const auto result = cached ? node.page : std::make_shared<RutPage>();
    const unsigned stale = cached ? node.stale_quarters : all_quarters;
    if (id.level == 0 && stale != 0)
        sample(id, *result);
    for (int quarter = 0; id.level > 0 && quarter < 4; ++quarter) {
        const TileId child_id = child_of(id, quarter);
        if ((stale >> quarter & 1) == 0 || (!cached && !has_page(child_id)))
            continue;
        const auto child = page(child_id);
        shrink_into(result->shape, quarter, child->shape);
        shrink_into(result->paint, quarter, child->paint);
        shrink_into(result->grain, quarter, child->grain);
    }
    node = {result, 0};
    if (!cached && id.level < first_kept_level) {
        cached_.push_back(id);
        trim_cache();
    }
    return result;
}

void RutPyramid::trim_cache() {
    for (; cached_.size() > max_cached_pages; cached_.pop_front())
        if (const auto oldest = nodes_.find(cached_.front()); oldest != nodes_.end())
            oldest->second.page = nullptr;
}

void RutPyramid::sample(TileId id, RutPage& page) {
    constexpr int apron = 2;
    constexpr int side = tile_cells + 2 * apron;
    const Region region{id.level, id.x * tile_cells - apron, id.z * tile_cells - apron, side, side};
    std::array<float, side * side> change{};
    std::array<MaterialId, side * side> materials{};
    (void)ground_->read_change(region, change);
    (void)ground_->read_materials(region, materials);

    // A rut's wall is sharper than a cell. Unsmoothed, it is a staircase wherever it runs aslant.
    const auto smoothed = [](const auto& values, int i) {
        const auto row = [&](int at) { return values[at - 1] + values[at] * 2.0f + values[at + 1]; };
        return (row(i - side) + row(i) * 2.0f + row(i + side)) / 16.0f;
    };
    std::array<float, side * side> height{};
    for (int i = side + 1; i < side * (side - 1) - 1; ++i)
        height[i] = smoothed(change, i);
    std::array<glm::vec4, side * side> paint{};
    for (int i = 0; i < side * side; ++i)
        if (materials[i] < paints_.size())
            paint[i] = paints_[materials[i]];

    const LatticeFrame frame(ground_->lattice(id.level));
    const glm::mat2 to_cells(frame.to_cells);
    const auto fully_churned = static_cast<float>(std::min(0.012, frame.cell / 2)); // m
    for (int texel = 0; texel < tile_cells * tile_cells; ++texel) {
        const int i = (texel / tile_cells + apron) * side + texel % tile_cells + apron;
        const glm::vec2 slope =
            glm::vec2(height[i + 1] - height[i - 1], height[i + side] - height[i - side]) * 0.5f * to_cells;
        const float steepness = glm::length(slope);
        const float churn = std::min(1.0f, std::abs(height[i]) / fully_churned + 2 * steepness);
        const glm::vec2 fall = slope / (steepness + 0.15f);
        const float diagonal = fall.x + fall.y;
        greatest_change_ = std::max(greatest_change_, std::abs(height[i]));
        page.shape[texel] = {height[i], slope, std::max(0.0f, -height[i])};
        page.paint[texel] = smoothed(paint, i) * churn;
        page.grain[texel] = {fall * fall, diagonal * diagonal / 2, churn};
    }
}

} // namespace scree
