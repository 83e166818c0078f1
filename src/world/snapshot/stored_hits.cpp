// The hits and edits that wait for solids, as bytes. All the targets of one edit have the same shape.
#include "core/stored_types.h"
#include "solid/hits.h"
#include "solid/shapes.h"
#include "world/hit_queue.h"

namespace scree {
namespace {

/// Work is limited by the memory that may be claimed.
constexpr std::size_t memory_of_a_target = 16 << 10;

void transfer_sizes(auto& io, Is<Sphere> auto& sphere) {
    io(sphere.radius);
}
void transfer_sizes(auto& io, Is<Capsule> auto& capsule) {
    io(capsule.radius, capsule.half_height);
}
void transfer_sizes(auto& io, Is<Cuboid> auto& cuboid) {
    io(cuboid.half_extents);
}
void transfer_sizes(auto& io, Is<Cylinder> auto& cylinder) {
    io(cylinder.radius, cylinder.half_height);
}
void transfer_sizes(ByteWriter& out, const ConvexHull& hull) {
    out(std::vector(hull.points.begin(), hull.points.end()));
}
void transfer_sizes(ByteWriter& out, const MeshShape& shape) {
    out(*shape.mesh, shape.scale);
}

template <class Kind>
Shape read_sizes(ByteReader& in) {
    Kind kind;
    transfer_sizes(in, kind);
    return kind;
}

/// `data` gets what the shape refers to.
Shape read_shape(ByteReader& in, std::shared_ptr<const void>& data) {
    switch (in.varint()) {
    case 0: return read_sizes<Sphere>(in);
    case 1: return read_sizes<Capsule>(in);
    case 2: return read_sizes<Cuboid>(in);
    case 3: return read_sizes<Cylinder>(in);
    case 4: {
        const auto points = std::make_shared<const std::vector<Vec3>>(in.read<std::vector<Vec3>>());
        data = points;
        return ConvexHull{*points};
    }
    case 5: {
        const auto mesh = std::make_shared<const Mesh>(in.read<Mesh>());
        data = mesh;
        return MeshShape{mesh.get(), in.read<float>()};
    }
    default: in.require(false, "a shape is of an unknown kind"); return {};
    }
}

void read_edits(ByteReader& in, QueuedHit& queued) {
    Edit edit{read_shape(in, queued.shape_data)};
    in(edit.operation, edit.material, edit.max_toughness, edit.min_roof);
    if (!in.ok() || !in.require(check(edit).has_value(), "a queued edit is impossible"))
        return;
    for (QueuedHit::Target& target : queued.targets) {
        in(target.solid, edit.pose);
        if (in.require(check_pose(edit.pose, "", 4e11).has_value(),
                       "a queued edit is in an impossible place"))
            target = {target.solid, edit, bounds_of(edit.shape, edit.pose)};
    }
}

void read_hits(ByteReader& in, QueuedHit& queued) {
    for (QueuedHit::Target& target : queued.targets) {
        Hit hit;
        in(target.solid, hit);
        const bool is_sized = hit.radius > 0 && hit.depth > 0 && std::abs(length(hit.direction) - 1) < 0.01f;
        if (in.require(is_sized && check(hit).has_value(), "a queued hit is impossible"))
            target = {target.solid, hit, reach_of(hit)};
    }
}

} // namespace

void HitQueue::save(ByteWriter& out) const {
    out(hits_.size());
    for (const QueuedHit& queued : hits_) {
        const Edit* first = std::get_if<Edit>(&queued.targets[0].change);
        out(queued.targets.size(), first != nullptr);
        if (first) {
            out(first->shape.index());
            std::visit([&](const auto& kind) { transfer_sizes(out, kind); }, first->shape);
            out(first->operation, first->material, first->max_toughness, first->min_roof);
        }
        for (const QueuedHit::Target& target : queued.targets) {
            if (const Edit* edit = std::get_if<Edit>(&target.change))
                out(target.solid, edit->pose);
            else
                out(target.solid, std::get<Hit>(target.change));
        }
    }
    out(new_);
}

void HitQueue::load(ByteReader& in) {
    hits_.resize(in.count(sizeof(QueuedHit)));
    for (QueuedHit& queued : hits_) {
        queued.targets.resize(in.count(memory_of_a_target));
        in.require(!queued.targets.empty(), "a queued hit has no target");
        (in.read<bool>() ? read_edits : read_hits)(in, queued);
    }
    in(new_);
    in.require(new_ <= hits_.size(), "more hits are new than are queued");
}

} // namespace scree
