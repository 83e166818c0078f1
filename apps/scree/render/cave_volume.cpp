#include "render/cave_volume.h"

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace scree {
namespace {

// shaders/caves.glsl agrees with all of these.
constexpr int samples = cave_cells + 1;
constexpr glm::ivec3 slot_size{samples, samples, samples + CaveLight::side}; // The light follows the samples.
constexpr int slots_across = 8, slots_in_slab = slots_across * slots_across;
constexpr int index_width = 128, index_height = 64;

gl::Texture volume_of(int slabs) {
    return gl::Texture({.unit = gl::Unit::caves,
                        .format = GL_R16F,
                        .width = slots_across * slot_size.x,
                        .height = slots_across * slot_size.y,
                        .wrap = GL_CLAMP_TO_EDGE,
                        .depth = slabs * slot_size.z});
}

glm::ivec3 corner_of(int slot) {
    return glm::ivec3(slot % slots_across, slot / slots_across % slots_across, slot / slots_in_slab) *
           slot_size;
}

/// Small enough for floats. Blocks that share one are too far apart to be drawn together.
glm::uvec3 key_of(CaveId block) {
    return glm::uvec3(glm::ivec3(block.x, block.y, block.z)) & 0xffffu;
}

} // namespace

CaveVolume::CaveVolume(const Ground& ground)
    : ground_(&ground),
      index_({gl::Unit::cave_index, GL_RGBA32F, index_width, index_height, 0, GL_REPEAT, GL_NEAREST}),
      volume_(volume_of(slabs_)) {
    for (int slot = 0; slot < slots_in_slab; ++slot)
        free_slots_.push_back(slot);
}

void CaveVolume::update(std::span<const CaveId> wanted, std::span<const CaveId> changed) {
    const std::size_t dropped = std::erase_if(slots_, [&](const auto& entry) {
        if (std::ranges::binary_search(wanted, entry.first))
            return false;
        free_slots_.push_back(entry.second);
        light_.erase(entry.first);
        return true;
    });
    bool relight = dropped > 0;
    const int old_slabs = slabs_;
    while (std::cmp_less(slabs_ * slots_in_slab, wanted.size()))
        slabs_ *= 2;
    for (int slot = old_slabs * slots_in_slab; slot < slabs_ * slots_in_slab; ++slot)
        free_slots_.push_back(slot);
    if (slabs_ != old_slabs)
        volume_ = volume_of(slabs_);
    for (const CaveId block : wanted)
        if (slabs_ != old_slabs || !slots_.contains(block) || std::ranges::binary_search(changed, block))
            relight = load(block) || relight;

    const Box block = ground_->cave_bounds({});
    if (relight)
        spread_daylight(light_, static_cast<float>(block.max.x - block.min.x) / (CaveLight::side - 1));
    for (auto& [id, light] : light_)
        if (std::exchange(light.changed, false))
            volume_.write_cube(corner_of(slots_[id]) + glm::ivec3(0, 0, samples), CaveLight::side, GL_RED,
                               light.daylight.data());
    write_index();
}

bool CaveVolume::load(CaveId block) {
    if (slots_.try_emplace(block, free_slots_.empty() ? 0 : free_slots_.back()).second)
        free_slots_.pop_back();
    std::vector<float> distances(std::size_t{samples} * samples * samples, 1);
    std::ignore = ground_->read_cave(block, distances); // The block is there, and the size is right.
    volume_.write_cube(corner_of(slots_[block]), samples, GL_RED, distances.data());
    const CaveLight fresh(*ground_, block, distances);
    const auto [light, is_new] = light_.try_emplace(block, fresh);
    light->second.changed = true;
    return std::exchange(light->second.kinds, fresh.kinds) != fresh.kinds || is_new;
}

void CaveVolume::write_index() const {
    std::vector<glm::vec4> table(std::size_t{index_width} * index_height, glm::vec4(-1));
    for (const auto& [block, slot] : slots_) {
        const glm::uvec3 key = key_of(block);
        std::size_t at = (key.x * 0x9e3779b1u + key.y * 0x85ebca77u + key.z * 0xc2b2ae3du) >> 19;
        while (table[at].w >= 0)
            at = (at + 1) % table.size();
        table[at] = glm::vec4(key, slot);
    }
    index_.write(GL_RGBA, GL_FLOAT, table.data());
}

void CaveVolume::apply(const gl::Program& program, const Viewpoint& view) const {
    index_.bind();
    volume_.bind();
    program.set("has_caves", slots_.empty() ? 0 : 1);
    if (slots_.empty())
        return;
    glm::ivec3 first(std::numeric_limits<int>::max());
    glm::ivec3 last(std::numeric_limits<int>::min());
    for (const auto& [block, slot] : slots_) {
        first = glm::min(first, {block.x, block.y, block.z});
        last = glm::max(last, {block.x, block.y, block.z});
    }
    const Box box = ground_->cave_bounds({first.x, first.y, first.z});
    const auto size = static_cast<float>(box.max.x - box.min.x);
    glm::mat4 to_blocks = glm::transpose(view.relative(Pose{view.eye()}));
    to_blocks[3] = glm::vec4(gl::to_glm(to_float(view.eye() - box.min)), 1);
    program.set("to_caves", glm::scale(glm::mat4(1), glm::vec3(1 / size)) * to_blocks);
    program.set("first_cave", first);
    program.set("cave_extent", glm::vec3(last - first + 1));
}

} // namespace scree
