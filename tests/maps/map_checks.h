// What the tests of every format share.
#pragma once

#include "support/files.h"
#include "support/results.h"

#include <scree/height_map.h>

namespace scree::test {

inline Result<HeightMap> read_bytes_as(const std::string& name, std::string_view bytes,
                                       const HeightMapOptions& options = {}) {
    const TempFolder folder;
    return read_height_map(folder.write(name, bytes), options);
}

inline testing::AssertionResult warns_of(const HeightMap& map, std::string_view words) {
    for (const std::string& warning : map.warnings)
        if (warning.find(words) != std::string::npos)
            return testing::AssertionSuccess() << warning;
    return testing::AssertionFailure() << "the warnings are " << testing::PrintToString(map.warnings);
}

/// The m in a degree on WGS 84, by the cosine series that navigators' tables use.
inline DVec2 degree_on_earth(double latitude) {
    const double a = radians(latitude);
    return {111412.84 * std::cos(a) - 93.5 * std::cos(3 * a) + 0.118 * std::cos(5 * a),
            111132.92 - 559.82 * std::cos(2 * a) + 1.175 * std::cos(4 * a)};
}

} // namespace scree::test
