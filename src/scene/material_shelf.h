// A scene's materials and images. Each joins the world when it is first asked for.
#pragma once

#include "io/solids_def.h"

#include <scree/image.h>

#include <map>

namespace scree {

class MaterialShelf {
public:
    /// Both must outlive it.
    MaterialShelf(const SolidsDef& def, World& world) : def_(&def), world_(&world) {}

    /// One of the scene's, or else a built-in one. Concrete if the name is empty.
    Result<MaterialId> named(const std::string& name);
    /// Equal materials share an id.
    Result<MaterialId> add(const Material& material);
    const Material& operator[](MaterialId id) const { return world_->material(id); }

    void add_image(const std::string& name, Image&& image) { images_.emplace(name, std::move(image)); }
    const Image* image(std::string_view name) const;

    /// In order.
    const std::vector<MaterialId>& added() const { return added_; }
    /// For a world that has been restored. Its first `lasting` materials are the same, and then come `later`.
    void recall(std::size_t lasting, std::span<const MaterialId> later) {
        added_.resize(lasting);
        std::erase_if(by_name_,
                      [&](const auto& entry) { return std::ranges::count(added_, entry.second) == 0; });
        added_.insert(added_.end(), later.begin(), later.end());
    }

private:
    const SolidsDef* def_;
    World* world_;
    std::vector<MaterialId> added_;
    std::map<std::string, MaterialId> by_name_;
    std::map<std::string, Image, std::less<>> images_;
};

} // namespace scree
