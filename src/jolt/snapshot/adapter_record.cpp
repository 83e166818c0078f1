#include "jolt/snapshot/adapter_record.h"

#include "core/fail.h"
#include "jolt/snapshot/range_check.h"

namespace scree::jolt {
namespace {

constexpr std::uint32_t format_version = 1;
constexpr float strongest_gravity = 1e4f; // m/s²

/// Those that are not solids'.
std::ptrdiff_t other_bodies_in(const AdapterRecord& record) {
    const auto has_body = [](const SolidMemory& solid) { return solid.body.has_value(); };
    return std::ssize(record.bodies) - std::ranges::count_if(record.solids.solids, has_body);
}

} // namespace

std::vector<std::byte> to_bytes(const AdapterRecord& record) {
    ByteWriter out;
    out(format_version, record);
    return out.take();
}

Result<AdapterRecord> read_adapter_record(std::span<const std::byte> bytes) {
    ByteReader in(bytes);
    SCREE_TRY(read_version(in, format_version));
    AdapterRecord record;
    read_in_range(in, record);
    in.require(other_bodies_in(record) > std::ssize(record.vehicles), "it has too few bodies");
    in.require(length(record.gravity) <= strongest_gravity, "its gravity is too strong");
    in.require(contains(record.ground_bounds, record.ground_bounds.min),
               "its ground's bounds are inside out");
    SCREE_TRY(in.finish());
    return record;
}

Result<> check_fit(const AdapterRecord& record, const AdapterAccess::State& adapter, std::size_t body_count) {
    const Planet* planet = adapter.ground.world->planet();
    SCREE_TRY(check_frame(record.frame, planet));
    if (!same(record.frame, adapter.ground.frame.pose))
        SCREE_TRY(
            check_constraints(*adapter.physics, record.frame.rotation != adapter.ground.frame.pose.rotation));
    if (planet == nullptr && std::ranges::any_of(record.bodies, &BodyRecord::frozen))
        return fail(ErrorCode::invalid_value, "it has frozen bodies, and this world is not a planet");

    if (record.vehicles.size() != adapter.rigs.size())
        return fail(ErrorCode::invalid_value, "it has {} vehicles, and there are {} here",
                    record.vehicles.size(), adapter.rigs.size());
    for (std::size_t i = 0; i < record.vehicles.size(); ++i) {
        const VehicleRecord& saved = record.vehicles[i];
        const WheelRig& rig = *adapter.rigs[i];
        if (!fits(saved.drivetrain, rig.vehicle()) || saved.rig.wheels.size() != rig.wheels().size() ||
            saved.own.has_value() != (rig.owner != nullptr))
            return fail(ErrorCode::invalid_value,
                        "its vehicle {} is of another kind, or has other wheels or gears", i);
    }
    const auto ground_and_vehicles = 1 + std::ssize(record.vehicles);
    if (std::cmp_not_equal(other_bodies_in(record), body_count))
        return fail(ErrorCode::invalid_value, "it has {} of the game's bodies, and {} were given",
                    other_bodies_in(record) - ground_and_vehicles, body_count - ground_and_vehicles);
    return {};
}

} // namespace scree::jolt
