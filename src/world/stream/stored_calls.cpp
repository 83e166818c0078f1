#include "world/stream/stored_calls.h"

#include "core/fail.h"

namespace scree {
namespace {

void sizes(auto& io, Is<Sphere> auto& sphere) {
    io(sphere.radius);
}
template <class Rod>
    requires Is<Rod, Capsule> || Is<Rod, Cylinder>
void sizes(auto& io, Rod& rod) {
    io(rod.radius, rod.half_height);
}
void sizes(auto& io, Is<Cuboid> auto& box) {
    io(box.half_extents);
}
void sizes(ByteWriter& out, const ConvexHull& hull) {
    out.varint(hull.points.size());
    for (const Vec3 point : hull.points)
        out(point);
}
void sizes(ByteWriter& out, const MeshShape& shape) {
    out(*shape.mesh, shape.scale);
}

} // namespace

void OwnedShape::save(ByteWriter& out, const Shape& shape) {
    out.varint(shape.index());
    std::visit([&](const auto& kind) { sizes(out, kind); }, shape);
}

void OwnedShape::load(ByteReader& in) {
    switch (in.varint()) {
    case 0: sizes(in, shape_.emplace<0>()); break;
    case 1: sizes(in, shape_.emplace<1>()); break;
    case 2: sizes(in, shape_.emplace<2>()); break;
    case 3: sizes(in, shape_.emplace<3>()); break;
    case 4:
        in(points_);
        shape_.emplace<4>(ConvexHull{points_});
        break;
    case 5:
        in(mesh_);
        shape_.emplace<5>(MeshShape{&mesh_, in.read<float>()});
        break;
    default: in.require(false, "a shape is of an unknown kind");
    }
}

namespace call {
// Inline, so that the archives find these by their arguments.
inline namespace {

void transfer_region(auto& io, auto& region) {
    io(region.level, region.x, region.z, region.columns, region.rows);
}

void transfer(auto& io, Is<AddSolid> auto& c) {
    io(c.pose, c.on_ground, c.anchors, c.bonded_to, c.stress, c.breakup, c.user_data);
}
template <class Call>
    requires Is<Call, RemoveSolid> || Is<Call, ReplaceSolid>
void transfer(auto& io, Call& c) {
    io(c.id);
}
void transfer(auto& io, Is<AddMaterial> auto& c) {
    io(c.material);
}
void transfer(auto& io, Is<SetSoil> auto& c) {
    io(c.index, c.soil);
}
void transfer(auto& io, Is<ReplaceHeights> auto& c) {
    transfer_region(io, c.region);
    io(c.heights, c.shrink_bounds);
    io.require(c.heights.size() == c.region.size(), "the heights do not fill their region");
}
void transfer(auto& io, Is<ReplaceHoles> auto& c) {
    transfer_region(io, c.region);
    io(c.holes);
    io.require(c.holes.size() == c.region.size(), "the holes do not fill their region");
}
void transfer(auto& io, Is<ResetBox> auto& c) {
    io(c.box);
}
void transfer(auto& /*io*/, Is<Reset> auto& /*c*/) {}

Result<> make(const AddSolid& c, World& world) {
    SCREE_TRY(world.add_solid(
        {c.solid, c.pose, c.on_ground, c.anchors, c.bonded_to, c.stress, c.breakup, c.user_data}));
    return {};
}
Result<> make(const RemoveSolid& c, World& world) {
    return world.remove_solid(c.id);
}
Result<> make(const ReplaceSolid& c, World& world) {
    return world.replace_solid(c.id, c.solid);
}
Result<> make(const AddMaterial& c, World& world) {
    SCREE_TRY(world.add_material(c.material));
    return {};
}
Result<> make(const SetSoil& c, World& world) {
    return world.set_soil(c.index, c.soil);
}
Result<> make(const ReplaceHeights& c, World& world) {
    return world.replace_heights(c.region, c.heights, {c.shrink_bounds});
}
Result<> make(const ReplaceHoles& c, World& world) {
    return world.replace_holes(c.region, c.holes);
}
Result<> make(const ResetBox& c, World& world) {
    return world.reset_ground(c.box);
}
Result<> make(const Reset& /*c*/, World& world) {
    world.reset();
    return {};
}

} // namespace

std::vector<std::byte> to_bytes(const Any& call) {
    ByteWriter out;
    out(call);
    return out.take();
}

Result<Any> from_bytes(std::span<const std::byte> bytes, std::size_t max_memory) {
    ByteReader in(bytes, max_memory);
    Any call = in.read<Any>();
    SCREE_TRY(in.finish());
    return call;
}

const Solid* solid_of(const Any& call) {
    if (const auto* add = std::get_if<AddSolid>(&call))
        return &add->solid;
    const auto* replace = std::get_if<ReplaceSolid>(&call);
    return replace ? &replace->solid : nullptr;
}

Solid* solid_of(Any& call) {
    return const_cast<Solid*>(solid_of(std::as_const(call)));
}

Result<> repeat(const Any& call, World& world) {
    return std::visit([&](const auto& each) { return make(each, world); }, call);
}

} // namespace call
} // namespace scree
