#include <scree/solid.h>

#include "core/fail.h"
#include "core/sharing.h"
#include "solid/connectivity.h"
#include "solid/hits.h"
#include "solid/rays.h"
#include "solid/recast.h"

#include <numeric>

namespace scree {
namespace {

constexpr auto nothing_is_anchored = [](LumpId) { return false; };

template <class Change>
Result<Damage> change_and_remesh(Solid& solid, const Change& change, const SolidContext& context) {
    Damage damage;
    if (std::optional<Solid> renewed = recast(solid, change, context, damage)) {
        damage.parts.resize(std::max(solid.parts().size(), renewed->parts().size()));
        std::iota(damage.parts.begin(), damage.parts.end(), 0);
        solid = std::move(*renewed);
    }
    Matter& matter = *own_matter(solid);
    matter.forget_changes();
    const Result<> done = strike(matter, change, context, damage);
    matter.remesh(context);
    damage.parts.insert(damage.parts.end(), matter.changed_parts().begin(), matter.changed_parts().end());
    std::ranges::sort(damage.parts);
    damage.parts.erase(std::ranges::unique(damage.parts).begin(), damage.parts.end());
    matter.forget_changes();
    SCREE_TRY(done);
    return damage;
}

template <class Visit>
void for_each_lump(const Matter* matter, const Visit& visit) {
    for (LumpId id = 0; matter != nullptr && id < matter->structure.lump_end(); ++id)
        if (matter->structure.alive(id))
            visit(id, matter->structure.lump(id));
}

} // namespace

Matter* own_matter(Solid& solid) {
    std::shared_ptr<Matter>& matter = SolidAccess::matter(solid);
    if (matter != nullptr && !is_sole_owner(matter))
        matter = matter->clone();
    return matter.get();
}

Result<Damage> Solid::apply(const Edit& edit, const SolidContext& context) {
    SCREE_TRY(check(edit));
    if (matter_)
        return change_and_remesh(*this, edit, context);
    if (edit.operation == Operation::add)
        return fail(ErrorCode::invalid_value, "nothing can be added to a solid that was never made");
    return {};
}

Result<Damage> Solid::apply(const Hit& hit, const SolidContext& context) {
    SCREE_TRY(check(hit));
    if (empty())
        return {};
    return change_and_remesh(*this, sized(hit, *matter_, context.materials), context);
}

int Solid::piece_count() const {
    return matter_ ? static_cast<int>(
                         Connectivity().find_all_loose(matter_->structure, nothing_is_anchored).size())
                   : 0;
}

std::vector<Solid> Solid::split(const SolidContext& context) {
    if (empty())
        return {};
    Connectivity connectivity;
    const LumpGroups& groups = connectivity.find_all_loose(matter_->structure, nothing_is_anchored);
    const std::size_t kept = groups.largest(matter_->structure);
    std::vector<Solid> others;
    for (std::size_t i = 0; i < groups.size(); ++i)
        if (i != kept)
            others.push_back(as_solid(detach(*own_matter(*this), groups[i], context)));
    if (!others.empty()) {
        matter_->remesh(context);
        matter_->forget_changes();
    }
    return others;
}

bool Solid::empty() const {
    return !matter_ || matter_->structure.lump_count() == 0;
}

std::optional<Method> Solid::method() const {
    return matter_ ? std::optional(matter_->method()) : std::nullopt;
}

std::span<const Part> Solid::parts() const {
    return matter_ ? matter_->parts() : std::span<const Part>();
}

Mesh Solid::surface() const {
    return matter_ ? matter_->surface() : Mesh{};
}

void Solid::append_hulls(PartId part, Hulls& out) const {
    if (part < parts().size())
        matter_->append_hulls(part, out);
}

std::optional<SurfaceHit> Solid::cast_ray(const Ray& ray) const {
    const std::optional<Ray> unit = unit_ray(ray);
    return unit && !empty() ? matter_->cast_ray(*unit) : std::nullopt;
}

bool Solid::contains(DVec3 point) const {
    return !empty() && is_finite(point) && matter_->lump_at(point) != no_lump;
}

Box Solid::bounds() const {
    std::optional<Box> whole;
    for_each_lump(matter_.get(), [&](LumpId, const Lump& lump) {
        whole = merged(whole.value_or(lump.bounds), lump.bounds);
    });
    return whole.value_or(Box{});
}

double Solid::volume() const {
    double sum = 0;
    for_each_lump(matter_.get(), [&](LumpId, const Lump& lump) { sum += lump.volume.size; });
    return sum;
}

MassProperties Solid::mass_properties(Materials materials) const {
    Moments mass;
    for_each_lump(matter_.get(), [&](LumpId id, const Lump&) { mass += matter_->mass_of(id, materials); });
    return mass_properties_of(mass, volume());
}

std::size_t Solid::bytes() const {
    std::size_t sum = matter_ ? matter_->bytes() + matter_->structure.bytes() : 0;
    for (const Part& part : parts())
        if (const Mesh* mesh = part.mesh.get())
            sum += std::span(mesh->vertices).size_bytes() + std::span(mesh->indices).size_bytes() +
                   std::span(mesh->facets).size_bytes() + std::span(mesh->tints).size_bytes();
    return sum;
}

std::uint64_t Solid::hash() const {
    Hasher hasher;
    if (!matter_)
        return hasher.value();
    matter_->hash(hasher);
    const Structure& structure = matter_->structure;
    for (BondId id = 0; id < structure.bond_end(); ++id)
        if (const Bond& bond = structure.bond(id); bond.first != no_lump && bond.cracked)
            hasher.add(bond.first).add(bond.second);
    return hasher.value();
}

} // namespace scree
