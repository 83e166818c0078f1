// Changes that bring matter into a world or take it out. docs/earthworks.md has their limits on the ground,
// and docs/solids.md those on solids.
#pragma once

#include <scree/material.h>
#include <scree/shape.h>

#include <compare>
#include <cstdint>
#include <limits>

namespace scree {

/// Stands for a solid of one world. Once the solid is gone, the id is stale for good.
struct SolidId {
    std::uint32_t index = 0;      ///< Small, and used again: fit to index the host's own arrays.
    std::uint32_t generation = 0; ///< 0 is no solid.

    constexpr explicit operator bool() const { return generation != 0; }
    friend constexpr auto operator<=>(const SolidId&, const SolidId&) = default;
};

/// An index into `Solid::parts`.
using PartId = std::uint32_t;

inline constexpr float irresistible = std::numeric_limits<float>::infinity();

enum class Operation : std::uint8_t {
    remove, ///< Cuts the shape out of solids, and out of the ground.
    add,   ///< Joins the shape to the target. With no target, lays its volume on the ground, or fills a cave.
    paint, ///< Gives the material to what of solids lies in the shape.
};

struct Edit {
    Shape shape{};
    Pose pose{};
    Operation operation = Operation::remove;
    /// What is added or painted. On the ground it becomes part of the soil that it lands on.
    MaterialId material = 0;
    float max_toughness = irresistible; ///< J/m³. It leaves alone what of a solid is tougher than this.
    SolidId target{}; ///< It changes this solid and nothing else. Unset: all that it reaches.
    /// m. A removal that leaves this much ground overhead makes a cave. Otherwise the surface comes down to
    /// its underside. Infinity: it always does.
    float min_roof = 0.75f;
};

/// Lowers the ground by `depth` at its centre, and by less in proportion to the distance.
struct Crater {
    DVec3 center{};   ///< It is weaker over half a radius from the ground, and spent at a whole one.
    float radius = 2; ///< m
    float depth = 1;  ///< m
    float rim = 0.5f; ///< The share of the soil that lands in a rim, out to 1.6 radii. The rest is gone.
};

enum class Pattern : std::uint8_t {
    ball,  ///< Removes a ball.
    punch, ///< Removes a square hole along the direction, and another that is turned by 45 degrees.
    /// Breaks what lies within the radius of its path into shards, smallest at the middle, which fly. Only
    /// convex cells make shards: other solids lose it, as crumbs.
    shatter,
    slice, ///< Cuts along a disc that faces the direction. Convex cells lose nothing; others a thin kerf.
    crack, ///< Breaks the bonds within the radius, and removes nothing.
};

/// Damage to solids.
struct Hit {
    DVec3 position{};
    Vec3 direction{0, -1, 0}; ///< The way that it travels. Any length but zero.
    Pattern pattern = Pattern::ball;
    float energy = 20'000; ///< J. With the toughness of what it strikes, it gives the radius.
    float radius = 0;      ///< m, in place of that. A punch's is half its width.
    /// m along the direction that a punch or a shatter reaches. 0: one radius. Both also reach one radius
    /// back.
    float depth = 0;
    float max_toughness = irresistible; ///< As for an edit.
    float kick = 4;                     ///< m/s at which it throws small pieces.
    std::uint32_t seed = 0;             ///< Picks the shards.
    /// Of the hits that one source makes on one solid in one step, only the strongest counts. 0: no source.
    std::uint64_t source = 0;
    SolidId target{}; ///< As for an edit.
};

/// An explosion: a `Crater` in the ground, and a `Hit` on every solid within the same radius.
struct Blast {
    DVec3 center{};
    float radius = 2;         ///< m
    float depth = 1;          ///< m, of the crater.
    float rim = 0.5f;         ///< As for a crater.
    Vec3 direction{0, -1, 0}; ///< This and the rest are as for a hit.
    Pattern pattern = Pattern::shatter;
    float max_toughness = irresistible;
    float kick = 6;
    std::uint32_t seed = 0;
};

} // namespace scree
