#include "world/hit_queue.h"

#include "solid/hits.h"
#include "solid/shapes.h"

namespace scree {
namespace {

/// Makes a shape refer to a copy of its points or its mesh, and returns that.
std::shared_ptr<const void> copy_data_of(Shape& shape) {
    if (auto* hull = std::get_if<ConvexHull>(&shape)) {
        const auto points = std::make_shared<std::vector<Vec3>>(hull->points.begin(), hull->points.end());
        hull->points = *points;
        return points;
    }
    if (auto* mesh = std::get_if<MeshShape>(&shape)) {
        const auto copy = std::make_shared<Mesh>(*mesh->mesh);
        mesh->mesh = copy.get();
        return copy;
    }
    return nullptr;
}

/// No larger than the shards that the hit would make.
bool is_shard_already(const PlacedSolid& piece, const Hit& hit) {
    return piece.state.solid.volume() < hit.radius * hit.radius * hit.radius / 5;
}

template <class Visit>
void for_each_target(const SolidTable& table, SolidId target, const Box& reach, const Visit& visit) {
    if (target) {
        visit(*table.find(target));
        return;
    }
    for (const SolidId id : table.ids())
        if (overlaps(table.bounds(id), reach))
            visit(*table.find(id));
}

} // namespace

void HitQueue::append(QueuedHit queued) {
    if (!queued.targets.empty()) {
        hits_.push_back(std::move(queued));
        ++new_;
    }
}

void HitQueue::push(const Edit& edit, const SolidTable& table) {
    QueuedHit queued;
    Edit local = edit;
    for_each_target(table, edit.target, bounds_of(edit.shape, edit.pose), [&](const PlacedSolid& placed) {
        if (queued.targets.empty())
            queued.shape_data = copy_data_of(local.shape);
        local.pose = to_local(placed.state.pose, edit.pose);
        queued.targets.push_back({placed.id, local, bounds_of(local.shape, local.pose)});
    });
    append(std::move(queued));
}

/// True if the hit's source has hit the solid in this step already.
bool HitQueue::keeps_strongest(SolidId solid, const Hit& hit) {
    for (std::size_t i = hits_.size() - new_; hit.source != 0 && i < hits_.size(); ++i) {
        for (QueuedHit::Target& target : hits_[i].targets) {
            const Hit* earlier = std::get_if<Hit>(&target.change);
            if (target.solid != solid || earlier == nullptr || earlier->source != hit.source)
                continue;
            if (hit.radius > earlier->radius)
                target = {solid, hit, reach_of(hit)};
            return true;
        }
    }
    return false;
}

void HitQueue::push(const Hit& hit, const SolidTable& table, Materials materials, float least_toughness,
                    HitQueue& for_debris) {
    QueuedHit queued;
    const Hit largest = sized(hit, least_toughness);
    for_each_target(table, hit.target, reach_of(largest), [&](const PlacedSolid& placed) {
        Hit local = hit;
        local.position = to_local(placed.state.pose, hit.position);
        local.direction = rotate(inverse(placed.state.pose.rotation), largest.direction);
        local = sized(local, placed.matter(), materials);
        const QueuedHit::Target target{placed.id, local, reach_of(local)};
        if (!overlaps(target.reach, placed.bounds) || keeps_strongest(placed.id, local) ||
            for_debris.keeps_strongest(placed.id, local))
            return;
        if (!placed.debris || hit.pattern != Pattern::shatter || placed.matter().method() != Method::convex)
            queued.targets.push_back(target);
        else if (!is_shard_already(placed, local))
            for_debris.append({{target}, nullptr});
    });
    append(std::move(queued));
}

void HitQueue::inherit(SolidId parent, const PlacedSolid& piece) {
    for (QueuedHit& queued : hits_) {
        const auto found = std::ranges::find(queued.targets, parent, &QueuedHit::Target::solid);
        if (found == queued.targets.end() || !overlaps(found->reach, piece.bounds))
            continue;
        // What is added must be added once.
        if (const Edit* edit = std::get_if<Edit>(&found->change);
            edit == nullptr || edit->operation != Operation::add)
            queued.targets.push_back({piece.id, found->change, found->reach});
    }
}

QueuedHit HitQueue::pop() {
    QueuedHit first = std::move(hits_.front());
    hits_.pop_front();
    return first;
}

} // namespace scree
