#include "scene/material_shelf.h"

#include "core/fail.h"
#include "io/descriptions/material_file.h"
#include "io/maps/png_image.h"

namespace scree {

Result<MaterialId> MaterialShelf::named(const std::string& name) {
    if (name.empty())
        return named("concrete");
    if (const auto known = by_name_.find(name); known != by_name_.end())
        return known->second;

    const auto own = std::ranges::find(def_->materials, name, &SceneMaterial::name);
    auto material = own != def_->materials.end() ? *own : read_material(name);
    SCREE_TRY(material);
    if (!material->image.empty()) {
        auto picture = read_png(material->image);
        if (!picture)
            return fail_in(fmt::format("the material \"{}\"", name), picture.error());
        material->texture = "image of " + name; // Not its path, since a save may be moved.
        add_image(material->texture, std::move(*picture));
    }
    return add(*material).map([&](MaterialId id) { return by_name_[name] = id; });
}

Result<MaterialId> MaterialShelf::add(const Material& material) {
    for (const MaterialId id : added_)
        if (world_->material(id) == material)
            return id;
    return world_->add_material(material).map([&](MaterialId id) { return added_.emplace_back(id); });
}

const Image* MaterialShelf::image(std::string_view name) const {
    const auto found = images_.find(name);
    return found == images_.end() ? nullptr : &found->second;
}

} // namespace scree
