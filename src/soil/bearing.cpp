#include "soil/bearing.h"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bearing.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "core/simd.h"
#include "soil/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

/// Keeps one sum for each of `Window::lanes` samples, whatever the vectors' width, so all add in one order.
double sum_pressures(std::span<const float> gaps, const float* sinkages, float lowering, float exponent) {
    using namespace hn;
    std::array<float, Window::lanes> sums{};
    for (int i = 0; std::cmp_less(i, gaps.size()); i += lane_count()) {
        const Floats sinkage = Add(LoadU(FloatTag(), sinkages + i), floats(lowering));
        const auto bears = And(Lt(LoadU(FloatTag(), &gaps[i]), floats(lowering)), Gt(sinkage, floats(0)));
        const Floats pressure = IfThenElseZero(bears, raised(Max(sinkage, floats(1e-9f)), exponent));
        float* sum = &sums[i % Window::lanes];
        StoreU(Add(LoadU(FloatTag(), sum), pressure), FloatTag(), sum);
    }
    double total = 0;
    for (const float sum : sums)
        total += sum;
    return total;
}

} // namespace
} // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(sum_pressures);

void Bearing::reset(double stiffness, float exponent, bool scalar) {
    gaps_.clear();
    sinkages_.clear();
    stiffness_ = stiffness;
    exponent_ = exponent;
    scalar_ = scalar;
}

double Bearing::force(double lowering) {
    while (gaps_.size() % Window::lanes != 0)
        add(std::numeric_limits<float>::max(), 0);
    return stiffness_ * SCREE_KERNEL(sum_pressures, scalar_)(gaps_, sinkages_.data(),
                                                             static_cast<float>(lowering), exponent_);
}

double Bearing::settle(double load, double least, double most) {
    // Most bodies are at rest already.
    const double finest = to_metres(1);
    if (most <= least || force(least + finest) >= load)
        return least;
    // Pressed soil takes its load all at once, so the force has jumps that Newton's method would not survive.
    while (most - least > finest / 2) {
        const double middle = (least + most) / 2;
        (force(middle) < load ? least : most) = middle;
    }
    return least;
}

double Bearing::absorb(double load, double energy, double settled, double most) {
    double lowering = settled;
    double step = 0.0002;
    while (energy > 0 && lowering < most) {
        const double work = std::max(force(lowering + step / 2) - load, 0.0) * step;
        lowering += work > energy ? step * energy / work : step;
        energy -= work;
        step *= 1.25;
    }
    return std::max(std::min(lowering, most), settled);
}

} // namespace scree
#endif
