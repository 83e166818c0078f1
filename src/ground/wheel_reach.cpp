#include "ground/wheel_reach.h"

#include <string>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wheel_reach.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "core/simd.h"
#include "ground/tread-inl.h"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

float reach(const Tread& shape, const SampleBlock& samples) {
    using namespace hn;
    // Copies, which the compiler can keep in registers.
    const Tread tread = shape;
    const SampleBlock block = samples;

    const Floats none = floats(std::numeric_limits<float>::infinity());
    const Floats buried = floats(-2 * tread.radius);
    Floats nearest = none;
    for (int row = 0; row < block.rows; ++row) {
        const Vec3 start = block.first + block.per_row * static_cast<float>(row);
        for (int column = 0; column < block.columns; column += lane_count()) {
            const Floats index = Add(Iota(FloatTag(), 0), floats(static_cast<float>(column)));
            const Ints height = LoadU(IntTag(), block.heights + row * block.stride + column);
            const Floats rise = ConvertTo(FloatTag(), Sub(height, ints(block.datum)));
            const Floats forward = Add(Add(floats(start.x), Mul(index, floats(block.per_column.x))),
                                       Mul(rise, floats(block.per_height.x)));
            const Floats side = Add(Add(floats(start.y), Mul(index, floats(block.per_column.y))),
                                    Mul(rise, floats(block.per_height.y)));
            const Floats up = Add(Add(floats(start.z), Mul(index, floats(block.per_column.z))),
                                  Mul(rise, floats(block.per_height.z)));

            const Floats under = underside(tread, forward, side);
            const Floats distance = Sub(under, up);
            nearest = Min(nearest,
                          IfThenElse(And(Lt(under, floats(missed)), Gt(distance, buried)), distance, none));
        }
    }
    return GetLane(MinOfLanes(FloatTag(), nearest));
}

std::string_view target_name() {
    if constexpr (HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128)
        return "scalar";
    static const std::string name = [] {
        std::string text = hwy::TargetName(HWY_TARGET);
        for (char& letter : text)
            letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        return text;
    }();
    return name;
}

} // namespace
} // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(reach);
HWY_EXPORT(target_name);

float wheel_reach(const Tread& tread, const SampleBlock& block, bool scalar) {
    return SCREE_KERNEL(reach, scalar)(tread, block);
}

std::string_view simd_target(bool scalar) {
    return SCREE_KERNEL(target_name, scalar)();
}

} // namespace scree
#endif
