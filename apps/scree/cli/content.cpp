#include "cli/content.h"

#include "cli/progress.h"
#include "core/fail.h"
#include "io/descriptions/built_in.h"
#include "io/descriptions/spelling.h"
#include "io/files.h"
#include "io/maps/words.h"

#include <map>

namespace scree {
namespace {

namespace fs = std::filesystem;

std::string_view schema_of(std::string_view kind) {
    static const std::map<std::string_view, std::string> schemas{
#include "schemas.inc"
    };
    return schemas.at(kind);
}

Result<BuiltIn> chosen(const ContentArguments& arguments) {
    if (const BuiltIn* found = find_built_in(arguments.kind, arguments.name))
        return *found;
    std::vector<std::string> names;
    for (const BuiltIn& built_in : built_ins_of(arguments.kind))
        names.emplace_back(built_in.name);
    return fail(ErrorCode::not_found, "{:?} is not a built-in {}; {}", arguments.name, arguments.kind,
                suggest(arguments.name, names));
}

/// A link counts, even one that leads nowhere.
bool is_taken(const fs::path& file) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(file, ignored));
}

/// Copies in one folder share their schema.
Result<> provide_schema(const fs::path& file, std::string_view schema) {
    if (!is_taken(file))
        return write_whole(file, schema);
    if (read_bytes(file, schema.size()).value_or("") != schema)
        warn(fmt::format("{}: differs from this version's schema, and was left as it is", display(file)));
    return {};
}

} // namespace

Report list_command(const ContentArguments& arguments) {
    Report report;
    for (const std::string_view kind : built_in_kinds) {
        if (!arguments.kind.empty() && kind != arguments.kind)
            continue;
        std::vector<Report::Item> items;
        for (const BuiltIn& built_in : built_ins_of(kind))
            items.push_back({std::string(built_in.name), built_in.summary()});
        report.catalogue(fmt::format("{}s", kind), items);
    }
    return report;
}

Result<Report> copy_command(const ContentArguments& arguments) {
    const auto built_in = chosen(arguments);
    SCREE_TRY(built_in);
    const fs::path file = arguments.out.empty() ? fs::path(arguments.name + ".json") : arguments.out;
    const std::string schema_name = arguments.kind + ".schema.json";
    const std::string lower = lower_case(display(file));
    if (!(lower.ends_with(".json") || lower.ends_with(".jsonc")) || lower.ends_with(".schema.json"))
        return fail(ErrorCode::invalid_value, "{}: a copy's name must end in .json, and not in .schema.json",
                    display(file));
    if (is_taken(file))
        return fail(ErrorCode::invalid_value, "{}: exists already; give another name with -o", display(file));
    SCREE_TRY(check_writable(file));

    const fs::path schema_file = file.parent_path() / schema_name;
    SCREE_TRY(provide_schema(schema_file, schema_of(arguments.kind)));
    std::string text(built_in->json);
    text.insert(text.find("\n{") + 2, fmt::format("\n  \"$schema\": \"./{}\",", schema_name));
    SCREE_TRY(write_whole(file, text));

    Report report;
    report.word("file", display(file));
    report.word("schema", display(schema_file));
    return report;
}

} // namespace scree
