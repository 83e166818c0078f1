#include "io/vox/palette.h"

#include <unordered_map>

namespace scree::vox {
namespace {

constexpr std::size_t max_colors = 255;
constexpr std::array channels{&Tint::r, &Tint::g, &Tint::b};

std::uint32_t key_of(Tint color) {
    return std::uint32_t{color.r} << 16 | std::uint32_t{color.g} << 8 | color.b;
}

struct Swatch {
    Tint color;
    std::uint64_t uses;
};

/// Colours that will share an index.
struct Group {
    std::span<Swatch> swatches;
    std::uint8_t Tint::* widest = &Tint::r;
    int width = 0;

    explicit Group(std::span<Swatch> members) : swatches(members) {
        for (const auto channel : channels) {
            const auto [low, high] = std::ranges::minmax(
                swatches, {}, [&](const Swatch& swatch) { return swatch.color.*channel; });
            if (high.color.*channel - low.color.*channel > width) {
                width = high.color.*channel - low.color.*channel;
                widest = channel;
            }
        }
    }

    Tint mean() const {
        Tint color;
        for (const auto channel : channels) {
            std::uint64_t sum = 0;
            std::uint64_t uses = 0;
            for (const Swatch& swatch : swatches) {
                sum += swatch.uses * swatch.color.*channel;
                uses += swatch.uses;
            }
            color.*channel = static_cast<std::uint8_t>((sum + uses / 2) / uses);
        }
        return color;
    }
};

std::vector<Group> median_cut(std::span<Swatch> swatches) {
    std::vector<Group> groups{Group(swatches)};
    while (groups.size() < std::min(max_colors, swatches.size())) {
        Group& group = *std::ranges::max_element(groups, {}, &Group::width);
        const std::span<Swatch> members = group.swatches;
        std::ranges::sort(members, {}, [&](const Swatch& swatch) {
            return std::pair(swatch.color.*group.widest, key_of(swatch.color));
        });
        group = Group(members.first(members.size() / 2));
        groups.emplace_back(members.subspan(members.size() / 2));
    }
    return groups;
}

} // namespace

// A cube of six levels, without black. Then ramps of red, green, blue and grey, in the levels between those.
Palette default_palette() {
    Palette palette;
    std::size_t next = 1;
    const auto level = [](int step) { return static_cast<std::uint8_t>(255 - 51 * step); };
    for (int i = 0; i < 6 * 6 * 6 - 1; ++i)
        palette[next++] = {level(i / 36), level(i / 6 % 6), level(i % 6)};
    for (int ramp = 0; ramp < 4; ++ramp)
        for (int step = 14; step > 0; --step) {
            const auto lit = [&](int channel) {
                return static_cast<std::uint8_t>(ramp == channel || ramp == 3 ? 17 * step : 0);
            };
            if (step % 3 != 0)
                palette[next++] = {lit(0), lit(1), lit(2)};
        }
    return palette;
}

Palette choose_palette(std::span<const Tint> colors, std::vector<std::uint8_t>& indices) {
    std::vector<Swatch> swatches;
    std::unordered_map<std::uint32_t, std::size_t> places;
    for (const Tint color : colors) {
        const auto [place, is_new] = places.try_emplace(key_of(color), swatches.size());
        if (is_new)
            swatches.push_back({color, 0});
        ++swatches[place->second].uses;
    }

    Palette palette;
    std::size_t index = 0;
    for (const Group& group : swatches.empty() ? std::vector<Group>() : median_cut(swatches)) {
        palette[++index] = group.mean();
        for (const Swatch& swatch : group.swatches)
            places[key_of(swatch.color)] = index;
    }
    indices.clear();
    for (const Tint color : colors)
        indices.push_back(static_cast<std::uint8_t>(places[key_of(color)]));
    return palette;
}

} // namespace scree::vox
