// Draws the solids of a world from their parts, whatever method made them.
#pragma once

#include "render/shadow_maps.h"
#include "render/solid_materials.h"
#include "render/solid_meshes.h"

#include <scree/world.h>

namespace scree {

class SolidPass {
public:
    /// The world must outlive it.
    explicit SolidPass(const World& world) : world_(&world) {}

    /// Brings the GPU up to date with the world. Call it before drawing each picture.
    void update(const Frame& frame, const Viewpoint& view);

    // shaders/solid.glsl must be in use.

    void draw_shadows(const gl::Program& program, const ShadowMaps& shadows, int cascade);
    void draw(const gl::Program& program, const Viewpoint& view, SolidMaterials& materials);

    const SolidMeshes& meshes() const { return meshes_; }

private:
    /// Relative to the eye.
    struct Ball {
        glm::vec3 center{};
        float radius = 0;
    };
    struct PlacedPart {
        Ball ball;
        std::span<const SolidMeshes::Run> runs;
    };
    struct PlacedSolid {
        SolidId id{};
        glm::mat4 to_world{};
        Ball ball{};
        std::size_t first_part = 0, part_count = 0;
        float ground_height = 0; ///< m above the eye.
        glm::ivec2 stress{};     ///< Where its lumps start in the stress map, and how many there are.
    };

    void place(SolidId id, const Pose& pose, const Viewpoint& view);
    void upload_stress();
    std::span<const PlacedPart> parts_of(const PlacedSolid& solid) const {
        return std::span(parts_).subspan(solid.first_part, solid.part_count);
    }

    const World* world_;
    SolidMeshes meshes_;
    std::vector<PlacedSolid> solids_; ///< Nearest first.
    std::vector<PlacedPart> parts_;
    std::optional<gl::Texture> stress_;
};

} // namespace scree
