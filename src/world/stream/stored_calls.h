// Shapes and calls as bytes. The order of their fields is part of the stream's format.
#pragma once

#include "core/stored_types.h"
#include "soil/stored_soil.h"
#include "world/stream/journal.h"

namespace scree {

/// A shape with the points or the mesh that it refers to, so it must stay where it is.
class OwnedShape {
public:
    OwnedShape() = default;
    OwnedShape(const OwnedShape&) = delete;
    OwnedShape& operator=(const OwnedShape&) = delete;

    static void save(ByteWriter& out, const Shape& shape);
    void load(ByteReader& in);
    const Shape& shape() const { return shape_; }

private:
    Shape shape_;
    std::vector<Vec3> points_;
    Mesh mesh_;
};

namespace call {

/// Without its solid, which is sent apart so that one that repeats is sent once.
std::vector<std::byte> to_bytes(const Any& call);
Result<Any> from_bytes(std::span<const std::byte> bytes, std::size_t max_memory);

/// Null for a call that has none.
const Solid* solid_of(const Any& call);
Solid* solid_of(Any& call);

/// Makes the call again.
Result<> repeat(const Any& call, World& world);

} // namespace call
} // namespace scree
