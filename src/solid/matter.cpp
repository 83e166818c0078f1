#include "solid/matter.h"

#include "core/archive.h"
#include "solid/rays.h"
#include "solid/shapes.h"

namespace scree {
namespace {

constexpr std::uint32_t max_parts = 1 << 24;

} // namespace

std::optional<SurfaceHit> Matter::cast_ray(const Ray& ray) const {
    std::optional<SurfaceHit> nearest;
    Ray shortened = ray;
    for (const Part& part : parts_) {
        if (!part.mesh || !enters(shortened, part.bounds))
            continue;
        if (const std::optional<SurfaceHit> hit = cast_ray_at(*part.mesh, shortened)) {
            nearest = hit;
            shortened.max_distance = hit->distance;
        }
    }
    return nearest;
}

std::shared_ptr<Matter> Matter::recast_for(const Edit& /*edit*/, const SolidContext& /*context*/) const {
    return nullptr;
}

void Matter::save_structure(ByteWriter& out) const {
    out(structure, parts_.size());
}

void Matter::load_structure(ByteReader& in) {
    in(structure);
    const auto count = in.read<std::uint32_t>();
    parts_.assign(
        in.require(count <= max_parts, "a solid has too many parts") && in.claim(count, sizeof(Part)) ? count
                                                                                                      : 0,
        {});
    for (LumpId id = 0; id < structure.lump_end(); ++id)
        in.require(!structure.alive(id) || structure.lump(id).part < parts_.size(), "a lump is in no part");
}

Mesh Matter::surface() const {
    Mesh whole;
    for (const Part& part : parts_)
        if (part.mesh)
            append(whole, *part.mesh);
    return whole;
}

Moments Matter::mass_of(LumpId lump, Materials materials) const {
    return structure.lump(lump).volume * materials[structure.lump(lump).material].density;
}

void Matter::forget_changes() {
    structure.end_edit();
    structure.forget_changes();
    changed_parts_.clear();
}

void Matter::set_part(PartId id, Mesh mesh) {
    const Box bounds = bounds_of(mesh);
    set_part(id, std::move(mesh), bounds);
}

void Matter::set_part(PartId id, Mesh mesh, const Box& bounds) {
    if (id >= parts_.size())
        parts_.resize(id + 1);
    if (mesh.indices.empty())
        parts_[id] = {};
    else
        parts_[id] = {std::make_shared<const Mesh>(std::move(mesh)), bounds};
    changed_parts_.push_back(id);
}

void record(Damage& damage, MaterialId material, double removed, double added) {
    auto entry = std::ranges::find(damage.volumes, material, &MaterialVolume::material);
    if (entry == damage.volumes.end())
        entry = damage.volumes.insert(entry, {material});
    entry->removed += removed;
    entry->added += added;
}

} // namespace scree
