// Draws the caves nearest the eye, on a flat map or a planet. docs/drawing-caves.md explains how.
#pragma once

#include "render/cave_volume.h"
#include "render/cave_wall.h"

namespace scree {

class CavePass {
public:
    /// Says whether a ball, given relative to the eye, needs drawing.
    using Filter = std::function<bool(glm::vec3 center, float radius)>;

    /// The world must outlive it.
    CavePass(const World& world, const Quality& quality);

    void notice(std::span<const CaveId> changed);
    /// Call it before drawing each picture.
    void update(const Frame& frame, const Viewpoint& view);
    bool empty() const { return shown_.empty(); }
    /// Sets the uniforms of shaders/caves.glsl.
    void apply(const gl::Program& program, const Viewpoint& view) const;
    /// shaders/cave_wall.glsl must be in use.
    void draw(const gl::Program& program, const Viewpoint& view, const Filter& wanted) const;

private:
    double distance_to(CaveId block, DVec3 eye) const;
    void choose_blocks(DVec3 eye);
    void place_lamps(const Frame& frame, const Viewpoint& view);

    const World* world_;
    float hem_; ///< m for each m from the eye.
    CaveVolume volume_;
    std::map<CaveId, CaveWall> walls_;
    std::optional<gl::Texture> grain_; ///< Made when the first cave is drawn.
    std::vector<CaveId> shown_, changed_;
    std::optional<DVec3> chosen_from_;
    std::vector<Soil> soils_;      ///< As they were when the walls were painted.
    std::vector<glm::mat4> lamps_; ///< From positions relative to the eye to each one's frame.
};

} // namespace scree
