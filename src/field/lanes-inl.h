// Vectors of points. Compiled once for each instruction set.
#if defined(SCREE_FIELD_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_FIELD_LANES_INL_H
#undef SCREE_FIELD_LANES_INL_H
#else
#define SCREE_FIELD_LANES_INL_H
#endif

#include <scree/math.h>

#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace scree::field::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 8>;
using IntTag = hn::RebindToSigned<FloatTag>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Words = hn::Vec<WordTag>;

struct Triple {
    Floats x, y, z;
};

HWY_INLINE int lane_count() {
    return static_cast<int>(hn::Lanes(FloatTag()));
}
HWY_INLINE Floats floats(float value) {
    return hn::Set(FloatTag(), value);
}
HWY_INLINE Ints ints(std::int32_t value) {
    return hn::Set(IntTag(), value);
}
HWY_INLINE Words words(std::uint32_t value) {
    return hn::Set(WordTag(), value);
}
HWY_INLINE Floats load(const float* from) {
    return hn::LoadU(FloatTag(), from);
}
HWY_INLINE void store(Floats value, float* to) {
    hn::StoreU(value, FloatTag(), to);
}

HWY_INLINE Triple triple(Floats x, Floats y, Floats z) {
    return {x, y, z};
}
HWY_INLINE Floats x_of(Triple p) {
    return p.x;
}
HWY_INLINE Floats y_of(Triple p) {
    return p.y;
}
HWY_INLINE Floats z_of(Triple p) {
    return p.z;
}
HWY_INLINE Triple offset_from(Vec3 origin, Triple p) {
    using namespace hn;
    return triple(Sub(x_of(p), floats(origin.x)), Sub(y_of(p), floats(origin.y)),
                  Sub(z_of(p), floats(origin.z)));
}
HWY_INLINE Floats project(Triple p, Vec3 onto) {
    using namespace hn;
    return Add(Add(Mul(x_of(p), floats(onto.x)), Mul(y_of(p), floats(onto.y))), Mul(z_of(p), floats(onto.z)));
}
HWY_INLINE Floats squared(Floats x, Floats y) {
    return hn::Add(hn::Mul(x, x), hn::Mul(y, y));
}
HWY_INLINE Floats squared(Triple p) {
    return hn::Add(squared(x_of(p), y_of(p)), hn::Mul(z_of(p), z_of(p)));
}
HWY_INLINE Floats positive(Floats value) {
    return hn::Max(value, floats(0));
}
HWY_INLINE Floats clamped(Floats value, float min, float max) {
    return hn::Min(hn::Max(value, floats(min)), floats(max));
}
HWY_INLINE Floats mix(Floats from, Floats to, Floats share) {
    return hn::Add(from, hn::Mul(hn::Sub(to, from), share));
}

} // namespace scree::field::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
