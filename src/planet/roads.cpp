#include "planet/roads.h"

#include "core/fail.h"
#include "core/field_checker.h"

namespace scree::planet {
namespace {

constexpr double stretch_length = 4; // m, about.
constexpr std::size_t stretches_in_bundle = 128;

double reach_of(const Road& road) {
    return road.width / 2 + road.verge;
}

/// Directions along a cubic through the road's points. Its tangents are scaled to each span, so that it
/// makes no loop where they are unevenly spaced.
std::vector<DVec3> trace(const Road& road, double radius) {
    std::vector<DVec3> knots(road.points.size());
    std::ranges::transform(road.points, knots.begin(), direction_of);
    const auto way_at = [&](std::size_t i) {
        const DVec3 before = i > 0 ? normalized(knots[i] - knots[i - 1]) : DVec3{};
        const DVec3 after = i + 1 < knots.size() ? normalized(knots[i + 1] - knots[i]) : DVec3{};
        return (before + after) / (i > 0 && i + 1 < knots.size() ? 2 : 1);
    };
    std::vector<DVec3> points{knots[0]};
    for (std::size_t i = 0; i + 1 < knots.size(); ++i) {
        const double span = length(knots[i + 1] - knots[i]);
        const int steps = static_cast<int>(std::ceil(span * radius / stretch_length));
        for (int step = 1; step <= steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            const double s = 1 - t;
            points.push_back(normalized(knots[i] * (s * s * (1 + 2 * t)) +
                                        knots[i + 1] * (t * t * (1 + 2 * s)) +
                                        (way_at(i) * s - way_at(i + 1) * t) * (s * t * span)));
        }
    }
    return points;
}

/// A moving average that narrows toward the ends, so that the road meets the land there.
void smooth(std::vector<double>& heights, std::size_t reach) {
    std::vector<double> sums{0};
    for (const double height : heights)
        sums.push_back(sums.back() + height);
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const std::size_t near = std::min({reach, i, heights.size() - 1 - i});
        heights[i] = (sums[i + near + 1] - sums[i - near]) / static_cast<double>(2 * near + 1);
    }
}

} // namespace

Result<> Roads::check(std::span<const Road> roads, double radius) {
    FieldChecker check;
    double total = 0;
    for (std::size_t i = 0; i < roads.size(); ++i) {
        const Road& road = roads[i];
        check.set_prefix(fmt::format("roads[{}].", i));
        check.count("points", road.points.size(), 2, 100'000);
        check.range("width", road.width, 2, 100, "m");
        check.range("verge", road.verge, 5, 100, "m");
        check.range("smoothing", road.smoothing, 0, 10'000, "m");
        for (const LatLon point : road.points) {
            check.range("points' latitude", point.latitude * (180 / std::numbers::pi), -90.000001, 90.000001,
                        "degrees");
            check.range("points' longitude", point.longitude, -1e3, 1e3, "rad");
        }
        SCREE_TRY(check.result());
        for (std::size_t k = 1; k < road.points.size(); ++k) {
            const double span = length(direction_of(road.points[k]) - direction_of(road.points[k - 1]));
            check.require(span * radius >= 1 && span < 1, "points",
                          "must each be over 1 m and under 60 degrees from the last");
            total += span * radius;
        }
    }
    SCREE_TRY(check.result());
    if (total > Road::max_length)
        return fail(ErrorCode::over_limit, "the roads are {:.0f} km long, and the limit is {:.0f} km",
                    total / 1000, Road::max_length / 1000);
    return {};
}

Roads::Roads(std::span<const Road> roads, const Relief& relief, double radius) : radius_(radius) {
    for (const Road& road : roads)
        lay(road, relief);
}

void Roads::lay(const Road& road, const Relief& relief) {
    const std::vector<DVec3> points = trace(road, radius_);
    std::vector<Land> land(points.size());
    relief.sample(points, 0, land);
    std::vector<double> heights(land.size());
    std::ranges::transform(land, heights.begin(), &Land::height);
    for (int pass = 0; pass < 2; ++pass)
        smooth(heights, static_cast<std::size_t>(road.smoothing / stretch_length / 3));

    const std::size_t first = stretches_.size();
    for (std::size_t i = 0; i + 1 < points.size(); ++i)
        stretches_.push_back({points[i] * radius_, points[i + 1] * radius_,
                              static_cast<float>((heights[i] + heights[i + 1]) / 2), &road});
    for (std::size_t i = first; i < stretches_.size(); i += stretches_in_bundle) {
        const std::size_t end = std::min(i + stretches_in_bundle, stretches_.size());
        Bundle bundle{stretches_[(i + end) / 2].from, 0, i, end};
        for (const Stretch& stretch : std::span(stretches_).subspan(i, end - i))
            bundle.radius = std::max(
                {bundle.radius, length(stretch.from - bundle.center), length(stretch.to - bundle.center)});
        bundle.radius += reach_of(road);
        bundles_.push_back(bundle);
    }
}

void Roads::find_near(DVec3 direction, double reach, std::vector<const Stretch*>& out) const {
    out.clear();
    const auto within = [point = direction * radius_](DVec3 other, double distance) {
        return dot(other - point, other - point) <= distance * distance;
    };
    for (const Bundle& bundle : bundles_)
        if (within(bundle.center, bundle.radius + reach))
            for (const Stretch& stretch :
                 std::span(stretches_).subspan(bundle.first, bundle.end - bundle.first))
                if (within(stretch.from, reach + reach_of(*stretch.road) + 2 * stretch_length))
                    out.push_back(&stretch);
}

/// The height is a weighted mean, and not the nearest stretch's, so it is smooth at bends and junctions.
Roads::Grade Roads::grade_at(DVec3 direction, std::span<const Stretch* const> near) const {
    const DVec3 point = direction * radius_;
    Grade grade;
    double sum = 0;
    double total = 0;
    for (const Stretch* stretch : near) {
        const Road& road = *stretch->road;
        const DVec3 way = stretch->to - stretch->from;
        const DVec3 offset = point - stretch->from;
        const double wide = reach_of(road) + stretch_length;
        const double closeness = 1 - dot(offset - way / 2, offset - way / 2) / (wide * wide);
        if (closeness <= 0)
            continue;
        const double weight = closeness * closeness * closeness * closeness * length(way);
        sum += weight * stretch->height;
        total += weight;
        const double distance = length(offset - way * std::clamp(dot(offset, way) / dot(way, way), 0.0, 1.0));
        const float cover =
            smooth_step(static_cast<float>(reach_of(road)), road.width / 2, static_cast<float>(distance));
        if (cover > grade.cover)
            grade = {cover, 0, road.soil};
    }
    grade.height = total > 0 ? static_cast<float>(sum / total) : 0;
    return grade;
}

void Roads::apply(std::span<const DVec3> directions, std::span<Land> land) const {
    constexpr double neighborhood = 24; // m round the point for which stretches were last found.
    std::vector<const Stretch*> near;
    DVec3 found_for{};
    for (std::size_t i = 0; i < directions.size() && !bundles_.empty(); ++i) {
        if (length(directions[i] - found_for) * radius_ > neighborhood) {
            found_for = directions[i];
            find_near(found_for, neighborhood, near);
        }
        const Grade grade = grade_at(directions[i], near);
        land[i].height = grade.applied_to(land[i].height);
        land[i].road = grade.cover;
    }
}

} // namespace scree::planet
