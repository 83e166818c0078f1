#include "field/chunk.h"

#include <span>

namespace scree::field {
namespace {

constexpr Samples uniform(std::int8_t value) {
    Samples samples{};
    samples.values.fill(value);
    samples.inside.fill(value < 0 ? ~std::uint64_t{0} : 0);
    return samples;
}

constexpr Samples all_outside = uniform(far_outside), all_inside = uniform(deep_inside);

} // namespace

std::array<IntBox, 2> IntBox::halves() const {
    int axis = side(2) >= side(1) ? 2 : 1;
    if (side(0) > side(axis))
        axis = 0;
    std::array<IntBox, 2> both{*this, *this};
    both[1].min[axis] = min[axis] + side(axis) / 2;
    both[0].max[axis] = both[1].min[axis] - 1;
    return both;
}

IntBox merged(const IntBox& a, const IntBox& b) {
    if (a.empty() || b.empty())
        return a.empty() ? b : a;
    IntBox both;
    for (int axis = 0; axis < 3; ++axis) {
        both.min[axis] = std::min(a.min[axis], b.min[axis]);
        both.max[axis] = std::max(a.max[axis], b.max[axis]);
    }
    return both;
}

IntBox common_part(const IntBox& a, const IntBox& b) {
    IntBox both;
    for (int axis = 0; axis < 3; ++axis) {
        both.min[axis] = std::max(a.min[axis], b.min[axis]);
        both.max[axis] = std::min(a.max[axis], b.max[axis]);
    }
    return both;
}

Bits sign_bits(const Bytes& values) {
    Bits bits;
    for (std::size_t word = 0; word < bits.size(); ++word) {
        std::uint64_t signs = 0;
        for (int part = 0; part < 8; ++part)
            signs |= std::uint64_t{sign_byte(&values[word * 64 + part * 8])} << 8 * part;
        bits[word] = signs;
    }
    return bits;
}

IntBox extent_of(const Bits& bits) {
    std::array<std::uint16_t, 3> used{};
    const auto rows = std::bit_cast<std::array<std::uint16_t, chunk_side * chunk_side>>(bits);
    for (int z = 0; z < chunk_side; ++z) {
        unsigned slice = 0;
        for (int y = 0; y < chunk_side; ++y) {
            used[0] |= rows[y + chunk_side * z];
            slice |= (rows[y + chunk_side * z] != 0 ? 1u : 0u) << y;
        }
        used[1] |= static_cast<std::uint16_t>(slice);
        used[2] |= static_cast<std::uint16_t>((slice != 0 ? 1u : 0u) << z);
    }
    IntBox box;
    for (int axis = 0; axis < 3; ++axis) {
        box.min[axis] = std::countr_zero(used[axis]);
        box.max[axis] = chunk_cells - std::countl_zero(used[axis]);
    }
    return box;
}

const Samples& empty_samples() {
    return all_outside;
}

const std::shared_ptr<const Samples>& full_samples() {
    // It owns nothing, so threads that copy it share no counter.
    static const std::shared_ptr<const Samples> full(std::shared_ptr<void>(), &all_inside);
    return full;
}

void Chunk::set_samples(std::shared_ptr<Samples> fresh) {
    if (fresh->values == all_outside.values) {
        samples = nullptr;
    } else if (fresh->values == all_inside.values) {
        samples = full_samples();
    } else {
        fresh->inside = sign_bits(fresh->values);
        samples = std::move(fresh);
    }
}

void Chunk::set_materials(const MaterialMap& fresh) {
    const Bytes& values = samples_or_empty().values;
    const std::span<const std::int8_t> all = values;
    const auto first = std::ranges::find_if(all, [](int value) { return value != far_outside; });
    material = first == all.end() ? MaterialId{0} : fresh[first - all.begin()];
    MaterialId differences = 0;
    for (int i = 0; i < chunk_samples; ++i)
        differences |= static_cast<MaterialId>((fresh[i] ^ material) * (values[i] != far_outside ? 1 : 0));
    materials = differences != 0 ? std::make_shared<const MaterialMap>(fresh) : nullptr;
}

} // namespace scree::field
