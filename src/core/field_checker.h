#pragma once

#include <scree/graph.h>
#include <scree/material.h>
#include <scree/result.h>

#include <string>
#include <string_view>

namespace scree {

/// Checks the fields of a definition one after another and keeps the first complaint, so that a
/// validation reads as a list of ranges.
class FieldChecker {
public:
    /// Goes in front of the names that follow, as in "axles[1].".
    void set_prefix(std::string prefix) { prefix_ = std::move(prefix); }

    void range(std::string_view name, double value, double min, double max, std::string_view unit = "") {
        if (!(value >= min && value <= max))
            outside(name, value, min, max, unit);
    }
    void count(std::string_view name, std::size_t size, int min, int max);
    void color(std::string_view name, Color value);
    void graph(std::string_view name, const Graph& value, int min_points, double max_y);
    void require(bool holds, std::string_view name, std::string_view complaint);

    const Result<>& result() const { return result_; }

private:
    void outside(std::string_view name, double value, double min, double max, std::string_view unit);

    std::string prefix_;
    Result<> result_;
};

} // namespace scree
