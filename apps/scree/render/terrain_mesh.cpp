#include "render/terrain_mesh.h"

#include <glm/common.hpp>

#include <array>

namespace scree {
namespace {

glm::dvec2 size_in_soil_cells(const Ground& ground) {
    const Region map = ground.extent(map_level);
    const DVec3 corner = LatticeFrame(ground.lattice(map_level)).point({map.columns - 1, map.rows - 1}, 0);
    return LatticeFrame(ground.lattice(0)).cells(corner);
}

/// The first level on which the map is no wider than `reach`.
int top_level_for(glm::dvec2 map_cells, int reach) {
    const double level = std::ceil(std::log2(std::max(map_cells.x, map_cells.y) / reach));
    return std::clamp(static_cast<int>(level), 0, max_tile_level);
}

} // namespace

TerrainMesh::TerrainMesh(const Ground& ground, int reach)
    : ground_(&ground), frame_(ground.lattice(0)), map_cells_(size_in_soil_cells(ground)), reach_(reach),
      patch_cells_(reach / 4), pages_(std::max(8, 4 * reach / tile_cells)),
      top_level_(top_level_for(map_cells_, reach)),
      slots_(static_cast<std::size_t>(pages_) * pages_ * (top_level_ + 1)),
      heights_({gl::Unit::heights, GL_R32F, pages_ * tile_cells, pages_ * tile_cells, top_level_ + 1,
                GL_REPEAT, GL_NEAREST}) {
    // Cells are split along the same diagonal as the ground's own.
    const int side = patch_cells_ + 1;
    std::vector<std::uint16_t> indices;
    for (int z = 0; z < patch_cells_; ++z)
        for (int x = 0; x < patch_cells_; ++x)
            for (const int corner : {0, side, 1, 1, side, side + 1})
                indices.push_back(static_cast<std::uint16_t>(z * side + x + corner));
    glBindVertexArray(grid_.name());
    gl::fill(grid_indices_, GL_ELEMENT_ARRAY_BUFFER, indices);
}

void TerrainMesh::select(const Viewpoint& view, double greatest_change) {
    greatest_change_ = greatest_change;
    eye_cells_ = frame_.cells(view.eye());
    const glm::ivec2 below(glm::clamp(eye_cells_, {}, map_cells_));
    float height = 0;
    (void)ground_->read_heights({0, below.x, below.y, 1, 1}, {&height, 1});
    altitude_cells_ = std::abs(view.eye().y - frame_.origin.y - height) / frame_.cell;

    // Only a map of thousands of kilometres outruns the top level's texture.
    patches_.clear();
    const int limit = 3 * reach_ / 2;
    const glm::ivec2 middle = (below >> top_level_) / patch_cells_ * patch_cells_;
    const glm::ivec2 first = glm::max(middle - limit, 0);
    for (int z = first.y; z < middle.y + limit; z += patch_cells_)
        for (int x = first.x; x < middle.x + limit; x += patch_cells_)
            visit({x, z, top_level_}, view);
    std::ranges::stable_sort(patches_, {}, [](Patch patch) { return patch.z; });
    gl::fill(patch_buffer_, GL_ARRAY_BUFFER, patches_, GL_STREAM_DRAW);
}

void TerrainMesh::visit(Patch patch, const Viewpoint& view) {
    const int level = patch.z;
    const double cell = std::ldexp(1, level);
    const glm::dvec2 min = glm::dvec2(patch) * cell;
    const Box bounds = ground_->bounds();
    if (min.x >= map_cells_.x || min.y >= map_cells_.y || !sees(view, patch, bounds.min.y, bounds.max.y))
        return;

    // The same measure of distance as `morph` in shaders/patch.glsl.
    const glm::dvec2 gap = glm::max(min - eye_cells_, eye_cells_ - min - cell * patch_cells_);
    if (level > 0 && std::max({gap.x, gap.y, altitude_cells_}) < reach_ * cell / 2) {
        for (const int z : {0, patch_cells_})
            for (const int x : {0, patch_cells_})
                visit({2 * patch.x + x, 2 * patch.y + z, level - 1}, view);
        return;
    }

    const glm::dvec2 range = glm::dvec2(load_heights(patch)) + frame_.origin.y;
    if (sees(view, patch, range.x - greatest_change_, range.y + greatest_change_))
        patches_.push_back(patch);
}

bool TerrainMesh::sees(const Viewpoint& view, Patch patch, double min, double max) const {
    const double cell = std::ldexp(1, patch.z);
    const double half = patch_cells_ / 2.0;
    const DVec3 center = frame_.point((glm::dvec2(patch) + half) * cell, (min + max) / 2 - frame_.origin.y);
    const glm::dvec2 size = (glm::abs(frame_.to_metres[0]) + glm::abs(frame_.to_metres[1])) * half * cell;
    constexpr float grass = 0.5f; // m that plants may stick out of a patch.
    return view.sees(view.relative(center), glm::vec3(size.x, (max - min) / 2, size.y) + grass);
}

glm::vec2 TerrainMesh::load_heights(Patch patch) {
    glm::vec2 range(1e9f, -1e9f);
    for (int z = patch.y / tile_cells; z <= (patch.y + patch_cells_) / tile_cells; ++z)
        for (int x = patch.x / tile_cells; x <= (patch.x + patch_cells_) / tile_cells; ++x) {
            const Slot& slot = load_page({patch.z, x, z});
            range = {std::min(range.x, slot.min), std::max(range.y, slot.max)};
        }
    return range;
}

const TerrainMesh::Slot& TerrainMesh::load_page(TileId page) {
    const glm::ivec2 place = glm::ivec2(page.x, page.z) & (pages_ - 1);
    Slot& slot = slots_[(page.level * pages_ + place.y) * pages_ + place.x];
    if (slot.page != page) {
        std::array<float, tile_cells * tile_cells> heights{};
        (void)ground_->read_map_heights(
            {page.level, page.x * tile_cells, page.z * tile_cells, tile_cells, tile_cells}, heights);
        heights_.write_square(place.x * tile_cells, place.y * tile_cells, page.level, tile_cells, GL_RED,
                              heights.data());
        const auto [min, max] = std::ranges::minmax(heights);
        slot = {page, min, max};
    }
    return slot;
}

void TerrainMesh::apply(const gl::Program& program, const Viewpoint& view) const {
    heights_.bind();
    const double eye_height = view.eye().y - frame_.origin.y;
    program.set("eye_height", glm::vec2(std::floor(eye_height), glm::fract(eye_height)));
    program.set("altitude_cells", static_cast<float>(altitude_cells_));
    program.set("to_metres", glm::mat2(frame_.to_metres));
    program.set("map_edges", glm::vec4(-eye_cells_, map_cells_ - eye_cells_));
    program.set("mesh_reach", reach_);
    glBindVertexArray(grid_.name());
    glBindBuffer(GL_ARRAY_BUFFER, patch_buffer_.name());
}

void TerrainMesh::draw(const gl::Program& program, const Viewpoint& view) const {
    apply(program, view);
    gl::attribute(0, 3, GL_INT, sizeof(Patch), 0, true);
    for (GLenum edge = 0; edge < 4; ++edge)
        glEnable(GL_CLIP_DISTANCE0 + edge);
    glDrawElementsInstanced(GL_TRIANGLES, 6 * patch_cells_ * patch_cells_, GL_UNSIGNED_SHORT, nullptr,
                            static_cast<GLsizei>(patches_.size()));
    for (GLenum edge = 0; edge < 4; ++edge)
        glDisable(GL_CLIP_DISTANCE0 + edge);
}

void TerrainMesh::draw_scatter(const gl::Program& program, const Viewpoint& view) const {
    constexpr double densest = 0.09; // m between plants
    constexpr int thinning_levels = 3;
    apply(program, view);
    const int dense_level = std::max(0, static_cast<int>(std::ceil(std::log2(densest / frame_.cell))));
    const int last_level = dense_level + thinning_levels;
    program.set("dense_level", dense_level);
    program.set("last_level", last_level);
    for (int level = 0; level <= last_level; ++level) {
        const auto run = std::ranges::equal_range(patches_, level, {}, [](Patch patch) { return patch.z; });
        const int side = std::max(1, patch_cells_ >> std::max(0, dense_level - level));
        gl::attribute(0, 3, GL_INT, sizeof(Patch), (run.begin() - patches_.begin()) * sizeof(Patch), true);
        program.set("scatter_side", side);
        glDrawArraysInstanced(GL_POINTS, 0, side * side, static_cast<GLsizei>(run.size()));
    }
}

} // namespace scree
