// The layout that is checked here is that of Jolt 5. Under a Jolt that writes another, the check fails, and a
// snapshot is restored without its exact part.
#include "jolt/snapshot/contact_cache.h"

#include "jolt/snapshot/recorder.h"

#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <algorithm>
#include <array>
#include <functional>

namespace scree::jolt {
namespace {

constexpr auto saved_parts = JPH::EStateRecorderState::Global | JPH::EStateRecorderState::Contacts;

template <class T>
T read(StateReader& in) {
    T value{};
    in.ReadBytes(&value, sizeof(value));
    return value;
}

template <std::size_t Count>
bool moderate_floats(StateReader& in) {
    return std::ranges::all_of(read<std::array<float, Count>>(in), is_moderate);
}

/// As far as it chooses among the parts of compounds. Jolt has no way to check the number of a triangle.
bool leads_to_a_leaf(const JPH::Shape* shape, JPH::SubShapeID path) {
    while (true) {
        if (shape->GetType() == JPH::EShapeType::Decorated) {
            shape = static_cast<const JPH::DecoratedShape*>(shape)->GetInnerShape();
            continue;
        }
        if (shape->GetType() != JPH::EShapeType::Compound)
            return true;
        const auto& compound = static_cast<const JPH::CompoundShape&>(*shape);
        if (!compound.IsSubShapeIDValid(path))
            return false;
        shape = compound.GetSubShape(compound.GetSubShapeIndexFromID(path, path)).mShape;
    }
}

struct Side {
    std::uint32_t body, sub_shape;
};
using ManifoldKey = std::array<Side, 2>;
using Pair = std::array<std::uint32_t, 2>;

/// Jolt hands a cached contact to the game's listener as it is, unless one of its bodies is gone or has
/// changed.
bool names_real_shapes(const JPH::PhysicsSystem& physics, const ManifoldKey& key) {
    bool real = true;
    for (const Side& side : key) {
        const JPH::Body* body = physics.GetBodyLockInterfaceNoLock().TryGetBody(JPH::BodyID(side.body));
        if (body == nullptr || body->IsCollisionCacheInvalid())
            return true;
        JPH::SubShapeID path;
        path.SetValue(side.sub_shape);
        real = real && leads_to_a_leaf(body->GetShape(), path);
    }
    return real;
}

bool manifold_is_sound(StateReader& in, const JPH::PhysicsSystem& physics, const Pair& bodies) {
    const auto key = read<ManifoldKey>(in);
    const auto points = read<std::uint16_t>(in);
    const auto [x, y, z] = read<std::array<float, 3>>(in);
    bool sound = Pair{key[0].body, key[1].body} == bodies && names_real_shapes(physics, key) && points >= 1 &&
                 points <= JPH::ContactConstraintManager::MaxContactPoints &&
                 std::abs(x * x + y * y + z * z - 1) < 0.1f;
    for (std::uint16_t i = 0; i < points && sound; ++i)
        sound = moderate_floats<9>(in); // Where it is on each body, and three impulses.
    return sound;
}

bool pair_is_sound(StateReader& in, const JPH::PhysicsSystem& physics) {
    const auto bodies = read<Pair>(in);
    bool sound = bodies[0] < bodies[1] && ((bodies[0] | bodies[1]) & JPH::BodyID::cBroadPhaseBit) == 0 &&
                 moderate_floats<6>(in); // How one lay from the other.
    for (auto left = read<std::uint32_t>(in); left > 0 && sound; --left)
        sound = manifold_is_sound(in, physics, bodies);
    return sound;
}

// NOLINTBEGIN(readability-identifier-naming): the names are Jolt's.

class WithoutBodies final : public JPH::StateRecorderFilter {
public:
    explicit WithoutBodies(std::span<const JPH::BodyID> sorted) : sorted_(sorted) {}
    bool ShouldSaveContact(const JPH::BodyID& first, const JPH::BodyID& second) const override {
        return !std::ranges::binary_search(sorted_, first, std::less()) &&
               !std::ranges::binary_search(sorted_, second, std::less());
    }

private:
    std::span<const JPH::BodyID> sorted_;
};

class WithoutAny final : public JPH::StateRecorderFilter {
public:
    bool ShouldSaveContact(const JPH::BodyID& /*first*/, const JPH::BodyID& /*second*/) const override {
        return false;
    }
};

// NOLINTEND(readability-identifier-naming)

void keep_contacts(JPH::PhysicsSystem& physics, const JPH::StateRecorderFilter& filter) {
    std::vector<std::byte> bytes;
    StateWriter writer(bytes);
    physics.SaveState(writer, JPH::EStateRecorderState::Contacts, &filter);
    StateReader reader(bytes);
    physics.RestoreState(reader);
}

} // namespace

std::vector<std::byte> save_contacts(const JPH::PhysicsSystem& physics) {
    std::vector<std::byte> bytes;
    StateWriter writer(bytes);
    physics.SaveState(writer, saved_parts);
    return bytes;
}

bool contacts_are_sound(const JPH::PhysicsSystem& physics, std::span<const std::byte> bytes) {
    StateReader in(bytes);
    bool sound = read<JPH::EStateRecorderState>(in) == saved_parts && is_time_step(read<float>(in)) &&
                 moderate_floats<3>(in); // Gravity.
    // Zeros are no pair, so no count can keep this going past the end.
    for (auto left = read<std::uint32_t>(in); left > 0 && sound; --left)
        sound = pair_is_sound(in, physics);
    const auto swept_contacts = read<std::uint32_t>(in);
    return sound && !in.IsFailed() && in.left() == std::uint64_t{swept_contacts} * sizeof(ManifoldKey);
}

bool restore_contacts(JPH::PhysicsSystem& physics, std::span<const std::byte> bytes) {
    StateReader reader(bytes);
    if (physics.RestoreState(reader))
        return true;
    keep_contacts(physics, WithoutAny());
    return false;
}

void forget_contacts(JPH::PhysicsSystem& physics, std::span<const JPH::BodyID> bodies) {
    keep_contacts(physics, WithoutBodies(bodies));
}

} // namespace scree::jolt
