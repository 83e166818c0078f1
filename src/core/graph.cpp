#include <scree/graph.h>

namespace scree {

float Graph::operator()(float x) const {
    if (points.empty())
        return 0;
    if (x <= points.front().x)
        return points.front().y;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Point a = points[i - 1];
        const Point b = points[i];
        if (x < b.x)
            return a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x));
    }
    return points.back().y;
}

} // namespace scree
