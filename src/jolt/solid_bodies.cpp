#include "jolt/solid_bodies.h"

#include "core/hash.h"
#include "solid/shapes.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace scree::jolt {
namespace {

/// A piece that is thrown faster than this (m/s), and is no more than this across (m), is a shard.
constexpr float shard_kick = 0.25f, shard_size = 2;
/// So is one of twice that size, if it is thrown this fast.
constexpr float slab_kick = 5;
/// Shards interlock with each other and with their hole. At this share of their size they slip out.
constexpr float slim_scale = 0.6f;
constexpr float max_tumble = 8; // rad/s
constexpr std::size_t max_cores = 8;
/// Of Jolt's solver, for a heap in which there is nothing but pieces.
constexpr JPH::uint debris_iterations = 6;

/// Calls `work` for each index, in batches that are worth a task.
template <class Work>
void run_all(Executor* executor, std::size_t count, const Work& work) {
    struct Batches {
        const Work* work;
        std::size_t count, stride;
    } batches{&work, count, executor ? std::min<std::size_t>(count / 2, 4 * executor->thread_count()) : 0};
    const auto run_batch = [](void* context, int first) {
        const auto& all = *static_cast<const Batches*>(context);
        for (std::size_t i = first; i < all.count; i += std::max<std::size_t>(all.stride, 1))
            (*all.work)(i);
    };
    if (batches.stride > 1)
        executor->run(static_cast<int>(batches.stride), run_batch, &batches);
    else
        run_batch(&batches, 0);
}

JPH::MassProperties to_jolt(const MassProperties& mass) {
    const auto column = [](double x, double y, double z) {
        return JPH::Vec4(jolt::to_jolt(to_float({x, y, z})), 0);
    };
    const Symmetric& i = mass.inertia;
    JPH::MassProperties out;
    out.mMass = std::max(static_cast<float>(mass.mass), 1e-6f);
    out.mInertia = {column(i.xx, i.xy, i.xz), column(i.xy, i.yy, i.yz), column(i.xz, i.yz, i.zz),
                    JPH::Vec4(0, 0, 0, 1)};
    return out;
}

/// A few, spread over the parts.
void pick_cores(const PartShapes& parts, std::vector<Core>& cores) {
    cores.clear();
    const std::size_t stride = parts.size() / max_cores + 1;
    for (std::size_t first = 0; first < parts.size(); first += stride) {
        Core best{};
        for (std::size_t i = first; i < std::min(first + stride, parts.size()); ++i)
            if (parts[i] && parts[i]->core.radius > best.radius)
                best = parts[i]->core;
        if (best.radius > 0)
            cores.push_back(best);
    }
}

/// From -1 to 1 on each axis.
JPH::Vec3 random_vector(SolidId seed) {
    const std::uint64_t bits = Hasher().add(seed.index).add(seed.generation).value();
    const auto axis = [&](int shift) { return static_cast<float>(bits >> shift & 0xffff) * 0x1p-15f - 1; };
    return {axis(0), axis(16), axis(32)};
}

} // namespace

SolidBodies::SolidBodies(JPH::PhysicsSystem& physics, World& world, const Frame& frame, BodyIds& ids,
                         const AdapterDef& def)
    : physics_(&physics), bodies_(&physics.GetBodyInterfaceNoLock()), world_(&world), frame_(&frame),
      ids_(&ids), def_(def) {
    follow({.solids_added = world.solids()});
}

SolidBodies::~SolidBodies() {
    for (SolidBody& solid : solids_)
        forget(solid);
    destroy_forgotten();
}

const SolidBody* SolidBodies::find(SolidId id) const {
    const SolidBody* solid = id.index < solids_.size() ? &solids_[id.index] : nullptr;
    return solid != nullptr && solid->id == id && solid->body != nullptr ? solid : nullptr;
}

const SolidBody* SolidBodies::find(JPH::BodyID body) const {
    const bool listed = !body.IsInvalid() && body.GetIndex() < by_body_.size();
    const SolidBody* solid = listed ? find(by_body_[body.GetIndex()]) : nullptr;
    return solid != nullptr && solid->body->GetID() == body ? solid : nullptr;
}

