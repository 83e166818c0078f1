#include "world/solid_world.h"

#include "core/fail.h"
#include "core/field_checker.h"
#include "solid/hits.h"
#include "solid/rays.h"
#include "solid/shapes.h"

namespace scree {
namespace {

constexpr double world_reach = 1e11; // m

Result<> check_not_empty(const Solid& solid) {
    if (solid.empty())
        return fail(ErrorCode::invalid_value, "the solid is empty");
    return {};
}

/// Poses are composed and inverted as if their rotations were exactly of unit length.
Pose with_unit_rotation(const Pose& pose) {
    const auto [x, y, z, w] = pose.rotation;
    const float size = std::sqrt(x * x + y * y + z * z + w * w);
    return std::abs(size - 1) < 1e-6f ? pose : Pose{pose.position, {x / size, y / size, z / size, w / size}};
}

} // namespace

Result<> validate(const Material& material) {
    FieldChecker check;
    check.set_prefix("material.");
    check.color("color", material.color);
    check.color("inner_color", material.inner_color.value_or(Color{}));
    check.range("grip", material.grip, 0, 10);
    check.range("density", material.density, 1, 1e5, "kg/m³");
    check.range("toughness", material.toughness, 1, 1e15, "J/m³");
    check.range("strength.compression", material.strength.compression, 1, irresistible, "Pa");
    check.range("strength.tension", material.strength.tension, 1, irresistible, "Pa");
    check.range("strength.shear", material.strength.shear, 1, irresistible, "Pa");
    return check.result();
}

SolidWorld::SolidWorld(const WorldDef& def, const Ground& ground, bool scalar)
    : executor_(def.executor), scalar_(scalar), on_planet_(def.planet.has_value()),
      gravity_(to_double(def.gravity)), budget_(def.budget),
      materials_(Ground::material_id(Ground::max_soils, 0)), survey_(ground, table_) {
    for (int i = 0; std::cmp_less(i, def.soils.size()); ++i)
        set_soil(i, def.soils[i]);
}

void SolidWorld::set_soil(int index, const Soil& soil) {
    for (int i = 0; std::cmp_less(i, soil.layers.size()); ++i) {
        materials_[Ground::material_id(index, i)] = soil.layers[i].material;
        least_toughness_ = std::min(least_toughness_, std::max(1.0f, soil.layers[i].material.toughness));
    }
}

Result<MaterialId> SolidWorld::add_material(const Material& material) {
    SCREE_TRY(validate(material));
    if (materials_.size() >= Ground::no_material)
        return fail(ErrorCode::over_limit, "a world has room for only {} materials", Ground::no_material);
    materials_.push_back(material);
    least_toughness_ = std::min(least_toughness_, material.toughness);
    return static_cast<MaterialId>(materials_.size() - 1);
}

Result<PlacedSolid*> SolidWorld::find(SolidId id) const {
    if (PlacedSolid* placed = table_.find(id))
        return placed;
    return fail(ErrorCode::not_found, "there is no solid {}.{}: its id is stale, or was never given out",
                id.index, id.generation);
}

void SolidWorld::disturb(PlacedSolid& placed) {
    if (!std::exchange(placed.disturbed, true))
        disturbed_.push_back(placed.id);
}

void SolidWorld::explore(PlacedSolid& placed) {
    placed.unexplored = true;
    disturb(placed);
}

Result<SolidId> SolidWorld::add(const SolidDef& def) {
    SCREE_TRY(check_not_empty(def.solid));
    SCREE_TRY(check_pose(def.pose, "pose", world_reach));
    FieldChecker check;
    check.require(def.breakup > 0 && def.breakup <= 1, "breakup", "must be above 0, and at most 1");
    for (const Box& box : def.anchors) {
        const DVec3 side = box.max - box.min;
        check.require(is_finite(side) && std::min({side.x, side.y, side.z}) > 0, "anchors",
                      "must be finite, and larger than nothing along each axis");
    }
    SCREE_TRY(check.result());
    for (const SolidId other : def.bonded_to)
        if (const Result<PlacedSolid*> found = find(other); !found)
            return fail_in("bonded_to", found.error());

    PlacedSolid& placed = table_.add(def.solid, with_unit_rotation(def.pose), def.user_data, materials());
    placed.breakup = def.breakup;
    placed.supports = {def.on_ground,
                       {def.anchors.begin(), def.anchors.end()},
                       {def.bonded_to.begin(), def.bonded_to.end()}};
    if (def.stress)
        placed.stress.emplace();
    anchored_.push_back(placed.id);
    explore(placed);
    return placed.id;
}

void SolidWorld::erase(PlacedSolid& placed) {
    if (placed.state.loose)
        --totals_.loose;
    else
        let_go(placed);
    table_.remove(placed.id);
}

Result<> SolidWorld::remove(SolidId id) {
    return find(id).map([&](PlacedSolid* placed) { erase(*placed); });
}

Result<> SolidWorld::replace(SolidId id, const Solid& solid) {
    SCREE_TRY(check_not_empty(solid));
    return find(id).map([&](PlacedSolid* placed) {
        shake_anchors(table_.bounds(id), id);
        table_.reshape(*placed, solid, materials());
        placed->state.stress = {};
        explore(*placed);
    });
}

Result<> SolidWorld::move(SolidId id, const Pose& pose) {
    SCREE_TRY(check_pose(pose, "pose", world_reach));
    return find(id).map([&](PlacedSolid* placed) {
        const Pose moved = with_unit_rotation(pose);
        if (moved.position == placed->state.pose.position && moved.rotation == placed->state.pose.rotation)
            return;
        if (!placed->state.loose) {
            shake_anchors(table_.bounds(id), id);
            if (placed->supports.ground || !placed->supports.solids.empty() || placed->stress)
                explore(*placed);
        }
        placed->state.pose = moved;
        table_.place(*placed);
    });
}

Result<> SolidWorld::load(SolidId id, DVec3 point, Vec3 force) {
    if (!is_finite(point) || !is_finite(force))
        return fail(ErrorCode::invalid_value, "a load's point and force must be finite");
    return find(id).map([&](PlacedSolid* placed) {
        const Pose& pose = placed->state.pose;
        if (placed->stress && length(force) > 0)
            placed->loads.push_back(
                {to_local(pose, point), rotate(inverse(pose.rotation), to_double(force))});
    });
}

Result<> SolidWorld::check(const Edit& edit) const {
    SCREE_TRY(scree::check(edit));
    if (edit.operation != Operation::remove && edit.material >= materials_.size())
        return fail(ErrorCode::not_found, "edit.material: the world has no material {}", edit.material);
    if (const Result<PlacedSolid*> found = edit.target ? find(edit.target) : nullptr; !found)
        return fail_in("edit.target", found.error());
    return {};
}

Result<> SolidWorld::push(const Hit& hit) {
    SCREE_TRY(scree::check(hit));
    if (const Result<PlacedSolid*> found = hit.target ? find(hit.target) : nullptr; !found)
        return fail_in("hit.target", found.error());
    queue_.push(hit, table_, materials(), least_toughness_, debris_queue_);
    ++hit_count_;
    return {};
}

std::optional<SolidRayHit> SolidWorld::cast_ray(const Ray& ray) const {
    std::optional<Ray> unit = unit_ray(ray);
    std::optional<SolidRayHit> nearest;
    for (const SolidId id : unit ? table_.ids() : std::span<const SolidId>()) {
        if (!enters(*unit, table_.bounds(id)))
            continue;
        const SolidState& state = table_.find(id)->state;
        const Pose& pose = state.pose;
        const Ray local{to_local(pose, unit->origin), rotate(inverse(pose.rotation), unit->direction),
                        unit->max_distance};
        if (const std::optional<SurfaceHit> hit = state.solid.cast_ray(local)) {
            nearest = {id,
                       {hit->distance, from_local(pose, hit->position), rotate(pose.rotation, hit->normal),
                        hit->facet}};
            unit->max_distance = hit->distance;
        }
    }
    return nearest;
}

SolidTotals SolidWorld::totals() const {
    SolidTotals totals = totals_;
    totals.hits_waiting = static_cast<int>(queue_.size() + debris_queue_.size());
    for (const SolidId id : anchored_)
        if (const PlacedSolid& placed = *table_.find(id); placed.stress && !placed.stress->settled())
            ++totals.settling;
    return totals;
}

std::uint64_t SolidWorld::hash(std::uint64_t ground_hash) const {
    std::uint64_t hash = ground_hash;
    for (const SolidId id : table_.ids()) {
        const SolidState& state = table_.find(id)->state;
        hash = Hasher().add(hash).add(state.solid.hash()).add(state.loose ? 1 : 0).value();
    }
    return hash;
}

void SolidWorld::reset() {
    anchored_.clear();
    disturbed_.clear();
    table_.clear();
    queue_ = debris_queue_ = {};
    debris_rested_ = stress_rested_ = false;
    next_to_solve_ = 0;
    totals_ = {};
    hit_count_ = 0;
}

} // namespace scree
