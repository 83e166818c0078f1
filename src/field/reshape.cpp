#include "field/reshape.h"

namespace scree::field {
namespace {

/// About how many levels of the cube round a sample are inside.
int fill_of(int value) {
    return std::clamp(levels_per_cell / 2 - value, 0, levels_per_cell);
}

Bits differences(const Bytes& a, const Bytes& b) {
    Bytes flags;
    for (int i = 0; i < chunk_samples; ++i)
        flags[i] = static_cast<std::int8_t>(a[i] != b[i] ? -1 : 0);
    return sign_bits(flags);
}

MaterialMap materials_of(const Chunk& chunk) {
    if (chunk.materials)
        return *chunk.materials;
    MaterialMap all;
    all.fill(chunk.material);
    return all;
}

std::optional<Reshaped> remove(const Chunk& chunk, const Samples& tool, float max_toughness,
                               Materials materials) {
    const auto resists = [&](int sample) {
        return materials[chunk.material_at(sample)].toughness > max_toughness;
    };
    if (!chunk.materials && resists(0))
        return std::nullopt;
    const Samples& old = *chunk.samples;
    Bytes values;
    for (int i = 0; i < chunk_samples; ++i)
        values[i] = std::max(old.values[i], static_cast<std::int8_t>(~tool.values[i]));
    Bits changed = differences(old.values, values);

    Reshaped result{chunk};
    if (chunk.materials) {
        for_each_bit(Bits(changed), [&](int sample) {
            if (max_toughness != irresistible && resists(sample)) {
                values[sample] = old.values[sample];
                changed[sample / 64] ^= std::uint64_t{1} << sample % 64;
            } else if (const int lost = fill_of(old.values[sample]) - fill_of(values[sample]); lost > 0) {
                result.taken.add((*chunk.materials)[sample], lost * share_of_cell(sample));
            }
        });
    }
    if (!any(changed))
        return std::nullopt;
    result.changed = extent_of(changed);
    if (result.taken.entries().empty())
        result.taken.add(chunk.material, 1);

    const std::shared_ptr<Samples> samples = std::make_shared_for_overwrite<Samples>();
    samples->values = values;
    for (std::size_t word = 0; word < changed.size(); ++word)
        samples->cut[word] = old.cut[word] | (old.inside[word] & tool.inside[word] & changed[word]);
    result.chunk.set_samples(samples);
    return result;
}

std::optional<Reshaped> add(const Chunk& chunk, const Samples& tool, MaterialId material) {
    const Samples& old = chunk.samples_or_empty();
    const std::shared_ptr<Samples> samples = std::make_shared_for_overwrite<Samples>();
    for (int i = 0; i < chunk_samples; ++i)
        samples->values[i] = std::min(old.values[i], tool.values[i]);
    const Bits changed = differences(old.values, samples->values);
    if (!any(changed))
        return std::nullopt;
    for (std::size_t word = 0; word < changed.size(); ++word)
        samples->cut[word] = old.cut[word] & ~changed[word];

    Reshaped result{chunk, extent_of(changed)};
    result.chunk.set_samples(samples);
    if (!chunk.samples) {
        result.chunk.material = material;
    } else if (chunk.materials != nullptr || chunk.material != material) {
        MaterialMap map = materials_of(chunk);
        for_each_bit(changed,
                     [&](int sample) { map[sample] = old.values[sample] < 0 ? map[sample] : material; });
        result.chunk.set_materials(map);
    }
    return result;
}

std::optional<Reshaped> paint(const Chunk& chunk, const Samples& tool, const Edit& edit,
                              Materials materials) {
    if (!chunk.materials && chunk.material == edit.material)
        return std::nullopt;
    Reshaped result{chunk};
    MaterialMap map = materials_of(chunk);
    for_each_bit(tool.inside, [&](int sample) {
        const std::int8_t value = chunk.samples->values[sample];
        if (value == far_outside || map[sample] == edit.material ||
            materials[map[sample]].toughness > edit.max_toughness)
            return;
        result.taken.add(map[sample], fill_of(value) * share_of_cell(sample));
        map[sample] = edit.material;
    });
    if (result.taken.entries().empty())
        return std::nullopt;
    result.chunk.set_materials(map);
    return result;
}

} // namespace

std::optional<Reshaped> reshape(const Chunk& chunk, const Samples& tool, const Edit& edit,
                                Materials materials) {
    if (edit.operation == Operation::add)
        return add(chunk, tool, edit.material);
    if (!chunk.samples)
        return std::nullopt;
    if (edit.operation == Operation::paint)
        return paint(chunk, tool, edit, materials);
    return remove(chunk, tool, edit.max_toughness, materials);
}

} // namespace scree::field
