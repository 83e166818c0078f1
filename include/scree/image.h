#pragma once

#include <cstdint>
#include <vector>

namespace scree {

struct Image {
    int width = 0, height = 0;
    std::vector<std::uint8_t> rgba{}; ///< sRGB, top row first.
};

} // namespace scree
