#pragma once

#include <initializer_list>
#include <vector>

namespace scree {

/// A tunable function: straight lines between points, level beyond the first and the last.
struct Graph {
    struct Point {
        float x = 0, y = 0;

        friend constexpr bool operator==(Point, Point) = default;
    };
    static constexpr int max_points = 32;

    Graph() = default;
    Graph(std::initializer_list<Point> list) : points(list) {}

    /// The value at `x`. A graph with no points is 0 everywhere.
    float operator()(float x) const;

    friend bool operator==(const Graph&, const Graph&) = default;

    std::vector<Point> points{}; ///< In order of strictly rising x.
};

} // namespace scree
