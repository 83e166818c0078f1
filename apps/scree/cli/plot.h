// Line charts as SVG.
#pragma once

#include <string>
#include <vector>

namespace scree {

struct LinePlot {
    struct Panel {
        std::string name, unit;
        std::vector<double> values; ///< One for each x.
    };

    std::string title{}, subtitle{};
    std::string x_name{};
    std::vector<double> x{};     ///< Finite, in rising order, and at least one.
    std::vector<Panel> panels{}; ///< Side by side.
};

std::string to_svg(const LinePlot& plot);

} // namespace scree
