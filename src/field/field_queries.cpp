// Asking a field itself, with no lattice: its values at points, and where a ray enters it.
#include "core/fail.h"
#include "core/field_checker.h"
#include "field/evaluator.h"
#include "field/ray_stretch.h"
#include "solid/rays.h"

#include <deque>

namespace scree {
namespace {

using namespace field;

constexpr double max_coordinate = 1e7; // m

/// Halves the ray, near half first, and drops each stretch in which the field cannot change its sign. What
/// is left of the field in a short stretch is sampled along it.
class Tracer {
public:
    Tracer(const Ray& ray, float resolution)
        : ray_(ray), resolution_(resolution), evaluator_(false, resolution) {}

    Result<std::optional<SurfaceHit>> trace(const Node& root, double from, double to) {
        // The reach holds the points from which the normal is taken.
        search(compile(&root, 4 * resolution_), 0, from, to);
        SCREE_TRY(evaluator_.check());
        if (work_ > max_work && !hit_)
            return fail(
                ErrorCode::over_limit,
                "the ray runs too far where the field may be near: shorten it, or coarsen its resolution");
        return hit_;
    }

private:
    static constexpr int stretch_steps = 15; // With its two ends, two vectors of points.
    static constexpr int max_work = 1 << 20;

    using Stretch = std::array<float, stretch_steps + 1>;

    Vec3 point_at(double distance) const {
        return to_float(ray_.origin + to_double(ray_.direction) * distance);
    }

    void search(const Program& outer, std::size_t level, double from, double to) {
        if (hit_ || ++work_ > max_work)
            return;
        if (programs_.size() == level)
            programs_.emplace_back();
        Program& program = programs_[level];
        const double middle = (from + to) / 2;
        const Ball ball{point_at(middle), static_cast<float>(to - middle) + resolution_};
        const Range range = prune(outer, ball, evaluator_.kernels(), program);
        if (range.min > 0 || range.max < 0)
            return;
        if (to - from <= stretch_steps * resolution_) {
            sample(program, from, to);
            return;
        }
        search(program, level + 1, from, middle);
        search(program, level + 1, middle, to);
    }

    /// Narrows [from, to] to its first step that goes inside, if any, and gives the values at that step's
    /// ends.
    std::optional<std::array<float, 2>> narrow(const Program& program, double& from, double& to) {
        const double step = (to - from) / stretch_steps;
        const auto distance = [&, start = from, end = to](int i) {
            return i < stretch_steps ? start + i * step : end;
        };
        std::array<Vec3, stretch_steps + 1> points;
        for (int i = 0; i <= stretch_steps; ++i)
            points[i] = point_at(distance(i));
        Stretch values;
        evaluator_.run(program, points, values);
        for (int i = 0; i < stretch_steps; ++i) {
            if (values[i] >= 0 && values[i + 1] < 0) {
                from = distance(i);
                to = distance(i + 1);
                return std::array{values[i], values[i + 1]};
            }
        }
        return std::nullopt;
    }

    void sample(const Program& program, double from, double to) {
        const auto coarse = narrow(program, from, to);
        if (!coarse)
            return;
        const auto [outside, inside] = narrow(program, from, to).value_or(*coarse);
        const double distance = from + (to - from) * outside / (outside - inside);

        const Vec3 p = point_at(distance);
        const float h = resolution_ / 2;
        const std::array<Vec3, 7> points{p + Vec3{h, 0, 0}, p - Vec3{h, 0, 0}, p + Vec3{0, h, 0},
                                         p - Vec3{0, h, 0}, p + Vec3{0, 0, h}, p - Vec3{0, 0, h},
                                         point_at(to)};
        std::array<float, 7> v;
        std::array<MaterialId, 7> materials;
        evaluator_.run(program, points, v, materials);
        const DVec3 slope{v[0] - v[1], v[2] - v[3], v[4] - v[5]};
        hit_ = {distance,
                ray_.origin + to_double(ray_.direction) * distance,
                slope == DVec3{} ? -ray_.direction : to_float(normalized(slope)),
                {.material = materials[6]}};
    }

    Ray ray_;
    float resolution_;
    Evaluator evaluator_;
    std::deque<Program> programs_; // One for each level. Growing it moves none.
    std::optional<SurfaceHit> hit_;
    int work_ = 0;
};

} // namespace

Result<> Field::evaluate(std::span<const Vec3> points, std::span<float> values,
                         std::span<MaterialId> materials, bool scalar) const {
    SCREE_TRY(check());
    if (values.size() != points.size() || (!materials.empty() && materials.size() != points.size()))
        return fail(ErrorCode::invalid_value,
                    "there must be one value for each point, and one material or none");
    for (std::size_t i = 0; i < points.size(); ++i)
        if (!(dot(points[i], points[i]) <= max_coordinate * max_coordinate))
            return fail(ErrorCode::invalid_value, "point {} must be finite, and within {:g} m", i,
                        max_coordinate);
    Evaluator evaluator(scalar);
    evaluator.run(compile(root_.get(), far_off), points, values, materials);
    return evaluator.check();
}

Result<std::optional<SurfaceHit>> Field::cast_ray(const Ray& ray, float resolution) const {
    SCREE_TRY(check());
    const std::optional<Ray> unit = unit_ray(ray);
    FieldChecker checker;
    checker.require(unit.has_value(), "ray", "must be finite, and have a direction");
    checker.range("resolution", resolution, 1e-6, 1e6, "m");
    SCREE_TRY(checker.result());

    const Box everywhere = expanded({}, max_coordinate);
    const auto stretch =
        stretch_in(*unit, common_part(expanded(bounds().value_or(everywhere), resolution), everywhere));
    if (!root_ || !stretch)
        return std::nullopt;
    return Tracer(*unit, resolution).trace(*root_, stretch->from, stretch->to);
}

} // namespace scree
