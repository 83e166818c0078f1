// `list` and `copy`: the built-in scenes, vehicles, soils and materials.
#pragma once

#include "cli/report.h"

#include <scree/result.h>

#include <filesystem>

namespace scree {

struct ContentArguments {
    std::string kind{}; ///< One of `built_in_kinds`. Empty: all of them.
    std::string name{};
    std::filesystem::path out{}; ///< Empty: NAME.json.
};

Report list_command(const ContentArguments& arguments);
/// Writes a built-in file for the user to edit, and its schema beside it. It replaces no file.
Result<Report> copy_command(const ContentArguments& arguments);

} // namespace scree
