// The commands that work on mesh files. docs/command-line.md describes them.
#pragma once

#include "cli/report.h"

#include <scree/csg.h>
#include <scree/repair.h>

#include <filesystem>

namespace scree {

struct CarveArguments {
    std::filesystem::path solid{}, hits{}, out{};
    std::filesystem::path cutter{}; ///< Empty: a ball, or the punch of convex cells.
    Method method = Method::csg;
    std::optional<double> cell{};
    RepairOptions repair{};
};

struct BooleanArguments {
    std::filesystem::path a{}, b{}, out{};
    Boolean operation = Boolean::unite;
    RepairOptions repair{};
};

Result<Report> carve_command(const CarveArguments& arguments, int threads);
Result<Report> boolean_command(const BooleanArguments& arguments);

} // namespace scree