void SolidBodies::follow(const Events& events) {
    list_changes(events);
    for (const SolidId id : events.solids_removed)
        if (id.index < solids_.size() && solids_[id.index].id == id)
            forget(solids_[id.index]);

    build_colliders();
    make_room();
    for (const Change& change : changes_) {
        SolidBody& solid = solids_[change.id.index];
        if (!solid.id)
            continue;
        const Motion motion = change.start.value_or(motion_of(solid.id));
        if (solid.body)
            reshape_body(solid);
        else
            create_body(solid);
        if (solid.body != nullptr && solid.loose)
            set_motion(solid, change, motion);
    }
    add_created();
    for (const Change& change : changes_)
        if (const SolidBody* solid = find(change.id); solid != nullptr && solid->loose)
            bodies().ActivateBody(solid->body->GetID());
    shortage_.solids_waiting = static_cast<int>(waiting_.size());
}

SolidBodies::Change* SolidBodies::listed(SolidId id) {
    const std::size_t at = id.index < change_at_.size() ? change_at_[id.index] : changes_.size();
    return at < changes_.size() && changes_[at].id == id ? &changes_[at] : nullptr;
}

SolidBodies::Change& SolidBodies::change_of(SolidId id) {
    if (Change* change = listed(id))
        return *change;
    if (id.index >= solids_.size()) {
        solids_.resize(id.index + 1);
        change_at_.resize(id.index + 1);
    }
    change_at_[id.index] = static_cast<std::uint32_t>(changes_.size());
    return changes_.emplace_back(Change{.id = id});
}

SolidBodies::Motion SolidBodies::motion_of(SolidId id) const {
    const SolidBody* solid = find(id);
    if (!solid)
        return {};
    const JPH::Body& body = *solid->body;
    return {body.GetCenterOfMassPosition(), body.GetLinearVelocity(), body.GetAngularVelocity()};
}

/// Reads the parents' motion while their bodies are still as they were.
void SolidBodies::list_changes(const Events& events) {
    changes_.clear();
    for (const SolidId id : waiting_)
        change_of(id);
    waiting_.clear();
    for (const SolidId id : events.solids_added)
        change_of(id).whole = true;
    for (const Piece& piece : events.pieces) {
        if (!world_->solid(piece.solid))
            continue;
        // The parent may be a piece of this same step.
        const Change* parent = listed(piece.parent);
        const Motion start = parent != nullptr && parent->start ? *parent->start : motion_of(piece.parent);
        Change& change = change_of(piece.solid);
        change.start = start;
        change.kick += frame_->vector_to_physics(piece.kick);
    }
    for (const PartChange& part : events.parts)
        change_of(part.solid).parts.push_back(part.part);
    std::erase_if(changes_, [&](const Change& change) { return world_->solid(change.id) == nullptr; });
}

void SolidBodies::build_colliders() {
    builds_.clear();
    for (Change& change : changes_)
        find_part_shapes(change);
    run_all(def_.executor, builds_.size(),
            [&](std::size_t i) { builds_[i].shape->build(*builds_[i].solid, builds_[i].part); });
    run_all(def_.executor, changes_.size(), [&](std::size_t i) { join_parts(changes_[i]); });
}

