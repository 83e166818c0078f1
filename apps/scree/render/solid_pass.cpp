#include "render/solid_pass.h"

#include <glm/geometric.hpp>

namespace scree {
namespace {

Pose drawn_pose(const World& world, const Frame& frame, SolidId id) {
    const auto found = std::ranges::lower_bound(frame.solids, id, {}, &SolidPose::id);
    return found != frame.solids.end() && found->id == id ? found->pose : world.solid(id)->pose;
}

} // namespace

void SolidPass::update(const Frame& frame, const Viewpoint& view) {
    solids_.clear();
    parts_.clear();
    for (const SolidId id : world_->solids())
        place(id, drawn_pose(*world_, frame, id), view);
    meshes_.sweep();
    std::ranges::stable_sort(solids_, {},
                             [](const PlacedSolid& solid) { return glm::length(solid.ball.center); });
    if (frame.solid_view == SolidView::stress)
        upload_stress();
}

void SolidPass::place(SolidId id, const Pose& pose, const Viewpoint& view) {
    const auto ball_round = [&](const Box& box) {
        return Ball{view.relative(from_local(pose, (box.min + box.max) / 2)),
                    static_cast<float>(length(box.max - box.min) / 2)};
    };
    const std::size_t first_part = parts_.size();
    std::optional<Box> bounds;
    for (const Part& part : world_->solid(id)->solid.parts())
        if (part.mesh) {
            parts_.push_back({ball_round(part.bounds), meshes_.runs_of(part.mesh)});
            bounds = merged(bounds.value_or(part.bounds), part.bounds);
        }
    if (!bounds)
        return;
    const auto ground = world_->ground().surface_at(from_local(pose, (bounds->min + bounds->max) / 2));
    solids_.push_back({id, view.relative(pose), ball_round(*bounds), first_part, parts_.size() - first_part,
                       ground ? view.relative(ground->position).y - ground->change : -1e9f});
}

void SolidPass::upload_stress() {
    constexpr int width = 2048; // As in shaders/solid.glsl.
    std::vector<float> shares;
    for (PlacedSolid& solid : solids_) {
        const std::span<const float> stress = world_->solid(solid.id)->stress;
        solid.stress = {shares.size(), stress.size()};
        shares.insert(shares.end(), stress.begin(), stress.end());
    }
    const int height = static_cast<int>(shares.size()) / width + 1;
    shares.resize(static_cast<std::size_t>(width) * height);
    stress_.emplace(gl::TextureDef{gl::Unit::stress, GL_R32F, width, height, 0, GL_REPEAT, GL_NEAREST})
        .write(GL_RED, GL_FLOAT, shares.data());
}

void SolidPass::draw_shadows(const gl::Program& program, const ShadowMaps& shadows, int cascade) {
    for (const PlacedSolid& solid : solids_) {
        if (!shadows.covers(cascade, solid.ball.center, solid.ball.radius))
            continue;
        for (const PlacedPart& part : parts_of(solid))
            if (shadows.reaches(cascade, part.ball.center, part.ball.radius))
                for (const SolidMeshes::Run& run : part.runs)
                    meshes_.queue(run);
        program.set("to_world", solid.to_world);
        meshes_.flush();
    }
}

void SolidPass::draw(const gl::Program& program, const Viewpoint& view, SolidMaterials& materials) {
    struct Visible {
        const PlacedSolid* solid;
        const SolidMeshes::Run* run;
    };
    const auto seen = [&](const Ball& ball) { return view.sees(ball.center, glm::vec3(ball.radius)); };
    std::map<MaterialId, std::vector<Visible>> by_material;
    for (const PlacedSolid& solid : solids_)
        for (const PlacedPart& part : seen(solid.ball) ? parts_of(solid) : std::span<const PlacedPart>{})
            if (seen(part.ball))
                for (const SolidMeshes::Run& run : part.runs)
                    by_material[run.material].push_back({&solid, &run});

    for (const auto& [material, visible] : by_material) {
        materials.apply(program, world_->material(material));
        for (auto next = visible.begin(); next != visible.end();) {
            const PlacedSolid* solid = next->solid;
            for (; next != visible.end() && next->solid == solid; ++next)
                meshes_.queue(*next->run);
            program.set("to_world", solid->to_world);
            program.set("ground_height", solid->ground_height);
            program.set("solid_index", static_cast<int>(solid->id.index));
            program.set("stress_range", solid->stress);
            meshes_.flush();
        }
    }
}

} // namespace scree
