// The table of hits that `scree carve` takes, as spreadsheets save it. docs/command-line.md has the rules.
#pragma once

#include <scree/math.h>
#include <scree/result.h>

#include <filesystem>
#include <vector>

namespace scree {

struct CarveHit {
    DVec3 position{};
    double radius = 0;    ///< Above 0.
    std::size_t line = 0; ///< In the file, for messages.
};

Result<std::vector<CarveHit>> read_hits(const std::filesystem::path& file);

} // namespace scree
