// What a simulation believes, as coloured lines for any renderer. docs/debugger.md shows them.
#pragma once

#include <scree/material.h>
#include <scree/math.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace scree {

class World;

/// Which lines are wanted.
struct DebugLayers {
    bool colliders = false; ///< The shapes that the physics collides.
    bool contacts = false;  ///< Where they touch.
    bool wheels = false;    ///< Each wheel's cast, and where it came to rest.
    bool forces = false;    ///< On vehicles, and loads on solids.
    bool tiles = false;     ///< The ground that the soil is working on.
    bool bonds = false;     ///< What holds standing solids together, and up.

    static constexpr DebugLayers all() { return {true, true, true, true, true, true}; }
    friend constexpr bool operator==(DebugLayers, DebugLayers) = default;
};

struct DebugView {
    DebugLayers layers = DebugLayers::all();
    DVec3 center{};
    double radius = 25;              ///< m, up to `max_radius`. What lies further off is left out.
    double newtons_per_metre = 1e4;  ///< The force that an arrow 1 m long stands for.
    std::size_t max_lines = 200'000; ///< No call makes a list longer than this.

    static constexpr double max_radius = 500;
};

/// What a line stands for. Later versions may add to the end.
enum class DebugKind : std::uint8_t {
    ground,        ///< An edge of the ground's collider.
    cave_wall,     ///< The same, in a cave or round its mouth.
    static_body,   ///< An edge of a body's.
    awake_body,    ///< The same.
    sleeping_body, ///< The same.
    frozen_body,   ///< The same, too far round a planet to be simulated.

    contact,      ///< From where two bodies touch, along the normal.
    near_contact, ///< The same where they are apart, but near enough for the solver to heed.
    penetration,  ///< From one body's surface to the other's, where they overlap.

    wheel_cast,      ///< From the top of the suspension to where the hub would hang.
    wheel_on_ground, ///< A wheel's outline.
    wheel_on_body,   ///< The same.
    wheel_in_air,    ///< The same.

    weight,     ///< Of a vehicle, from its centre of mass.
    wheel_load, ///< What carries a wheel.
    grip,       ///< Its traction and its force sideways.
    resistance, ///< Of the soil to its rolling.
    blade,      ///< Of the soil to a blade.
    solid_load, ///< What rests on a standing solid.

    hot_tile,      ///< The border of a tile that wheels have lately worked on.
    slumping_tile, ///< The border of samples whose soil may still slide.

    bond,         ///< From a lump's centre to its joint with another, in the colour of the joint's stress.
    idle_bond,    ///< The same, where the stress is not known.
    cracked_bond, ///< The same, where the joint holds nothing.
    anchor,       ///< From a lump's centre to where it is held.
};

struct DebugLine {
    DVec3 from{}, to{}; ///< In the world.
    Color color{};
    DebugKind kind = DebugKind::ground;
};

/// A kind's entry in a legend.
struct DebugKey {
    std::string_view name{};
    Color color{};
    bool arrow = false; ///< Its lines are best drawn with a head at `to`.
};
DebugKey key_of(DebugKind kind);

/// Evenly spaced over the square root of the share of its strength that a bond carries, from 0 to 1. Most of
/// a sound building carries very little, and the root spreads that out.
inline constexpr std::array<Color, 5> stress_colors{{{0.13f, 0.22f, 0.62f},
                                                     {0.1f, 0.62f, 0.72f},
                                                     {0.4f, 0.78f, 0.25f},
                                                     {0.98f, 0.78f, 0.12f},
                                                     {0.92f, 0.1f, 0.08f}}};

/// Appends the tiles, the bonds and anchors, and the loads of solids on each other. It only reads. A view
/// that is not finite shows nothing.
void add_debug_lines(const World& world, const DebugView& view, std::vector<DebugLine>& lines);

} // namespace scree
