#include "io/descriptions/fields.h"

#include "io/descriptions/spelling.h"

namespace scree {

Result<> read_fields(const Node& node, const Fields& fields) {
    if (!node.json.has_keys())
        return node.must_be("an object");
    for (std::size_t i = 0; i < node.json.keys.size(); ++i) {
        const std::string& key = node.json.keys[i];
        if (std::ranges::find(fields, key, &FieldRule::key) != fields.end())
            continue;
        std::vector<std::string> keys;
        for (const FieldRule& known : fields)
            if (!known.key.starts_with('$'))
                keys.push_back(known.key);
        return node.item(i).complain("is not a known key; " + suggest(key, keys, paths_of(fields, "")));
    }
    for (const FieldRule& known : fields)
        if (const auto value = node.find(known.key))
            SCREE_TRY(known.read(*value));
    return {};
}

std::vector<std::string> paths_of(const Fields& fields, std::string_view prefix) {
    std::vector<std::string> paths;
    for (const FieldRule& known : fields) {
        paths.push_back(fmt::format("{}{}", prefix, known.key));
        for (const std::string& rest : known.inner)
            paths.push_back(fmt::format("{}{}{}", prefix, known.key, rest));
    }
    return paths;
}

Fields operator+(Fields first, const Fields& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

FieldRule at_most(std::size_t entries, FieldRule list) {
    list.read = [entries, read_entries = std::move(list.read)](const Node& node) -> Result<> {
        if (node.is(Json::Kind::list) && node.json.items.size() > entries)
            return node.must_be(fmt::format("a list of at most {}", entries));
        return read_entries(node);
    };
    return list;
}

FieldRule group(std::string key, Fields fields) {
    std::vector<std::string> inner = paths_of(fields, ".");
    return {std::move(key),
            [fields = std::move(fields)](const Node& node) { return read_fields(node, fields); },
            std::move(inner)};
}

} // namespace scree
