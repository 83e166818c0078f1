// Changes that bring soil into a world or take it out. docs/earthworks.md has their limits.
#pragma once

#include <scree/material.h>
#include <scree/shape.h>

#include <cstdint>

namespace scree {

enum class Operation : std::uint8_t {
    remove, ///< Digs: lowers the ground to the shape's underside.
    add,    ///< Dumps: lays the shape's volume on the ground straight below or above it.
};

struct Edit {
    Shape shape{};
    Pose pose{};
    Operation operation = Operation::remove;
    /// What is added, as the events report it. On the ground it becomes part of the soil that it lands on.
    MaterialId material = 0;
};

/// A blast. It lowers the ground by `depth` at its centre, and by less in proportion to the distance.
struct Crater {
    DVec3 center{};   ///< It is weaker over half a radius from the ground, and spent at a whole one.
    float radius = 2; ///< m
    float depth = 1;  ///< m
    float rim = 0.5f; ///< The share of the soil that lands in a rim, out to 1.6 radii. The rest is gone.
};

} // namespace scree
