#include "core/field_checker.h"

#include "core/fail.h"

#include <cmath>

namespace scree {

void FieldChecker::require(bool holds, std::string_view name, std::string_view complaint) {
    if (!holds && result_)
        result_ = fail(ErrorCode::invalid_value, "{}{} {}", prefix_, name, complaint);
}

void FieldChecker::outside(std::string_view name, double value, double min, double max,
                           std::string_view unit) {
    // A float field that holds its limit may miss it by a rounding.
    const double slack = 1e-7;
    if (value >= min - slack * std::abs(min) && value <= max + slack * std::abs(max))
        return;
    require(false, name,
            fmt::format("must be from {:g} to {:g}{}{}, not {:g}", min, max, unit.empty() ? "" : " ", unit,
                        value));
}

void FieldChecker::count(std::string_view name, std::size_t size, int min, int max) {
    if (std::cmp_less(size, min) || std::cmp_greater(size, max))
        require(false, name, fmt::format("must have {} to {} entries, not {}", min, max, size));
}

void FieldChecker::color(std::string_view name, Color value) {
    for (const float channel : {value.r, value.g, value.b})
        range(name, channel, 0, 1);
}

void FieldChecker::graph(std::string_view name, const Graph& value, int min_points, double max_y) {
    const auto& points = value.points;
    count(name, points.size(), min_points, Graph::max_points);
    for (std::size_t i = 0; i < points.size() && result_; ++i) {
        range(fmt::format("{}[{}][0]", name, i), points[i].x, 0, 1e9);
        range(fmt::format("{}[{}][1]", name, i), points[i].y, 0, max_y);
        require(i == 0 || points[i].x - points[i - 1].x >= 1e-6f, fmt::format("{}[{}]", name, i),
                "must have a larger x than the point before it");
    }
}

} // namespace scree
