#include "jolt/snapshot/exact_state.h"

#include "core/archive.h"
#include "jolt/snapshot/contact_cache.h"
#include "jolt/snapshot/drivetrain.h"
#include "jolt/snapshot/recorder.h"

#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

namespace scree::jolt {
namespace {

using Bytes = std::vector<std::byte>;
using Field = StateWriter::Field;

constexpr std::uint32_t format_version = 1;

/// Its version, and the options that it was compiled with.
constexpr std::uint64_t jolt_build() {
    using JPH::uint64;
    return JPH_VERSION_ID;
}

struct ExactState {
    std::vector<Bytes> bodies, constraints;
    Bytes contacts;

    friend void transfer(auto& io, Is<ExactState> auto& state) {
        io(state.bodies, state.constraints, state.contacts);
    }
};

bool read_build(ByteReader& in) {
    return in.read<std::uint32_t>() == format_version && in.read<std::uint64_t>() == jolt_build();
}

// Jolt writes members from where they lie, so their addresses tell which is which. These reach the protected
// ones.

struct WheelMembers : JPH::Wheel {
    static const void* contact_id(const JPH::Wheel& wheel) { return &(wheel.*&WheelMembers::mContactBodyID); }
    /// Until a wheel has touched something, these hold whatever was in memory.
    static std::array<const void*, 3> contact(const JPH::Wheel& wheel) {
        return {&(wheel.*&WheelMembers::mContactPosition), &(wheel.*&WheelMembers::mContactNormal),
                &(wheel.*&WheelMembers::mContactLateral)};
    }
};

struct ControllerMembers : JPH::WheeledVehicleController {
    static const void* last_step(const JPH::WheeledVehicleController& controller) {
        return &(controller.*&ControllerMembers::mPreviousDeltaTime);
    }
};

JPH::VehicleConstraint* as_vehicle(JPH::Constraint& constraint) {
    const bool is = constraint.GetSubType() == JPH::EConstraintSubType::Vehicle;
    return is ? static_cast<JPH::VehicleConstraint*>(&constraint) : nullptr;
}

/// What a living body or constraint writes.
struct Specimen {
    void take(const JPH::PhysicsSystem& physics, const JPH::Body& body) {
        StateWriter writer(bytes, &fields);
        physics.SaveBodyState(body, writer);
    }
    void take(const JPH::Constraint& constraint) {
        StateWriter writer(bytes, &fields);
        constraint.SaveState(writer);
    }

    /// Whether `saved` is as long, and `is_sound(field, saved bytes, living bytes)` for each field.
    bool all_fields(std::span<const std::byte> saved, const auto& is_sound) const {
        std::size_t at = 0;
        return saved.size() == bytes.size() && std::ranges::all_of(fields, [&](const Field& field) {
                   at += field.size;
                   return is_sound(field, saved.subspan(at - field.size, field.size),
                                   std::span(bytes).subspan(at - field.size, field.size));
               });
    }

