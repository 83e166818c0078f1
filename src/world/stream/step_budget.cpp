#include "world/stream/step_budget.h"

#include "soil/input_checks.h"
#include "solid/hits.h"
#include "solid/matter.h"
#include "solid/shapes.h"
#include "world/world_state.h"

namespace scree {
namespace {

constexpr double world_reach = 1e11; // m
/// m round an imprint that its berm may cover.
constexpr double berms = 0.5;
/// However small it is, an imprint may warm new tiles.
constexpr double imprint_work = 1 << 13;
/// An edit is done on whichever level fits it, so all cost the ground about the same.
constexpr double edit_work = 1 << 15;
constexpr double hit_work = 1 << 14, move_work = 1 << 8, reset_work = 1 << 22, vertex_work = 1 << 8;
constexpr double cave_block_work = (cave_cells + 1) * (cave_cells + 1) * (cave_cells + 1);
/// m. Points as near as this to each other are taken to be on one patch.
constexpr double same_place = 16;

double radius_of(const Shape& shape) {
    const Box box = bounds_of(shape, {});
    return std::max({-box.min.x, -box.min.y, -box.min.z, box.max.x, box.max.y, box.max.z});
}

double corners_of(const Shape& shape) {
    if (const auto* mesh = std::get_if<MeshShape>(&shape))
        return static_cast<double>(std::max(mesh->mesh->vertices.size(), mesh->mesh->indices.size() / 6));
    const auto* hull = std::get_if<ConvexHull>(&shape);
    return hull ? static_cast<double>(hull->points.size()) : 8;
}

double size_of(const Region& region) {
    return static_cast<double>(region.size());
}

/// Infinite for a solid that has no samples.
double cell_of(const Solid& solid) {
    const bool sampled = !solid.empty() && solid.method() != Method::convex && solid.method() != Method::csg;
    return sampled ? matter_of(solid)->kerf() : std::numeric_limits<double>::infinity();
}

} // namespace

StepBudget::StepBudget(const World& world, const StreamLimits& limits)
    : world_(&world), limits_(limits), quantizer_(WorldAccess::state(world).quantizer),
      soil_cell_(WorldAccess::state(world).flat.field().grid.soil_cell()),
      cave_cell_(WorldAccess::state(world).caves.cell()),
      teleport_speed_(WorldAccess::state(world).settings.teleport_speed) {}

void StepBudget::begin_message() {
    message_ = step_;
    message_.digs |= !WorldAccess::state(*world_).caves.empty();
    last_visited_.reset();
    solids_ = world_->solids().size();
    finest_cell_.reset();
}

Result<> StepBudget::admit(const Input& input) {
    if (input.kind != InputKind::step)
        SCREE_TRY(count_input());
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
    last_visited_.reset();
    return {};
}

Result<> StepBudget::admit(const WheelImprint& imprint) {
    SCREE_TRY(check(imprint, soil_cell_));
    SCREE_TRY(visit(imprint.to.position));
    const auto [radius, width] = imprint.wheel;
    const double digging =
        length(Vec3{imprint.normal_speed, imprint.longitudinal_slip, imprint.lateral_slip});
    const double poses = 4 + std::min(digging, 64.0) +
                         travel(imprint.from, imprint.to) / std::max(radius / 5.0, soil_cell_ / 4);
    return spend(imprint_work + poses * samples_in(std::max(2 * radius, width) + berms));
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
    return spend(imprint_work + poses * samples_in(2 * radius + berms) * (1 + corners / 32) +
                 corners * vertex_work);
}

Result<> StepBudget::admit(const BladeImprint& imprint) {
    SCREE_TRY(check(imprint));
    SCREE_TRY(visit(imprint.to.position));
    const double side = imprint.blade.width + imprint.blade.height + berms;
    return spend(imprint_work + 2 * samples_in(side) * (1 + travel(imprint.from, imprint.to) / berms));
}

Result<> StepBudget::admit(const Edit& edit) {
    const double corners = corners_of(edit.shape);
    SCREE_TRY(spend(corners * vertex_work));
    // What is only laid on the ground may be a mesh that is not closed.
    const bool on_solids = edit.target || edit.operation != Operation::add;
    SCREE_TRY(on_solids ? check(edit) : check_pose(edit.pose, "edit.pose", world_reach));
    const double radius = radius_of(edit.shape);
    SCREE_TRY(reach(radius));
    if (on_solids)
        SCREE_TRY(aim_at(edit.target, false));
    if (edit.target && edit.operation == Operation::add) {
        // Only the chunks at its surface get samples.
        const double across = 2 * radius / finest_cell();
        return spend(across * across * std::min(across, 256.0));
    }
    if (edit.target || edit.operation == Operation::paint)
        return {};

    SCREE_TRY(visit(edit.pose.position));
    const bool digs = edit.operation == Operation::remove && std::isfinite(edit.min_roof);
    message_.digs |= digs;
    step_.digs |= digs;
    const bool in_caves = digs || edit.operation == Operation::add;
    const double samples = edit_work + (in_caves ? cave_samples_in(bounds_of(edit.shape, edit.pose)) : 0);
    return spend(samples * (1 + corners / 64));
}

Result<> StepBudget::admit(const Crater& crater) {
    SCREE_TRY(check(crater));
    SCREE_TRY(reach(crater.radius));
    SCREE_TRY(visit(crater.center));
    return spend(edit_work + cave_samples_in(expanded({}, crater.radius)));
}

Result<> StepBudget::admit(const Hit& hit) {
    SCREE_TRY(check(hit));
    const Hit likely = sized(hit, Material{}.toughness);
    SCREE_TRY(reach(std::max(likely.radius, likely.depth)));
    return aim_at(hit.target, hit.source != 0);
}

Result<> StepBudget::admit(const call::AddSolid& add) {
    SCREE_TRY(check_pose(add.pose, "pose", world_reach));
    SCREE_TRY(admit_solid(add.solid));
    ++solids_;
    SCREE_TRY(visit(add.pose.position));
    const auto supports = static_cast<double>(add.anchors.size() + add.bonded_to.size());
    return spend(static_cast<double>(add.solid.bytes()) * supports / 64);
}

Result<> StepBudget::admit_solid(const Solid& solid) {
    if (solid.empty())
        return fail(ErrorCode::invalid_value, "a solid is empty");
    // Finding where it stands builds every patch under it.
    if (const Box box = solid.bounds(); world_->planet())
        SCREE_TRY(reach(length(box.max - box.min) / 2));
    finest_cell_ = std::min(finest_cell(), cell_of(solid));
    return spend(static_cast<double>(solid.bytes()));
}

Result<> StepBudget::admit(const call::Any& call) {
    SCREE_TRY(count_input());
    if (const auto* add = std::get_if<call::AddSolid>(&call))
        return admit(*add);
    if (const auto* replace = std::get_if<call::ReplaceSolid>(&call))
        return admit_solid(replace->solid);
    if (const auto* heights = std::get_if<call::ReplaceHeights>(&call))
        return spend(edit_work + 16 * size_of(heights->region));
    if (const auto* holes = std::get_if<call::ReplaceHoles>(&call))
        return spend(edit_work + size_of(holes->region));
    if (const auto* add = std::get_if<call::AddMaterial>(&call)) {
        SCREE_TRY(validate(add->material));
        return spend(move_work);
    }
    if (const auto* soil = std::get_if<call::SetSoil>(&call))
        SCREE_TRY(validate(soil->soil));
    return spend(std::holds_alternative<call::RemoveSolid>(call) ? move_work : reset_work);
}

double StepBudget::cave_samples_in(const Box& box) const {
    if (!message_.digs)
        return 0;
    const DVec3 blocks = (box.max - box.min) / (cave_cells * cave_cell_) + DVec3{1.5, 1.5, 1.5};
    return std::min<double>(blocks.x * blocks.y * blocks.z, cave::max_edit_blocks) * cave_block_work;
}

double StepBudget::finest_cell() {
    if (!finest_cell_) {
        finest_cell_ = std::numeric_limits<double>::infinity();
        for (const SolidId id : world_->solids())
            finest_cell_ = std::min(*finest_cell_, cell_of(world_->solid(id)->solid));
    }
    return *finest_cell_;
}

double StepBudget::travel(const Pose& from, const Pose& to) const {
    const double distance = length(to.position - from.position);
    return distance > teleport_speed_ ? 0 : distance;
}

Result<> StepBudget::count_input() {
    ++step_.inputs;
    if (++message_.inputs > limits_.max_inputs)
        return fail(ErrorCode::over_limit, "it has more than max_inputs, {}", limits_.max_inputs);
    return {};
}

Result<> StepBudget::reach(double metres) const {
    if (!(metres <= limits_.max_reach))
        return fail(ErrorCode::over_limit, "an input reaches {:g} m, and max_reach is {:g} m", metres,
                    limits_.max_reach);
    return {};
}

Result<> StepBudget::visit(DVec3 point) {
    const Planet* planet = world_->planet();
    if (planet == nullptr || (last_visited_ && length(point - *last_visited_) < same_place) ||
        length(point) < 1)
        return {};
    last_visited_ = point;
    const PatchId patch = patch_at(point, planet->physics_level());
    for (Tally* tally : {&message_, &step_})
        if (std::ranges::find(tally->patches, patch) == tally->patches.end())
            tally->patches.push_back(patch);
    if (std::cmp_greater(message_.patches.size(), limits_.max_patches))
        return fail(ErrorCode::over_limit, "it is on more than max_patches, {}", limits_.max_patches);
    return {};
}

/// The queue keeps a copy for each solid in reach, and one that has a source is compared with all the step's.
Result<> StepBudget::aim_at(SolidId target, bool has_source) {
    const double targets = target ? 1 : static_cast<double>(solids_);
    step_.targets += targets;
    return spend(hit_work + targets * (sizeof(QueuedHit::Target) + (has_source ? step_.targets : 0)));
}

Result<> StepBudget::spend(double work) {
    step_.work += work;
    message_.work += work;
    if (!(message_.work <= limits_.max_work))
        return fail(ErrorCode::over_limit, "it asks for more than max_work, {:g}", limits_.max_work);
    return {};
}

} // namespace scree
