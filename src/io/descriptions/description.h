// What soil, material, vehicle and scene files share: being found by name or by path, a version, and a base.
#pragma once

#include "io/descriptions/fields.h"
#include "io/descriptions/scene_file.h"
#include "io/files.h"

namespace scree {

/// Parses a built-in of `kind` or a file, and has `use` read it. Errors gain the file's name.
Result<> open_description(std::string_view kind, const std::filesystem::path& name_or_file,
                          const Source* named_by, const ReadNode& use);

/// The built-in name that a node gives, or else its path.
Result<std::filesystem::path> read_reference(const Node& node, std::string_view kind);

Result<> check_version(const Node& node);

/// How one kind of description is read.
template <class T>
struct Format {
    std::string_view kind;
    Fields (*fields_of)(T&);
};
extern const Format<Soil> soil_format;
extern const Format<VehicleDef> vehicle_format;
extern const Format<SceneDef> scene_format;

template <class T>
Result<T> load(const Format<T>& format, const std::filesystem::path& name_or_file,
               const Source* named_by = nullptr);

/// Replaces `out` with the built-in or file that `node` names.
template <class T>
Result<> read_named(const Format<T>& format, const Node& node, T& out) {
    const auto reference = read_reference(node, format.kind);
    SCREE_TRY(reference);
    auto loaded = load(format, *reference, &node.source);
    if (!loaded)
        return fail_in(node.path, loaded.error());
    out = std::move(*loaded);
    return {};
}

/// The keys that every description has, then its own. "base" comes first, so that the rest change it.
template <class T>
Fields all_fields(const Format<T>& format, T& out) {
    return Fields{{"base", [&](const Node& node) { return read_named(format, node, out); }},
                  {"version", check_version},
                  {"$schema", [](const Node&) { return Result<>(); }},
                  field("name", out.name)} +
           format.fields_of(out);
}

/// A name or a path replaces `out`. An object changes it, and may also have the keys of `extra`.
template <class T>
Result<> read_named_or_inline(const Format<T>& format, const Node& node, T& out, const Fields& extra = {}) {
    if (node.is(Json::Kind::text))
        return read_named(format, node, out);
    if (!node.json.has_keys())
        return node.must_be(fmt::format("a {}'s name, its file or an object", format.kind));
    return read_fields(node, all_fields(format, out) + extra);
}

template <class T>
Result<T> load(const Format<T>& format, const std::filesystem::path& name_or_file, const Source* named_by) {
    T out;
    const auto read_top = [&](const Node& node) -> Result<> {
        SCREE_TRY(read_fields(node, all_fields(format, out)));
        if (!node.json.find("name"))
            out.name = display(name_or_file.stem());
        return validate(out);
    };
    SCREE_TRY(open_description(format.kind, name_or_file, named_by, read_top));
    return out;
}

/// The keys that a scene adds to each of its vehicles.
Fields placement_fields(SceneVehicle& vehicle);

} // namespace scree
