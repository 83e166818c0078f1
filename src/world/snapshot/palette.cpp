#include "world/snapshot/palette.h"

#include "soil/stored_soil.h"
#include "world/solid_world.h"

namespace scree {
namespace {

/// The ids below this are kept for the layers of soils, and most are never used.
constexpr std::size_t first_added = Ground::material_id(Ground::max_soils, 0);

} // namespace

void Palette::save(ByteWriter& out) const {
    out(soils, materials.size());
    const Material unused;
    for (std::size_t id = 0; id < materials.size(); ++id) {
        const bool is_layer = id / Ground::max_layers < soils.size() &&
                              id % Ground::max_layers < soils[id / Ground::max_layers].layers.size();
        out(is_layer || id >= first_added || materials[id] != unused ? std::optional(materials[id])
                                                                     : std::nullopt);
    }
}

void Palette::load(ByteReader& in) {
    in(soils);
    for (const Soil& soil : soils)
        in.require(validate(soil).has_value(), "a soil is impossible");
    materials.resize(in.count(sizeof(Material)));
    in.require(materials.size() >= first_added && materials.size() <= Ground::no_material,
               "it has an impossible number of materials");
    for (std::size_t id = 0; id < materials.size(); ++id) {
        materials[id] = in.read<std::optional<Material>>().value_or(Material{});
        in.require(id < first_added || validate(materials[id]).has_value(), "a material is impossible");
    }
}

} // namespace scree
