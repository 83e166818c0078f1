#include "scene/soak/audit.h"

#include "core/fail.h"
#include "scene/saves/scene_save.h"
#include "scene/scene_state.h"
#include "solid/shapes.h"

namespace scree {
namespace {

template <class... Values>
auto fault(fmt::format_string<Values...> format, Values&&... values) {
    return fail(ErrorCode::invalid_value, format, std::forward<Values>(values)...);
}

bool is_sound(const Pose& pose) {
    const auto [x, y, z, w] = pose.rotation;
    return is_finite(pose.position) && std::abs(x * x + y * y + z * z + w * w - 1) < 1e-3f;
}

bool is_sound(const VehicleState& vehicle) {
    return is_sound(vehicle.pose) && is_finite(vehicle.velocity) && is_finite(vehicle.angular_velocity) &&
           std::ranges::all_of(vehicle.wheels, [](const WheelState& wheel) {
               return is_sound(wheel.pose) && std::isfinite(wheel.load + wheel.spin + wheel.sinkage);
           });
}

/// m³ that have been brought into the world as solids, by its own account.
double solids_brought(const Scene& scene) {
    const World& world = scene.world();
    const SolidTotals totals = world.solid_totals();
    double volume = totals.removed + totals.retired - totals.added +
                    SceneAccess::state(scene).adapter->shortage().volume_removed;
    for (const SolidId id : world.solids())
        volume += world.solid(id)->solid.volume();
    return volume;
}

} // namespace

Audit::Audit(const Scene& scene) : scene_(&scene), brought_(solids_brought(scene)) {}

Result<> Audit::check_bodies() const {
    if (scene_->bodies_lost() > 0)
        return fault("a body has fallen through the ground");
    for (int i = 0; std::cmp_less(i, scene_->def().vehicles.size()); ++i)
        if (!is_sound(scene_->vehicle(i)))
            return fault("vehicle {} has a value that is not finite", i);
    return {};
}

Result<> Audit::check_books() const {
    const World& world = scene_->world();
    const SoilVolumes soil = world.ground().volumes();
    const double taken = soil.removed + soil.added;
    const double put = soil.heaped + soil.compacted + soil.carried;
    if (!(std::abs(taken - put) <= 1e-12 * taken))
        return fault("{} m³ of soil were taken up, and {} put down", taken, put);
    if (const double found = solids_brought(*scene_); !(std::abs(found - brought_) <= 1e-6 * brought_))
        return fault("{} m³ of solids were brought, and {} are accounted for", brought_, found);
    if (const int loose = world.solid_totals().loose; loose > solids_of(scene_->def()).budget.max_pieces)
        return fault("{} loose pieces are more than the budget", loose);

    const jolt::Adapter& adapter = *SceneAccess::state(*scene_).adapter;
    for (const SolidId id : world.solids()) {
        if (!is_sound(world.solid(id)->pose))
            return fault("solid {} has a pose that is not finite", id.index);
        if (adapter.body_of(id).IsInvalid())
            return fault("solid {} has no body", id.index);
    }
    return {};
}

Result<> Audit::check_surfaces() const {
    const World& world = scene_->world();
    for (const SolidId id : world.solids())
        if (!is_closed(world.solid(id)->solid.surface()))
            return fault("solid {} is not closed", id.index);

    constexpr int reach = 40;      // Rays to each side.
    constexpr double apart = 0.97; // m
    constexpr double height = 300; // m, which is above any hill nearby.
    const Stage stage = SceneAccess::state(*scene_).stage().around(scene_->vehicle(0).pose.position);
    for (int z = -reach; z <= reach; ++z) {
        for (int x = -reach; x <= reach; ++x) {
            const DVec3 from = stage.to_world(DVec3{x * apart, height, z * apart}).position;
            const auto hit = world.ground().cast_ray({from, to_float(-world.ground().up(from)), 2 * height});
            if (!hit || !is_finite(hit->surface.position) || !is_finite(hit->surface.normal))
                return fault("a ray finds no ground {:.2f} m east and {:.2f} m south of the player",
                             x * apart, z * apart);
        }
    }
    return {};
}

Result<> Audit::check_save() const {
    const std::filesystem::path name = "soak.scree"; // It is never written.
    const Result<Scene> loaded =
        to_chunks(capture(*scene_), name)
            .and_then([](const SaveFile& chunks) { return SaveFile::from_bytes(chunks.to_bytes()); })
            .and_then([&](const SaveFile& chunks) { return from_chunks(chunks, name); })
            .and_then([](const SavedScene& saved) { return resume(saved); });
    SCREE_TRY(loaded);
    if (loaded->world().hash() != scene_->world().hash() || loaded->physics_hash() != scene_->physics_hash())
        return fault("a save loads with another hash");
    return {};
}

} // namespace scree