/// Leaves in `change.parts` those whose colliders are not what they were.
void SolidBodies::find_part_shapes(Change& change) {
    const SolidState& state = *world_->solid(change.id);
    const std::span<const Part> parts = state.solid.parts();
    SolidBody& solid = solids_[change.id.index];
    if (solid.id != change.id)
        forget(solid);
    const Collider collider = collider_for(state.solid, state.loose);
    if (change.whole || !solid.id || solid.collider != collider || solid.parts.size() > parts.size()) {
        change.parts.resize(std::max(parts.size(), solid.parts.size()));
        for (PartId part = 0; part < change.parts.size(); ++part)
            change.parts[part] = part;
    }
    if (solid.loose != state.loose)
        solid.age = 0;
    solid.id = change.id;
    solid.loose = state.loose;
    solid.collider = collider;
    solid.pose = state.pose;
    solid.parts.resize(std::max(parts.size(), solid.parts.size()));

    std::optional<Box> altered;
    std::erase_if(change.parts, [&](PartId part) {
        if (part >= solid.parts.size())
            return true;
        PartShapeCache::Found found{};
        if (part < parts.size() && parts[part].mesh)
            found = part_shapes_.find(parts[part], collider);
        if (found.is_new)
            builds_.push_back({found.shape.get(), &state.solid, part});
        const std::shared_ptr<PartShape> old = std::exchange(solid.parts[part], found.shape);
        if (old == found.shape)
            return true;
        for (const PartShape* shape : {old.get(), found.shape.get()})
            if (shape)
                altered = merged(altered.value_or(shape->bounds), shape->bounds);
        return false;
    });
    solid.parts.resize(parts.size());
    // A new piece lies where its parent did, and wakes what it touches.
    if (altered && (solid.body != nullptr || !solid.loose))
        disturb(solid, *altered);
}

void SolidBodies::join_parts(const Change& change) {
    SolidBody& solid = solids_[change.id.index];
    if (!solid.loose) {
        solid.hulls = nullptr;
        solid.surfaces = join_surfaces(solid.parts, solid.surfaces, change.parts);
        return;
    }
    const Solid& matter = world_->solid(solid.id)->solid;
    solid.surfaces = nullptr;
    solid.mass = matter.mass_properties(world_->materials());
    solid.hulls = join_hulls(solid.parts, matter, solid.mass.center);
    pick_cores(solid.parts, solid.cores);
}

/// Pieces give way to heavier pieces, and to anchored solids, on which anything may be standing.
void SolidBodies::make_room() {
    std::size_t wanted = 0;
    for (const Change& change : changes_) {
        SolidBody& solid = solids_[change.id.index];
        if (!solid.loose && solid.surfaces == nullptr && solid.body != nullptr)
            forgotten_.push_back(std::exchange(solid.body, nullptr)->GetID());
        wanted += solid.body == nullptr && (solid.loose || solid.surfaces != nullptr) ? 1 : 0;
    }
    destroy_forgotten();
    const std::size_t room = physics_->GetMaxBodies() - physics_->GetNumBodies();
    if (wanted <= room)
        return;
    std::vector<SolidBody*> pieces;
    for (SolidBody& solid : solids_)
        if (solid.loose)
            pieces.push_back(&solid);
    remove_lightest(pieces, wanted - room);
}

void SolidBodies::create_body(SolidBody& solid, JPH::BodyID wanted) {
    const JPH::Shape* shape = solid.loose ? solid.hulls.GetPtr() : solid.surfaces.GetPtr();
    JPH::BodyCreationSettings settings(shape, frame_->to_physics(solid.pose.position),
                                       frame_->to_physics(solid.pose.rotation),
                                       solid.loose ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static,
                                       solid.loose ? def_.piece_layer : def_.ground_layer);
    settings.mAllowDynamicOrKinematic = true;
    settings.mEnhancedInternalEdgeRemoval = !solid.loose;
    settings.mFriction = def_.solid_friction;
    settings.mLinearDamping = 0;
    settings.mNumVelocityStepsOverride = debris_iterations;
    // A stand-in, until `set_mass`.
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride.mMass = 1;

    solid.body = shape ? ids_->create(settings, wanted) : nullptr;
    if (!solid.body) {
        waiting_.push_back(solid.id);
        return;
    }
    const JPH::BodyID id = created_.emplace_back(solid.body->GetID());
    by_body_.resize(std::max<std::size_t>(by_body_.size(), id.GetIndex() + 1));
    by_body_[id.GetIndex()] = solid.id;
}

void SolidBodies::add_created() {
    if (const auto count = static_cast<int>(created_.size()); count > 0)
        bodies().AddBodiesFinalize(created_.data(), count, bodies().AddBodiesPrepare(created_.data(), count),
                                   JPH::EActivation::DontActivate);
    created_.clear();
}

