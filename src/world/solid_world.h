// The solids of a world, and their share of a step: hits land, what they cut loose falls, stress breaks what
// is overloaded, and debris is kept within its budget.
#pragma once

#include "solid/connectivity.h"
#include "world/anchoring.h"
#include "world/hit_queue.h"

namespace scree {

/// For solids.
Result<> validate(const Material& material);

class SolidWorld {
public:
    SolidWorld(const WorldDef& def, const Ground& ground, bool scalar);

    // These are `World`'s functions. solid_world.cpp has them.

    void set_soil(int index, const Soil& soil);
    Result<MaterialId> add_material(const Material& material);
    Materials materials() const { return {materials_}; }

    Result<SolidId> add(const SolidDef& def);
    Result<> remove(SolidId id);
    Result<> replace(SolidId id, const Solid& solid);
    Result<> move(SolidId id, const Pose& pose);
    Result<> load(SolidId id, DVec3 point, Vec3 force);
    Result<> check(const Edit& edit) const;
    /// It has been checked.
    void push(const Edit& edit) { queue_.push(edit, table_); }
    Result<> push(const Hit& hit);

    const SolidTable& table() const { return table_; }
    std::optional<SolidRayHit> cast_ray(const Ray& ray) const;
    SolidTotals totals() const;
    std::uint64_t hash(std::uint64_t ground_hash) const;
    void reset();

    /// Reads the changes to the ground from the events, and adds its own.
    void step(Events& events);

    // snapshot/solids_image.cpp
    SolidsImage image();
    void restore(const SolidsImage& image, SolidNews& news);
    const std::vector<Material>& all_materials() const { return materials_; }
    void restore_materials(const std::vector<Material>& materials) { materials_ = materials; }

private:
    SolidContext context() const { return {materials(), executor_, scalar_}; }
    Result<PlacedSolid*> find(SolidId id) const;
    void disturb(PlacedSolid& placed);
    void explore(PlacedSolid& placed);
    void erase(PlacedSolid& placed);

    // solid_step.cpp
    int land_hits(HitQueue& queue, int budget);
    void land(PlacedSolid& placed, const QueuedHit::Target& target);
    void shake_anchors(const Box& box, SolidId changed);
    void keep_debris_in_budget();
    void retire(const Solid& solid, const Pose& pose);

    // collapse.cpp
    void settle_disturbed();
    void settle(PlacedSolid& placed);
    void review_anchors(PlacedSolid& placed);
    bool drop_loose_pieces(PlacedSolid& placed);
    void publish_changes(PlacedSolid& placed);
    void drop_piece(PlacedSolid& parent, std::span<const LumpId> lumps);
    void let_go(PlacedSolid& placed);

    // loading.cpp
    void solve_stress(std::ptrdiff_t budget);
    void apply_verdict(PlacedSolid& placed, const LoadedSolid& loaded);

    Executor* executor_;
    bool scalar_;
    bool on_planet_;
    DVec3 gravity_;
    SolidBudget budget_;
    std::vector<Material> materials_;
    float least_toughness_ = Material{}.toughness;

    SolidTable table_;
    HitQueue queue_, debris_queue_;
    bool debris_rested_ = false, stress_rested_ = false; // In the last step, to make room for hits.
    std::vector<SolidId> anchored_; // In order of age, so each comes after those that it is bonded to.
    std::vector<SolidId> disturbed_;
    std::size_t next_to_solve_ = 0; // In `anchored_`.
    SolidTotals totals_;
    std::uint64_t hit_count_ = 0;

    std::vector<Impact> impacts_;
    std::vector<Crumb> crumbs_;
    std::vector<Error> refusals_;

    AnchorSurvey survey_;
    Connectivity connectivity_;
    Damage damage_;
    std::vector<LumpId> lumps_;
    std::vector<Load> loads_;
};

} // namespace scree
