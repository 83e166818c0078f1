#include "scene/liquid.h"

#include "core/hash.h"

namespace scree {
namespace {

constexpr double step = 1.0 / 60; // s
constexpr double fading = 0.5;    // s over which a drop shrinks away.
/// Drops push each other apart within this many radii, so that they spread into pools.
constexpr double elbow_room = 1.5;
constexpr double stiffness = 9; // m/s², between two drops at one place.
/// Per second: the share of the difference in their velocities that two such drops lose.
constexpr double viscosity = 3;

/// From -1 to 1 on each axis.
DVec3 scatter_of(std::int64_t drop) {
    const std::uint64_t bits = Hasher().add(drop).value();
    const auto axis = [&](int shift) { return static_cast<double>(bits >> shift & 0xffff) * 0x1p-15 - 1; };
    return {axis(0), axis(16), axis(32)};
}

} // namespace

double Liquid::now() const {
    return static_cast<double>(steps_) * step;
}

bool Liquid::has_flowed_to(double earliest, double latest) const {
    const double overdue = std::min(now(), def_->until) * def_->rate - static_cast<double>(born_);
    return now() >= earliest && now() <= latest && overdue <= 2 * step * def_->rate + 1 &&
           drops_.size() <= std::size_t{2} * SpringDef::max_drops;
}

void Liquid::flow(const Ground* ground, double gravity, const Pose& source, double time) {
    for (; now() + step / 2 < time; ++steps_) {
        well_up();
        jostle();
        for (Drop& drop : drops_)
            move(drop, ground, gravity, source);
    }
}

void Liquid::well_up() {
    while (!drops_.empty() && now() - drops_.front().birth >= def_->life)
        drops_.pop_front();
    for (; static_cast<double>(born_) <= std::min(now(), def_->until) * def_->rate; ++born_) {
        const DVec3 velocity = to_double(def_->velocity) + scatter_of(born_) * def_->spread;
        drops_.push_back({scatter_of(~born_) * (def_->radius / 4), velocity, now()});
    }
}

void Liquid::jostle() {
    const double reach = elbow_room * def_->radius;
    for (auto a = drops_.begin(); a != drops_.end(); ++a) {
        for (auto b = drops_.begin(); b != a; ++b) {
            const DVec3 apart = a->position - b->position;
            if (dot(apart, apart) >= reach * reach || apart == DVec3{})
                continue;
            const DVec3 push = normalized(apart) * stiffness + (b->velocity - a->velocity) * viscosity;
            const DVec3 change = push * ((1 - length(apart) / reach) * step);
            a->velocity = a->velocity + change;
            b->velocity = b->velocity - change;
        }
    }
}

/// A drop's middle rests on the ground, so a stream lies in it up to half its depth.
void Liquid::move(Drop& drop, const Ground* ground, double gravity, const Pose& source) const {
    drop.velocity.y -= gravity * step;
    drop.position = drop.position + drop.velocity * step;
    const std::optional<Surface> below =
        ground ? ground->surface_at(from_local(source, drop.position)) : std::nullopt;
    if (!below)
        return;
    const double floor = to_local(source, below->position).y;
    if (drop.position.y > floor)
        return;
    const DVec3 normal = to_double(rotate(inverse(source.rotation), below->normal));
    drop.position.y = floor;
    drop.velocity =
        (drop.velocity - normal * std::min(dot(drop.velocity, normal), 0.0)) / (1 + def_->drag * step);
}

Field Liquid::field() const {
    std::vector<Blob> blobs;
    for (const Drop& drop : drops_) {
        const double size = std::min((def_->life - (now() - drop.birth)) / fading, 1.0);
        if (size > 0.1 && length(drop.position) < SpringDef::reach * def_->radius)
            blobs.push_back({to_float(drop.position), static_cast<float>(def_->radius * size)});
    }
    return blobs.empty() ? Field() : Field::blobs(blobs, def_->blend).made_of(material_);
}

} // namespace scree