void SolidBodies::reshape_body(SolidBody& solid) {
    constexpr JPH::EActivation asleep = JPH::EActivation::DontActivate;
    const JPH::BodyID id = solid.body->GetID();
    const JPH::Shape* shape = solid.loose ? solid.hulls.GetPtr() : solid.surfaces.GetPtr();
    const bool switches = solid.loose == solid.body->IsStatic();
    if (switches && !solid.loose)
        bodies().SetMotionType(id, JPH::EMotionType::Static, asleep);
    if (shape == solid.body->GetShape())
        bodies().NotifyShapeChanged(id, shape->GetCenterOfMass(), false, asleep);
    else
        bodies().SetShape(id, shape, false, asleep);
    solid.slim = false;
    if (!switches)
        return;
    if (solid.loose)
        bodies().SetMotionType(id, JPH::EMotionType::Dynamic, asleep);
    bodies().SetObjectLayer(id, solid.loose ? def_.piece_layer : def_.ground_layer);
    solid.body->SetEnhancedInternalEdgeRemoval(!solid.loose);
}

void SolidBodies::set_mass(const SolidBody& solid) {
    solid.body->GetMotionProperties()->SetMassProperties(JPH::EAllowedDOFs::All, to_jolt(solid.mass));
}

void SolidBodies::make_slim(SolidBody& solid) const {
    bodies().SetShape(solid.body->GetID(), shrunk(*solid.hulls, slim_scale), false,
                      JPH::EActivation::DontActivate);
    solid.slim = true;
}

/// Its centre of mass has moved within it, and each of its points keeps the velocity that it had.
void SolidBodies::set_motion(SolidBody& solid, const Change& change, const Motion& motion) {
    JPH::Body& body = *solid.body;
    set_mass(solid);
    const JPH::Vec3 lever(body.GetCenterOfMassPosition() - motion.center);
    JPH::Vec3 angular = motion.angular;

    const float size = solid.hulls->GetLocalBounds().GetSize().Length();
    if (const float kick = change.kick.Length();
        kick > shard_kick && size < (kick > slab_kick ? 2 : 1) * shard_size) {
        angular += random_vector(solid.id) * std::min(kick / size, max_tumble);
        make_slim(solid);
    }
    body.SetLinearVelocityClamped(motion.linear + motion.angular.Cross(lever) + change.kick);
    body.SetAngularVelocityClamped(angular);
    solid.awake = true;
}

void SolidBodies::disturb(const SolidBody& solid, const Box& local) {
    disturbed_.push_back(bounds_of(local, solid.pose));
}

std::optional<Box> SolidBodies::bounds_in_world(const SolidBody& solid) {
    JPH::AABox box = solid.body->GetShape()->GetLocalBounds();
    box.Translate(solid.body->GetShape()->GetCenterOfMass());
    if (!box.IsValid())
        return std::nullopt;
    return bounds_of({to_double(from_jolt(box.mMin)), to_double(from_jolt(box.mMax))}, solid.pose);
}

void SolidBodies::disturb(const SolidBody& solid) {
    if (const std::optional<Box> bounds = bounds_in_world(solid))
        disturbed_.push_back(*bounds);
}

void SolidBodies::forget(SolidBody& solid) {
    if (solid.body) {
        // All that touches a moving body is awake already.
        if (!solid.body->IsActive() || solid.age == 0)
            disturb(solid);
        forgotten_.push_back(solid.body->GetID());
    }
    solid = {};
}

void SolidBodies::destroy_forgotten() {
    if (forgotten_.empty())
        return;
    const auto count = static_cast<int>(forgotten_.size());
    // Taking bodies out of the broad phase shuffles the list, and the order decides the ids of new ones.
    bodies().DeactivateBodies(forgotten_.data(), count);
    bodies().RemoveBodies(forgotten_.data(), count);
    std::ranges::sort(forgotten_, std::less());
    bodies().DestroyBodies(forgotten_.data(), count);
    for (const JPH::BodyID id : forgotten_)
        ids_->release(id);
    forgotten_.clear();
}

} // namespace scree::jolt
