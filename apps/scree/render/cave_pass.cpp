#include "render/cave_pass.h"

#include "render/noise_maps.h"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

namespace scree {
namespace {

constexpr double draw_range = 3000, choose_again_after = 40; // m
constexpr double finest_within = 12;                         // Blocks. Each level reaches twice as far.
constexpr std::size_t max_lamps = 4;                         // As in shaders/caves.glsl.
constexpr double grain_period = 256;                         // m: every use of noise repeats within it.

} // namespace

CavePass::CavePass(const World& world, const Quality& quality)
    : world_(&world),
      hem_(0.25f / static_cast<float>(world.planet() ? 1 << quality.patch_splits : quality.mesh_reach)),
      volume_(world.ground()) {}

void CavePass::notice(std::span<const CaveId> changed) {
    changed_.insert(changed_.end(), changed.begin(), changed.end());
}

double CavePass::distance_to(CaveId block, DVec3 eye) const {
    const Box box = world_->ground().cave_bounds(block);
    return length((box.min + box.max) / 2 - eye);
}

void CavePass::choose_blocks(DVec3 eye) {
    std::vector<CaveId> near = world_->ground().caves();
    const auto distance = [&](CaveId block) { return distance_to(block, eye); };
    std::erase_if(near, [&](CaveId block) { return distance(block) > draw_range; });
    if (near.size() > CaveVolume::max_blocks) {
        std::ranges::nth_element(near, near.begin() + CaveVolume::max_blocks, {}, distance);
        near.resize(CaveVolume::max_blocks);
        std::ranges::sort(near);
    }
    chosen_from_ = eye;
    if (near == shown_ && changed_.empty())
        return;
    shown_ = std::move(near);
    std::ranges::sort(changed_);
    volume_.update(shown_, changed_);
    std::erase_if(walls_, [&](const auto& entry) {
        return !std::ranges::binary_search(shown_, entry.first) ||
               std::ranges::binary_search(changed_, entry.first);
    });
    changed_.clear();
}

void CavePass::update(const Frame& frame, const Viewpoint& view) {
    if (!changed_.empty() || !chosen_from_ || length(view.eye() - *chosen_from_) > choose_again_after)
        choose_blocks(view.eye());
    if (empty())
        return;
    if (!grain_)
        grain_.emplace(grain_map());
    if (const auto soils = world_->soils();
        !std::ranges::equal(soils_, soils, {}, &Soil::layers, &Soil::layers)) {
        soils_.assign(soils.begin(), soils.end());
        walls_.clear();
    }
    const Box any = world_->ground().cave_bounds({});
    for (const CaveId block : shown_) {
        const double ranges = distance_to(block, view.eye()) / (finest_within * (any.max.x - any.min.x));
        const auto level =
            static_cast<int>(std::clamp<double>(std::ceil(std::log2(ranges)), 0, Ground::max_cave_level));
        // The hole in the terrain has every sample's detail, so a wall that meets it must have too.
        CaveWall& wall = walls_.try_emplace(block, *world_, block, level).first->second;
        if (const int wanted = wall.has_rim() ? 0 : level; wall.level() != wanted)
            wall = CaveWall(*world_, block, wanted);
    }
    place_lamps(frame, view);
}

void CavePass::place_lamps(const Frame& frame, const Viewpoint& view) {
    std::vector<Pose> poses;
    for (const Instance& instance : frame.instances)
        if (instance.headlights)
            poses.push_back(from_local(instance.pose, Pose{to_double(*instance.headlights)}));
    std::ranges::stable_sort(poses, {}, [&](const Pose& pose) { return length(pose.position - view.eye()); });
    poses.resize(std::min(poses.size(), max_lamps));
    lamps_.clear();
    for (const Pose& pose : poses)
        lamps_.push_back(glm::inverse(view.relative(pose)));
}

void CavePass::apply(const gl::Program& program, const Viewpoint& view) const {
    volume_.apply(program, view);
    program.set("lamp_count", static_cast<int>(lamps_.size()));
    if (!lamps_.empty())
        program.set("to_lamp", lamps_);
}

void CavePass::draw(const gl::Program& program, const Viewpoint& view, const Filter& wanted) const {
    grain_->bind();
    program.set("hem_growth", hem_);
    program.set("to_world", view.relative(Pose{view.eye()}));
    program.set("eye_in_grain", glm::vec3(glm::mod(gl::to_glm(view.eye()), grain_period)));
    const double height = world_->planet() ? length(view.eye()) : view.eye().y;
    program.set("eye_in_strata", static_cast<float>(std::fmod(height, grain_period)));
    for (const auto& [block, wall] : walls_) {
        const Box box = world_->ground().cave_bounds(block);
        if (!wanted(view.relative((box.min + box.max) / 2), static_cast<float>(length(box.max - box.min))))
            continue;
        program.set("wall_origin", gl::to_glm(to_float(wall.origin() - view.eye())));
        wall.draw();
    }
}

} // namespace scree
