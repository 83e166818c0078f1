// A solid that is there both before and after a restore keeps its body, and with it whatever the game has
// set on that or joined to it. Parts whose meshes are the same keep their colliders.
#include "jolt/solid_bodies.h"

namespace scree::jolt {

bool SolidBodies::out_of_date(const SolidBody& solid) const {
    const SolidState* state = world_->solid(solid.id);
    const auto fits = [](const Part& part, const std::shared_ptr<PartShape>& shape) {
        return part.mesh.get() == (shape ? shape->mesh.get() : nullptr);
    };
    return state == nullptr || !std::ranges::equal(state->solid.parts(), solid.parts, fits);
}

bool SolidBodies::out_of_date() const {
    return std::ranges::any_of(
        solids_, [&](const SolidBody& solid) { return solid.body != nullptr && out_of_date(solid); });
}

SolidsMemory SolidBodies::memory() const {
    SolidsMemory memory{.waiting = waiting_,
                        .unwanted = unwanted_,
                        .disturbed = disturbed_,
                        .shortage = shortage_,
                        .since_review = since_review_};
    for (const SolidBody& solid : solids_) {
        if (solid.body != nullptr && out_of_date(solid))
            if (const std::optional<Box> bounds = bounds_in_world(solid))
                memory.disturbed.push_back(*bounds);
        if (world_->solid(solid.id) == nullptr)
            continue;
        const auto body = solid.body ? std::optional(solid.body->GetID()) : std::nullopt;
        memory.solids.push_back(
            {solid.id, body, solid.pose, solid.age, solid.slim, solid.awake, solid.lingering});
    }
    return memory;
}

void SolidBodies::make_way_for(const SolidsMemory& memory) {
    changes_.clear();
    for (const SolidMemory& saved : memory.solids)
        if (world_->solid(saved.id) != nullptr)
            change_of(saved.id).whole = true;
    std::vector<PartShapes> lent; // A piece's parts may be about to go back to its parent.
    for (SolidBody& solid : solids_) {
        lent.push_back(solid.parts);
        if (listed(solid.id) == nullptr)
            forget(solid);
    }
    build_colliders();

    for (const SolidMemory& saved : memory.solids) {
        if (listed(saved.id) == nullptr)
            continue;
        SolidBody& solid = solids_[saved.id.index];
        const bool has_shape = solid.loose || solid.surfaces != nullptr;
        if (solid.body != nullptr && (solid.body->GetID() != saved.body || !has_shape))
            forgotten_.push_back(std::exchange(solid.body, nullptr)->GetID());
    }
    destroy_forgotten();
}

void SolidBodies::recall(const SolidsMemory& memory) {
    waiting_ = memory.waiting;
    std::erase_if(waiting_, [&](SolidId id) { return world_->solid(id) == nullptr; });
    for (const SolidMemory& saved : memory.solids) {
        if (listed(saved.id) == nullptr)
            continue;
        SolidBody& solid = solids_[saved.id.index];
        solid.pose = saved.pose;
        solid.age = saved.age;
        solid.awake = saved.awake;
        solid.slim = false;
        if (solid.body)
            reshape_body(solid);
        else if (saved.body)
            create_body(solid, *saved.body);
        if (solid.body == nullptr || !solid.loose)
            continue;
        set_mass(solid);
        if (saved.slim)
            make_slim(solid);
    }
    add_created();
    unwanted_ = memory.unwanted;
    shortage_ = memory.shortage;
    shortage_.solids_waiting = static_cast<int>(waiting_.size());
}

void SolidBodies::recall_disturbances(const SolidsMemory& memory) {
    disturbed_ = memory.disturbed;
    since_review_ = memory.since_review;
    for (const SolidMemory& saved : memory.solids)
        if (listed(saved.id) != nullptr)
            solids_[saved.id.index].lingering = saved.lingering;
}

} // namespace scree::jolt
