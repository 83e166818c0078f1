#include "io/descriptions/description.h"

#include "io/descriptions/built_in.h"

#include <fmt/ranges.h>

namespace scree {
namespace {

namespace fs = std::filesystem;

constexpr int format_version = 1;
constexpr std::uintmax_t max_bytes = 4 << 20;
constexpr int max_chain = 16;

/// For something that is neither a file nor a built-in, and has no extension to say which was meant.
tl::unexpected<Error> unknown_name(std::string_view kind, const fs::path& name) {
    std::vector<std::string_view> names;
    for (const BuiltIn& built_in : built_ins_of(kind))
        names.push_back(built_in.name);
    std::error_code ignored;
    const fs::path with_extension = fs::path(name) += ".json";
    return fail(ErrorCode::not_found, "{}: no such file or built-in {}; the built-in {}s are {}{}",
                display(name), kind, kind, fmt::join(names, ", "),
                fs::exists(with_extension, ignored) ? ", and there is a file " + display(with_extension)
                                                    : "");
}

Result<> check_chain(const Source& source) {
    int length = 0;
    for (const Source* link = source.named_by; link; link = link->named_by) {
        if (link->identity == source.identity)
            return fail(ErrorCode::invalid_value, "is based on itself");
        if (++length == max_chain)
            return fail(ErrorCode::over_limit, "ends a chain of more than {} files", max_chain);
    }
    return {};
}

Result<> parse_and_use(std::string_view text, const Source& source, const ReadNode& use) {
    SCREE_TRY(check_chain(source));
    const auto json = parse_json(text);
    SCREE_TRY(json);
    const Node top{*json, source};
    // Before the other keys, since a newer version's would only be reported as unknown.
    if (const auto version = top.find("version"))
        SCREE_TRY(check_version(*version));
    return use(top);
}

} // namespace

Result<> open_description(std::string_view kind, const fs::path& name_or_file, const Source* named_by,
                          const ReadNode& use) {
    std::string name = display(name_or_file);
    Source source{.named_by = named_by};
    Result<std::string> text;
    if (const BuiltIn* built_in = find_built_in(kind, name)) {
        source.identity = name = fmt::format("built-in {} {}", kind, name);
        text = std::string(built_in->json);
    } else {
        std::error_code error;
        if (!name_or_file.has_extension() && !fs::exists(name_or_file, error))
            return unknown_name(kind, name_or_file);
        source.folder = name_or_file.parent_path();
        source.identity = display(fs::weakly_canonical(name_or_file, error));
        text = read_text(name_or_file, max_bytes);
    }
    SCREE_TRY(text);
    if (const auto used = parse_and_use(*text, source, use); !used)
        return fail_in(name, used.error());
    return {};
}

Result<fs::path> read_reference(const Node& node, std::string_view kind) {
    if (!node.is(Json::Kind::text) || node.json.text.empty())
        return node.must_be(fmt::format("a {}'s name or its file", kind));
    fs::path path;
    if (find_built_in(kind, node.json.text))
        path = node.json.text;
    else
        SCREE_TRY(read(node, path));
    return path;
}

Result<> check_version(const Node& node) {
    if (node.is(Json::Kind::number) && node.json.number > format_version)
        return fail(ErrorCode::bad_format, "{} is {}, which needs a newer Scree: this one reads version {}",
                    node.path, node.json.number, format_version);
    if (!node.is(Json::Kind::number) || node.json.number != format_version)
        return node.must_be(std::to_string(format_version));
    return {};
}

} // namespace scree
