#include "scene/models.h"

#include "core/fail.h"
#include "io/files.h"
#include "io/maps/words.h"

#include <scree/mesh_file.h>
#include <scree/repair.h>
#include <scree/vox_file.h>

#include <fmt/ranges.h>

namespace scree {
namespace {

constexpr Color white{1, 1, 1};
/// m. A model that is further than this from its origin is in some map's coordinates, which are dropped.
constexpr double furthest_origin = 2000;

/// Both are in lower case. A * in the pattern stands for any text.
bool matches(std::string_view pattern, std::string_view name) {
    const std::size_t first = pattern.find('*');
    if (first == std::string_view::npos)
        return pattern == name;
    if (!name.starts_with(pattern.substr(0, first)))
        return false;
    name.remove_prefix(first);
    const std::size_t last = pattern.rfind('*');
    for (std::string_view middle = pattern.substr(first, last - first); !middle.empty();) {
        const std::string_view word = take_word(middle, "*");
        const std::size_t place = name.find(word);
        if (place == std::string_view::npos)
            return false;
        name.remove_prefix(place + word.size());
    }
    return name.ends_with(pattern.substr(last + 1));
}

/// The first rule that fits any of the names, or null.
const MaterialRule* rule_for(const SolidSource& source, std::span<const std::string> names) {
    for (const MaterialRule& rule : source.materials)
        for (const std::string& name : names)
            if (matches(lower_case(rule.name), lower_case(name)))
                return &rule;
    return nullptr;
}

/// A named material decides what it is made of. The file decides its look if it has an image, or if nothing
/// is named.
Result<MaterialId> material_for(const Material& from_file, const std::string& name,
                                MaterialShelf& materials) {
    auto id = materials.named(name);
    if (!id || (!name.empty() && from_file.texture.empty()))
        return id;
    Material mixed = materials[*id];
    mixed.inner_color = mixed.inner_color.value_or(mixed.color);
    mixed.color = from_file.color;
    mixed.texture = from_file.texture;
    return materials.add(mixed);
}

Result<> assign_materials(MeshFile& file, const SolidSource& source, MaterialShelf& materials,
                          std::vector<std::string>& warnings) {
    const Materials file_materials(file.materials);
    std::vector<bool> used(source.materials.size());
    file.mesh.facets.resize(file.mesh.indices.size() / 3);
    for (MeshGroup& group : file.groups) {
        const Material& from_file = file_materials[group.material];
        group.names.push_back(from_file.name);
        const MaterialRule* rule = rule_for(source, group.names);
        if (rule)
            used[rule - source.materials.data()] = true;
        const auto id = material_for(from_file, rule ? rule->material : source.material, materials);
        SCREE_TRY(id);
        std::ranges::fill(std::span(file.mesh.facets).subspan(group.first_triangle, group.triangle_count),
                          Facet{*id});
    }
    for (std::size_t i = 0; i < used.size(); ++i)
        if (!used[i])
            warnings.push_back(fmt::format("{}: no mesh, node or material is left that is named \"{}\"",
                                           display(source.model), source.materials[i].name));
    return {};
}

void rescale(Mesh& mesh, double scale) {
    const DVec3 origin = length(mesh.origin) * scale < furthest_origin ? mesh.origin : DVec3{};
    for (Vertex& vertex : mesh.vertices)
        vertex.position = to_float((origin + to_double(vertex.position)) * scale);
    mesh.origin = {};
}

/// The same material, in which a tint shows as its own colour.
Result<MaterialId> blank(MaterialId id, Color color, MaterialShelf& materials) {
    Material material = materials[id];
    material.color = color;
    material.inner_color.reset();
    material.texture.clear();
    return materials.add(material);
}

Tint texel(const Image& image, const Vertex& vertex) {
    const auto wrapped = [](float share, int size) {
        return static_cast<std::size_t>(std::clamp(
            static_cast<int>((share - std::floor(share)) * static_cast<float>(size)), 0, size - 1));
    };
    const std::size_t at =
        4 * (wrapped(vertex.v, image.height) * image.width + wrapped(vertex.u, image.width));
    return {image.rgba[at], image.rgba[at + 1], image.rgba[at + 2]};
}

} // namespace

bool is_vox_file(const std::filesystem::path& file) {
    return lower_case(display(file.extension())) == ".vox";
}

Result<Mesh> load_mesh(const SolidSource& source, MaterialShelf& materials,
                       std::vector<std::string>& warnings) {
    auto file = read_mesh(source.model);
    SCREE_TRY(file);
    warnings.insert(warnings.end(), file->warnings.begin(), file->warnings.end());
    SCREE_TRY(assign_materials(*file, source, materials, warnings));
    for (Texture& texture : file->textures)
        materials.add_image(texture.name, std::move(texture.image));
    rescale(file->mesh, source.scale.value_or(1));

    auto repaired = repair(file->mesh, {.thickness = source.thickness});
    if (!repaired)
        return fail_in(display(source.model), repaired.error());
    if (const auto done = describe(repaired->repairs); !done.empty())
        warnings.push_back(fmt::format("{}: repaired it: {}", display(source.model), fmt::join(done, ", ")));
    return std::move(repaired->mesh);
}

Result<std::vector<Voxel>> load_voxels(const SolidSource& source, MaterialShelf& materials) {
    std::vector<MaterialId> by_index;
    for (int index = 0; index <= 255; ++index) {
        const MaterialRule* rule = rule_for(source, std::array{std::to_string(index)});
        const auto id =
            materials.named(rule ? rule->material : source.material).and_then([&](MaterialId named) {
                return blank(named, white, materials);
            });
        SCREE_TRY(id);
        by_index.push_back(*id);
    }
    return read_vox(source.model, {.material = by_index[0], .materials = by_index});
}

Result<> bake_images(Mesh& mesh, MaterialShelf& materials) {
    std::map<MaterialId, MaterialId> baked;
    for (std::size_t i = 0; i < mesh.facets.size(); ++i) {
        MaterialId& id = mesh.facets[i].material;
        const Image* image = materials.image(materials[id].texture);
        if (!image)
            continue;
        mesh.tints.resize(mesh.vertices.size());
        for (const std::uint32_t corner : std::span(mesh.indices).subspan(3 * i, 3))
            mesh.tints[corner] = texel(*image, mesh.vertices[corner]);
        if (!baked.contains(id))
            SCREE_TRY(
                blank(id, materials[id].color, materials).map([&](MaterialId plain) { baked[id] = plain; }));
        id = baked[id];
    }
    return {};
}

Result<MaterialId> main_material(const Mesh& mesh, MaterialShelf& materials) {
    struct Cover {
        double area = 0;
        DVec3 tint{};
    };
    std::map<MaterialId, Cover> covers;
    for (std::size_t i = 0; i < mesh.facets.size(); ++i) {
        const auto corner = [&](std::size_t k) { return mesh.vertices[mesh.indices[3 * i + k]].position; };
        const double area = length(cross(corner(1) - corner(0), corner(2) - corner(0)));
        const Tint tint = mesh.tints.empty() ? Tint{} : mesh.tints[mesh.indices[3 * i]];
        Cover& cover = covers[mesh.facets[i].material];
        cover.area += area;
        cover.tint = cover.tint + DVec3{1.0 * tint.r, 1.0 * tint.g, 1.0 * tint.b} * (area / 255);
    }
    if (covers.empty())
        return materials.named("");
    const auto& [id, most] =
        *std::ranges::max_element(covers, {}, [](const auto& c) { return c.second.area; });
    if (mesh.tints.empty())
        return id;
    const Vec3 mean = to_float(most.tint / most.area);
    const Color color = materials[id].color;
    return blank(id, {color.r * mean.x, color.g * mean.y, color.b * mean.z}, materials);
}

} // namespace scree
