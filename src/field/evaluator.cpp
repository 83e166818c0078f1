#include "field/evaluator.h"

#include "core/fail.h"

namespace scree::field {
namespace {

/// The most that a user's function counts for. The least scale cannot carry it past `far_off`.
constexpr float max_user_value = 1e11f;

int padded(int count) {
    return (count + max_lanes - 1) / max_lanes * max_lanes;
}

void fill(float* out, int count, float value) {
    if (out)
        std::fill_n(out, padded(count), value);
}

} // namespace

MutablePoints Evaluator::frame(std::size_t level) {
    while (frames_.size() <= level)
        frames_.push_back(std::make_unique_for_overwrite<Frame>());
    float* first = frames_[level]->data();
    return {first, first + batch_size, first + 2 * batch_size, batch_size};
}

void Evaluator::call_user(const Step& step, Points points, float* out) {
    const Node& node = *step.node;
    const auto density = [&](Vec3 p) -> double {
        const float value = node.call(node.user.get(), p);
        if (!std::isnan(value))
            return std::clamp(value, -1e30f, 1e30f);
        first_nan_ = first_nan_.value_or(p);
        return 1;
    };
    for (int i = 0; i < points.count; ++i) {
        const Vec3 p{points.x[i], points.y[i], points.z[i]};
        double value = density(p);
        if (node.amount > 0) {
            value /= node.amount;
        } else if (probe_ > 0) {
            const DVec3 rise{density(p + Vec3{probe_, 0, 0}) - value, density(p + Vec3{0, probe_, 0}) - value,
                             density(p + Vec3{0, 0, probe_}) - value};
            value *= probe_ / std::max(length(rise), 1e-60);
        }
        out[i] = static_cast<float>(std::clamp<double>(value, -max_user_value, max_user_value));
    }
    std::fill(out + points.count, out + padded(points.count), 0.0f);
}

void Evaluator::run_step(const Program& program, std::size_t at, Points points, Values out,
                         std::size_t level) {
    const Step& step = program.steps[at];
    if (!step.node) {
        fill(out.values, points.count, step.value);
        fill(out.materials, points.count, step.material);
        return;
    }
    const Node& node = *step.node;
    if (is_primitive(node.kind)) {
        if (node.kind == Kind::function)
            call_user(step, points, out.values);
        else
            kernels_.primitive(node, program.items_of(step), step.reach, points, out.values);
        fill(out.materials, points.count, 0);
    } else if (is_warp(node.kind)) {
        const MutablePoints moved = frame(level);
        kernels_.warp(node, points, moved);
        const float probe = probe_;
        probe_ /= node.kind == Kind::affine ? node.amount : 1;
        run_step(program, at + 1, {moved.x, moved.y, moved.z, points.count}, out, level + 1);
        probe_ = probe;
        kernels_.finish(node, points, out);
    } else if (is_binary(node.kind)) {
        const bool both_materials = out.materials != nullptr && node.kind == Kind::unite;
        const Values second{frame(level).x, both_materials ? frame(level).y : nullptr};
        run_step(program, at + 1, points, out, level);
        run_step(program, at + 1 + program.steps[at + 1].size, points, second, level + 1);
        kernels_.combine(node, points.count, out, second);
    } else if (node.kind == Kind::material) {
        run_step(program, at + 1, points, {out.values, nullptr}, level);
        fill(out.materials, points.count, node.material);
    } else {
        run_step(program, at + 1, points, out, level);
        kernels_.finish(node, points, out);
    }
}

Values Evaluator::run(const Program& program, int count, bool with_materials) {
    const MutablePoints in = frame(0);
    for (float* axis : {in.x, in.y, in.z})
        std::fill(axis + count, axis + padded(count), axis[0]);
    const Values out{frame(1).x, with_materials ? frame(1).y : nullptr};
    run_step(program, 0, {in.x, in.y, in.z, count}, out, 2);
    evaluations_ += count;
    return out;
}

void Evaluator::run(const Program& program, std::span<const Vec3> points, std::span<float> values,
                    std::span<MaterialId> materials) {
    const MutablePoints in = frame(0);
    for (std::size_t first = 0; first < points.size(); first += batch_size) {
        const auto count = static_cast<int>(std::min<std::size_t>(batch_size, points.size() - first));
        for (int i = 0; i < count; ++i) {
            in.x[i] = points[first + i].x;
            in.y[i] = points[first + i].y;
            in.z[i] = points[first + i].z;
        }
        const Values out = run(program, count, !materials.empty());
        std::copy_n(out.values, count, &values[first]);
        for (int i = 0; i < count && out.materials != nullptr; ++i)
            materials[first + i] = static_cast<MaterialId>(out.materials[i]);
    }
}

Result<> Evaluator::check() const {
    if (!first_nan_)
        return {};
    return fail(ErrorCode::invalid_value, "the field's function returned NaN at ({:g}, {:g}, {:g})",
                first_nan_->x, first_nan_->y, first_nan_->z);
}

} // namespace scree::field
