#include "solid/matter.h"

#include "solid/rays.h"
#include "solid/shapes.h"

namespace scree {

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
