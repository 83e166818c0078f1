// What a world is given every step. Each input is checked and quantised, and only that form is queued.
#include "soil/input_checks.h"
#include "solid/hits.h"
#include "world/world_state.h"

namespace scree {
namespace {

using State = WorldAccess::State;

constexpr double world_reach = 1e11; // m

Result<> queue(State& state, const Edit& edit) {
    const bool on_ground = !edit.target && edit.operation != Operation::paint;
    const bool on_solids = edit.target || edit.operation != Operation::add;
    if (on_solids)
        SCREE_TRY(state.solids.check(edit));
    if (on_ground)
        SCREE_TRY(state.add(edit));
    else if (state.globe)
        state.globe->skip_edit();
    else
        state.flat.skip_edit();
    if (on_solids)
        state.solids.push(edit);
    return {};
}

Result<> queue(State& state, const Blast& blast) {
    SCREE_TRY(check(hit_of(blast)));
    SCREE_TRY(state.add(crater_of(blast)));
    return state.solids.push(hit_of(blast));
}

Result<> queue(State& state, const SolidMove& move) {
    const PlacedSolid* placed = state.solids.table().find(move.solid);
    return state.solids.move(move.solid, Quantizer::pose_of(move, placed ? placed->bounds : Box{}));
}

Result<> queue(State& state, const SolidLoad& load) {
    return state.solids.load(load.solid, load.point, load.force);
}

Result<> queue(State& state, const Input& input) {
    const Quantizer& unpack = state.quantizer;
    switch (input.kind) {
    case InputKind::wheel: return state.add(unpack.wheel(input));
    case InputKind::body: return state.add(unpack.body(input));
    case InputKind::blade: return state.add(unpack.blade(input));
    case InputKind::edit: return queue(state, unpack.edit(input));
    case InputKind::crater: return state.add(unpack.crater(input));
    case InputKind::hit: return state.solids.push(unpack.hit(input));
    case InputKind::blast: return queue(state, unpack.blast(input));
    case InputKind::move: return queue(state, unpack.move(input));
    case InputKind::load: return queue(state, unpack.load(input));
    case InputKind::step: break;
    }
    return fail(ErrorCode::invalid_value, "a step cannot be queued");
}

} // namespace

Result<> submit(World& world, const Input& input) {
    State& state = WorldAccess::state(world);
    SCREE_TRY(queue(state, input));
    state.note([&] { return input; });
    return {};
}

Result<> World::press(const WheelImprint& imprint) {
    SCREE_TRY(check(imprint, state_->flat.field().grid.soil_cell()));
    return submit(*this, state_->quantizer.pack(imprint));
}

Result<> World::press(const BodyImprint& imprint) {
    SCREE_TRY(check(imprint));
    return submit(*this, state_->quantizer.pack(imprint));
}

Result<> World::press(const BladeImprint& imprint) {
    SCREE_TRY(check(imprint));
    return submit(*this, state_->quantizer.pack(imprint));
}

Result<> World::apply(const Edit& edit) {
    // The rest of it is kept exactly, and is checked as it is queued.
    SCREE_TRY(check_pose(edit.pose, "edit.pose", 2 * world_reach));
    return submit(*this, state_->quantizer.pack(edit));
}

Result<> World::apply(const Hit& hit) {
    SCREE_TRY(check(hit));
    return submit(*this, state_->quantizer.pack(hit));
}

Result<> World::apply(const Crater& crater) {
    SCREE_TRY(check(crater));
    return submit(*this, state_->quantizer.pack(crater));
}

Result<> World::apply(const Blast& blast) {
    SCREE_TRY(check(hit_of(blast)));
    return submit(*this, state_->quantizer.pack(blast));
}

Result<> World::move_solid(SolidId id, const Pose& pose) {
    SCREE_TRY(check_pose(pose, "pose", world_reach));
    const PlacedSolid* placed = state_->solids.table().find(id);
    // The pose at which it was added need not be a whole number of steps.
    if (placed != nullptr && placed->state.pose.position == pose.position &&
        placed->state.pose.rotation == pose.rotation)
        return {};
    return submit(*this, state_->quantizer.pack(id, pose, placed ? placed->bounds : Box{}));
}

Result<> World::press_solid(SolidId id, DVec3 point, Vec3 force) {
    if (!is_finite(point) || !is_finite(force))
        return fail(ErrorCode::invalid_value, "a load's point and force must be finite");
    return submit(*this, state_->quantizer.pack(SolidLoad{id, point, force}));
}

} // namespace scree
