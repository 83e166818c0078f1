// "path=value" becomes a chain of one-key objects, which the tables then read as they would a file.
#include "io/descriptions/description.h"
#include "io/descriptions/spelling.h"

#include <fmt/ranges.h>

#include <charconv>

namespace scree {
namespace {

using Kind = Json::Kind;

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// "a[0].b" and "a.0.b" both give a, 0, b.
Result<std::vector<std::string>> split_path(std::string_view path) {
    std::vector<std::string> steps;
    for (std::string_view rest = path; steps.empty() || !rest.empty();) {
        const bool bracket = !steps.empty() && rest.starts_with('[');
        const bool joined = steps.empty() || bracket || rest.starts_with('.');
        rest.remove_prefix(steps.empty() ? 0 : 1);
        const std::string_view name = rest.substr(0, rest.find_first_of(bracket ? "]" : ".[]"));
        if (!joined || name.empty() || (bracket && name == rest) || steps.size() == Json::max_depth)
            return fail(ErrorCode::invalid_value, "the path must be like vehicle.axles[0].track");
        steps.emplace_back(name);
        rest.remove_prefix(name.size() + (bracket ? 1 : 0));
    }
    return steps;
}

Result<Json> parse_value(std::string_view text) {
    if (text.starts_with('[') || text.starts_with('{') || text.starts_with('"'))
        return parse_json(text);
    Json value{.kind = Kind::text, .text = std::string(text)};
    if (text == "null")
        return Json{};
    if (text == "true" || text == "false") {
        value.kind = Kind::boolean;
        value.number = text == "true" ? 1 : 0;
        return value;
    }
    // More forgiving than JSON, which has no .5 or +2.
    const char* first = value.text.data() + (text.starts_with('+') ? 1 : 0);
    const char* last = value.text.data() + text.size();
    const auto [end, error] = std::from_chars(first, last, value.number);
    if (error == std::errc() && end == last && std::isfinite(value.number))
        value.kind = Kind::number;
    return value;
}

/// The three things that a path may start from, each with the paths below it.
Fields root_fields(SceneDef& scene) {
    const auto read_whole_scene = [&scene](const Node& node) {
        return read_named_or_inline(scene_format, node, scene);
    };
    const auto read_player = [&scene](const Node& node) -> Result<> {
        if (scene.vehicles.empty())
            return fail(ErrorCode::not_found, "the scene has no vehicle");
        SceneVehicle& player = scene.vehicles.front();
        return read_named_or_inline(vehicle_format, node, player.def, placement_fields(player));
    };
    const auto read_every_soil = [&scene](const Node& node) -> Result<> {
        for (Soil& soil : scene.soils)
            SCREE_TRY(read_named_or_inline(soil_format, node, soil));
        return {};
    };
    SceneVehicle vehicle;
    Soil soil;
    return {{"scene", read_whole_scene, paths_of(all_fields(scene_format, scene), ".")},
            {"vehicle", read_player,
             paths_of(all_fields(vehicle_format, vehicle.def) + placement_fields(vehicle), ".")},
            {"soil", read_every_soil, paths_of(all_fields(soil_format, soil), ".")}};
}

/// The root that has a field called `key`.
Result<const FieldRule*> owner_of(const std::string& key, const Fields& roots) {
    const FieldRule* owner = nullptr;
    std::vector<std::string> meanings;
    for (const FieldRule& root : roots)
        if (std::ranges::find(root.inner, "." + key) != root.inner.end()) {
            owner = &root;
            meanings.push_back(root.key + "." + key);
        }
    if (meanings.size() == 1)
        return owner;
    if (owner)
        return fail(ErrorCode::invalid_value, "{} could mean {}", key, fmt::join(meanings, " or "));

    std::vector<std::string> names{"vehicle", "soil"};
    std::vector<std::string> paths;
    for (const FieldRule& root : roots)
        for (const std::string& rest : root.inner)
            paths.push_back(root.key == "scene" ? rest.substr(1) : root.key + rest);
    for (const std::string& path : paths)
        if (path.find_first_of(".$") == std::string::npos)
            names.push_back(path);
    return fail(ErrorCode::invalid_value, "{} is not a known key; {}", key, suggest(key, names, paths));
}

Result<> apply_override(SceneDef& scene, std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos)
        return fail(ErrorCode::invalid_value, "must be path=value, such as vehicle.mass=3000");
    auto steps = split_path(trimmed(assignment.substr(0, equals)));
    SCREE_TRY(steps);
    auto json = parse_value(trimmed(assignment.substr(equals + 1)));
    SCREE_TRY(json);

    const Fields roots = root_fields(scene);
    const auto named = std::ranges::find(roots, steps->front(), &FieldRule::key);
    const auto root = named != roots.end() ? &*named : owner_of(steps->front(), roots);
    SCREE_TRY(root);
    const std::size_t first = named != roots.end() ? 1 : 0;
    for (std::size_t i = steps->size(); i > first; --i) {
        Json step{.kind = Kind::step, .keys = {(*steps)[i - 1]}};
        step.items.push_back(std::move(*json));
        *json = std::move(step);
    }
    const Source command_line;
    return (*root)->read({*json, command_line, first == 1 ? steps->front() : ""});
}

} // namespace

Result<SceneDef> with_overrides(SceneDef scene, std::span<const std::string> overrides) {
    SCREE_TRY(validate(scene));
    for (const std::string& assignment : overrides)
        if (const auto applied = apply_override(scene, assignment); !applied)
            return fail_in("--set " + assignment, applied.error());
    if (const auto valid = validate(scene); !valid)
        return fail_in("after --set", valid.error());
    return scene;
}

} // namespace scree
