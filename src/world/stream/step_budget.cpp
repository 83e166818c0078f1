#include "world/stream/step_budget.h"

#include "soil/input_checks.h"
#include "solid/hits.h"
#include "solid/shapes.h"
#include "world/world_state.h"

namespace scree {
namespace {

constexpr double world_reach = 1e11; // m
/// m round an imprint that its berm may cover.
constexpr double berms = 0.5;
/// An edit is done on whichever level fits it, so all cost the ground about the same.
constexpr double edit_work = 1 << 15;
constexpr double hit_work = 1 << 14, move_work = 1 << 8, reset_work = 1 << 22, vertex_work = 1 << 8;
/// m. Points as near as this to each other are taken to be on one patch.
constexpr double same_place = 16;

double radius_of(const Shape& shape) {
    const Box box = bounds_of(shape, {});
    return std::max({-box.min.x, -box.min.y, -box.min.z, box.max.x, box.max.y, box.max.z});
}

double corners_of(const Shape& shape) {
    if (const auto* mesh = std::get_if<MeshShape>(&shape))
        return static_cast<double>(mesh->mesh->vertices.size() + mesh->mesh->indices.size());
    const auto* hull = std::get_if<ConvexHull>(&shape);
    return hull ? static_cast<double>(hull->points.size()) : 8;
}

double size_of(const Region& region) {
    return static_cast<double>(region.size());
}

} // namespace

StepBudget::StepBudget(const World& world, const StreamLimits& limits)
    : limits_(limits), quantizer_(WorldAccess::state(world).quantizer),
      soil_cell_(WorldAccess::state(world).flat.field().grid.soil_cell()),
      teleport_speed_(WorldAccess::state(world).settings.teleport_speed) {
    if (world.planet())
        patch_level_ = world.planet()->physics_level();
}

void StepBudget::end_step() {
    inputs_ = 0;
    work_ = 0;
    patches_.clear();
    last_visited_.reset();
}

Result<> StepBudget::admit(const Input& input) {
    if (input.kind != InputKind::step && ++inputs_ > limits_.max_inputs)
        return fail(ErrorCode::over_limit, "a step has more than max_inputs, {}", limits_.max_inputs);
    switch (input.kind) {
    case InputKind::wheel: return admit(quantizer_.wheel(input));
    case InputKind::body: return admit(quantizer_.body(input));
    case InputKind::blade: return admit(quantizer_.blade(input));
    case InputKind::edit: return admit(quantizer_.edit(input));
    case InputKind::crater: return admit(quantizer_.crater(input));
    case InputKind::hit: return admit(quantizer_.hit(input));
    case InputKind::blast:
        SCREE_TRY(admit(crater_of(quantizer_.blast(input))));
        return admit(hit_of(quantizer_.blast(input)));
    case InputKind::move:
        SCREE_TRY(check_pose(quantizer_.move(input).middle, "pose", world_reach));
        SCREE_TRY(visit(quantizer_.move(input).middle.position));
        return spend(move_work);
    case InputKind::load:
        if (!is_finite(quantizer_.load(input).force))
            return fail(ErrorCode::invalid_value, "a load's force must be finite");
        return spend(move_work);
    case InputKind::step: break;
    }
    if (const double dt = Quantizer::step(input); !(dt >= 0 && dt <= 1))
        return fail(ErrorCode::invalid_value, "a step must be from 0 to 1 s, not {:g}", dt);
    end_step();
    return {};
}

Result<> StepBudget::admit(const WheelImprint& imprint) {
    SCREE_TRY(check(imprint, soil_cell_));
    SCREE_TRY(visit(imprint.to.position));
    const auto [radius, width] = imprint.wheel;
    const double poses = 4 + travel(imprint.from, imprint.to) / std::max(radius / 5.0, soil_cell_ / 4);
    return spend(poses * samples_in(std::max(2 * radius, width) + berms));
}

Result<> StepBudget::admit(const BodyImprint& imprint) {
    SCREE_TRY(check(imprint));
    const double radius = radius_of(imprint.shape);
    SCREE_TRY(reach(radius));
    SCREE_TRY(visit(imprint.to.position));
    const Quat turn = imprint.to.rotation * inverse(imprint.from.rotation);
    const double path = travel(imprint.from, imprint.to) + 2 * radius * length(Vec3{turn.x, turn.y, turn.z});
    const double poses = std::min(1 + path / (2 * soil_cell_), 64.0);
    const double corners = corners_of(imprint.shape);
    return spend(poses * samples_in(2 * radius + berms) * (1 + corners / 8) + corners * vertex_work);
}

Result<> StepBudget::admit(const BladeImprint& imprint) {
    SCREE_TRY(check(imprint));
    SCREE_TRY(visit(imprint.to.position));
    const double side = imprint.blade.width + imprint.blade.height + berms;
    return spend(samples_in(side) * (1 + travel(imprint.from, imprint.to) / berms));
}

Result<> StepBudget::admit(const Edit& edit) {
    SCREE_TRY(spend(edit_work + hit_work + corners_of(edit.shape) * vertex_work));
    // What is only laid on the ground may be a mesh that is not closed.
    if (edit.target || edit.operation != Operation::add)
        SCREE_TRY(check(edit));
    SCREE_TRY(check_pose(edit.pose, "edit.pose", world_reach));
    SCREE_TRY(reach(radius_of(edit.shape)));
    return visit(edit.pose.position);
}

Result<> StepBudget::admit(const Crater& crater) {
    SCREE_TRY(check(crater));
    SCREE_TRY(reach(crater.radius));
    SCREE_TRY(visit(crater.center));
    return spend(edit_work);
}

Result<> StepBudget::admit(const Hit& hit) {
    SCREE_TRY(check(hit));
    const Hit likely = sized(hit, Material{}.toughness);
    SCREE_TRY(reach(std::max(likely.radius, likely.depth)));
    return spend(hit_work);
}

Result<> StepBudget::admit(const call::Any& call) {
    if (++inputs_ > limits_.max_inputs)
        return fail(ErrorCode::over_limit, "a step has more than max_inputs, {}", limits_.max_inputs);
    if (const auto* add = std::get_if<call::AddSolid>(&call)) {
        SCREE_TRY(check_pose(add->pose, "pose", world_reach));
        SCREE_TRY(visit(add->pose.position));
        return spend(static_cast<double>(add->solid.bytes() * (1 + add->anchors.size() / 64)));
    }
    if (const auto* replace = std::get_if<call::ReplaceSolid>(&call))
        return spend(static_cast<double>(replace->solid.bytes()));
    if (const auto* heights = std::get_if<call::ReplaceHeights>(&call))
        return spend(edit_work + 16 * size_of(heights->region));
    if (const auto* holes = std::get_if<call::ReplaceHoles>(&call))
        return spend(edit_work + size_of(holes->region));
    if (const auto* soil = std::get_if<call::SetSoil>(&call))
        SCREE_TRY(validate(soil->soil));
    const bool light =
        std::holds_alternative<call::RemoveSolid>(call) || std::holds_alternative<call::AddMaterial>(call);
    return spend(light ? move_work : reset_work);
}

double StepBudget::travel(const Pose& from, const Pose& to) const {
    const double distance = length(to.position - from.position);
    return distance > teleport_speed_ ? 0 : distance;
}

Result<> StepBudget::reach(double metres) const {
    if (!(metres <= limits_.max_reach))
        return fail(ErrorCode::over_limit, "an input reaches {:g} m, and max_reach is {:g} m", metres,
                    limits_.max_reach);
    return {};
}

Result<> StepBudget::visit(DVec3 point) {
    if (!patch_level_ || (last_visited_ && length(point - *last_visited_) < same_place) || length(point) < 1)
        return {};
    last_visited_ = point;
    const PatchId patch = patch_at(point, *patch_level_);
    if (std::ranges::find(patches_, patch) == patches_.end())
        patches_.push_back(patch);
    if (std::cmp_greater(patches_.size(), limits_.max_patches))
        return fail(ErrorCode::over_limit, "a step is on more than max_patches, {}", limits_.max_patches);
    return {};
}

Result<> StepBudget::spend(double work) {
    work_ += work;
    if (!(work_ <= limits_.max_work))
        return fail(ErrorCode::over_limit, "a step asks for more than max_work, {:g} samples",
                    limits_.max_work);
    return {};
}

} // namespace scree