    Bytes bytes;
    std::vector<Field> fields;
};

template <class T>
T value_in(std::span<const std::byte> bytes, std::size_t index = 0) {
    T value;
    std::memcpy(&value, bytes.data() + index * sizeof(T), sizeof(T));
    return value;
}

template <class Real>
bool all_moderate(std::span<const std::byte> bytes) {
    for (std::size_t i = 0; i < bytes.size() / sizeof(Real); ++i)
        if (!is_moderate(value_in<Real>(bytes, i)))
            return false;
    return bytes.size() % sizeof(Real) == 0;
}

/// A flag, a position, or floats. Small counts and enumerations pass as tiny floats.
bool is_plain(std::span<const std::byte> field) {
    if (field.size() == 1)
        return field[0] <= std::byte{1};
    return field.size() == 3 * sizeof(JPH::Real) ? all_moderate<JPH::Real>(field)
                                                 : all_moderate<float>(field);
}

/// Positions, to within what the way into the world and back can round.
bool nearly_same(std::span<const std::byte> a, std::span<const std::byte> b) {
    const auto point_in = [](std::span<const std::byte> bytes) {
        return DVec3{value_in<JPH::Real>(bytes, 0), value_in<JPH::Real>(bytes, 1),
                     value_in<JPH::Real>(bytes, 2)};
    };
    return a.size() == 3 * sizeof(JPH::Real) &&
           length(point_in(a) - point_in(b)) <= 0.01 + 1e-5 * length(point_in(b));
}

/// It starts with whether it is awake, its position and its rotation.
bool body_is_sound(const Specimen& living, std::span<const std::byte> saved) {
    return living.all_fields(saved, [&](const Field& field, auto bytes, auto own) {
        const auto index = &field - living.fields.data();
        if (index == 0)
            return std::ranges::equal(bytes, own);
        if (index == 1)
            return nearly_same(bytes, own);
        if (index == 2 && bytes.size() == sizeof(JPH::Float4))
            return std::abs(
                       JPH::Vec4::sLoadFloat4(std::array{value_in<JPH::Float4>(bytes)}.data()).LengthSq() -
                       1) < 0.01f;
        return is_plain(bytes);
    });
}

bool vehicle_is_sound(JPH::VehicleConstraint& vehicle, const Specimen& living,
                      std::span<const std::byte> saved) {
    // The gear is an index, and is the first member that the gearbox writes.
    const JPH::VehicleTransmission* gearbox = gearbox_of(vehicle);
    const auto gear = std::ranges::find_if(living.fields, [&](const Field& field) {
        const std::less<> before;
        return gearbox != nullptr && !before(field.address, gearbox) && before(field.address, gearbox + 1);
    });
    const JPH::WheeledVehicleController* tires = tires_of(vehicle);
    return living.all_fields(saved, [&](const Field& field, auto bytes, auto own) {
        if (gear != living.fields.end() && field.address == gear->address)
            return std::ranges::equal(bytes, own);
        if (&field == &living.fields.back()) // A count of steps, which starts from a hash.
            return field.size == sizeof(std::uint32_t);
        if (tires != nullptr && field.address == ControllerMembers::last_step(*tires))
            return is_time_step(value_in<float>(bytes));
        const auto is_its_contact = [&](const JPH::Wheel* wheel) {
            return WheelMembers::contact_id(*wheel) == field.address;
        };
        return std::ranges::any_of(vehicle.GetWheels(), is_its_contact) || is_plain(bytes);
    });
}

bool is_sound(const ExactState& state, const JPH::PhysicsSystem& physics, const Covered& covered) {
    if (state.bodies.size() != covered.bodies.size() ||
        state.constraints.size() != covered.constraints.size())
        return false;
    Specimen living;
    for (std::size_t i = 0; i < state.bodies.size(); ++i) {
        living.take(physics, *covered.bodies[i]);
        if (!body_is_sound(living, state.bodies[i]))
            return false;
    }
    const auto plain = [](const Field& /*field*/, auto bytes, auto /*own*/) { return is_plain(bytes); };
    for (std::size_t i = 0; i < state.constraints.size(); ++i) {
        living.take(*covered.constraints[i]);
        JPH::VehicleConstraint* vehicle = as_vehicle(*covered.constraints[i]);
        if (vehicle ? !vehicle_is_sound(*vehicle, living, state.constraints[i])
                    : !living.all_fields(state.constraints[i], plain))
            return false;
    }
    return contacts_are_sound(physics, state.contacts);
}

void blank_unused_contacts(const JPH::VehicleConstraint& vehicle, Specimen& specimen) {
    auto at = specimen.bytes.begin();
    for (const Field& field : specimen.fields) {
        const auto unused = [&](const JPH::Wheel* wheel) {
            return !wheel->HasContact() &&
                   std::ranges::count(WheelMembers::contact(*wheel), field.address) > 0;
        };
        if (std::ranges::any_of(vehicle.GetWheels(), unused))
            std::fill_n(at, field.size, std::byte{0});
        at += static_cast<std::ptrdiff_t>(field.size);
    }
}

} // namespace

std::vector<std::byte> save_exact_state(const JPH::PhysicsSystem& physics, const Covered& covered) {
    ExactState state{.contacts = save_contacts(physics)};
    Specimen specimen;
    for (const JPH::Body* body : covered.bodies) {
        specimen.take(physics, *body);
        state.bodies.push_back(specimen.bytes);
    }
    for (JPH::Constraint* constraint : covered.constraints) {
        specimen.take(*constraint);
        if (const JPH::VehicleConstraint* vehicle = as_vehicle(*constraint))
            blank_unused_contacts(*vehicle, specimen);
        state.constraints.push_back(specimen.bytes);
    }
    ByteWriter out;
    out(format_version, jolt_build(), state);
    return out.take();
}

bool is_from_this_build(std::span<const std::byte> exact) {
    ByteReader in(exact);
    return read_build(in);
}

bool restore_exact_state(JPH::PhysicsSystem& physics, const Covered& covered,
                         std::span<const std::byte> exact) {
    ByteReader in(exact);
    if (!read_build(in))
        return false;
    const auto state = in.read<ExactState>();
    if (!in.finish() || !is_sound(state, physics, covered) || !restore_contacts(physics, state.contacts))
        return false;
    for (std::size_t i = 0; i < state.bodies.size(); ++i) {
        StateReader reader(state.bodies[i]);
        physics.RestoreBodyState(*covered.bodies[i], reader);
    }
    for (std::size_t i = 0; i < state.constraints.size(); ++i) {
        StateReader reader(state.constraints[i]);
        covered.constraints[i]->RestoreState(reader);
    }
    return true;
}

} // namespace scree::jolt
