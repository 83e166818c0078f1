// The layout that is checked here is that of Jolt 5. Under a Jolt that writes another, the check fails, and a
// snapshot is restored without its exact part.
#include "jolt/snapshot/contact_cache.h"

#include "jolt/snapshot/recorder.h"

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

using Pair = std::array<std::uint32_t, 2>;
/// A body and a sub-shape, twice.
using ManifoldKey = std::array<std::uint32_t, 4>;

bool manifold_is_sound(StateReader& in, const Pair& bodies) {
    const auto key = read<ManifoldKey>(in);
    const auto points = read<std::uint16_t>(in);
    const auto [x, y, z] = read<std::array<float, 3>>(in);
    bool sound = Pair{key[0], key[2]} == bodies && points >= 1 && points <= JPH::ContactConstraintManager::MaxContactPoints &&
                 std::abs(x * x + y * y + z * z - 1) < 0.1f;
    for (int i = 0; i < points && sound; ++i)
        sound = moderate_floats<9>(in); // Where it is on each body, and three impulses.
    return sound;
}

bool pair_is_sound(StateReader& in) {
    const auto bodies = read<Pair>(in);
    bool sound = bodies[0] < bodies[1] && (bodies[1] & JPH::BodyID::cBroadPhaseBit) == 0 &&
                 moderate_floats<6>(in); // How one lay from the other.
    for (auto left = read<std::uint32_t>(in); left > 0 && sound; --left)
        sound = manifold_is_sound(in, bodies);
    return sound;
}

// NOLINTBEGIN(readability-identifier-naming): the names are Jolt's.

class WithoutBodies final : public JPH::StateRecorderFilter {
public:
    explicit WithoutBodies(std::span<const JPH::BodyID> sorted) : sorted_(sorted) {}
    bool ShouldSaveContact(const JPH::BodyID& first, const JPH::BodyID& second) const override {
        return !std::ranges::binary_search(sorted_, first, std::less()) && !std::ranges::binary_search(sorted_, second, std::less());
    }

private:
    std::span<const JPH::BodyID> sorted_;
};

class WithoutAny final : public JPH::StateRecorderFilter {
public:
    bool ShouldSaveContact(const JPH::BodyID& /*first*/, const JPH::BodyID& /*second*/) const override { return false; }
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

bool contacts_are_sound(std::span<const std::byte> bytes) {
    StateReader in(bytes);
    bool sound = read<JPH::EStateRecorderState>(in) == saved_parts && is_time_step(read<float>(in)) &&
                 moderate_floats<3>(in); // Gravity.
    // Zeros are no pair, so no count can keep this going past the end.
    for (auto left = read<std::uint32_t>(in); left > 0 && sound; --left)
        sound = pair_is_sound(in);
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
