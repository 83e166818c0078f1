#include "voxel/channel.h"

namespace scree::voxel {
namespace {

/// Gives values their entries in the order in which they first come.
class PaletteMaker {
public:
    std::uint16_t entry_of(std::uint32_t value) {
        std::size_t slot = value * 0x9e3779b1 >> (32 - slot_bits);
        while (slots_[slot] != 0 && palette[slots_[slot] - 1] != value)
            slot = (slot + 1) % slots_.size();
        if (slots_[slot] == 0) {
            palette.push_back(value);
            slots_[slot] = static_cast<std::uint16_t>(palette.size());
        }
        return static_cast<std::uint16_t>(slots_[slot] - 1);
    }

    std::vector<std::uint32_t> palette;

private:
    static constexpr int slot_bits = 13;
    std::array<std::uint16_t, 1 << slot_bits> slots_{}; // An entry plus one.
};

} // namespace

Channel::Channel(std::vector<std::uint32_t> palette, std::vector<Bits> planes) : only_(palette[0]) {
    if (!planes.empty())
        coded_ = std::make_shared<const Coded>(Coded{std::move(palette), std::move(planes)});
}

Channel::Channel(const Values& by_spot, const Bits& filled) : only_(by_spot[filled.first()]) {
    Bits others;
    for (int row = 0; row < chunk_rows; ++row) {
        std::uint32_t differences = 0;
        for (int x = 0; x < chunk_cells; ++x)
            differences |= by_spot[row * chunk_cells + x] ^ only_;
        for (int x = 0; differences != 0 && filled.rows[row] != 0 && x < chunk_cells; ++x)
            others.rows[row] |= static_cast<Row>((by_spot[row * chunk_cells + x] != only_ ? 1 : 0) << x);
    }
    others = others & filled;
    if (!others.any())
        return;

    PaletteMaker maker;
    maker.entry_of(only_);
    std::vector<Bits> planes;
    others.for_each([&](int spot) {
        const unsigned entry = maker.entry_of(by_spot[spot]);
        if (entry >> planes.size() != 0)
            planes.emplace_back();
        for (unsigned rest = entry; rest != 0; rest &= rest - 1)
            planes[std::countr_zero(rest)].set(spot);
    });
    *this = {std::move(maker.palette), std::move(planes)};
}

Bits Channel::with_entry(std::size_t entry, Bits voxels) const {
    for (const Bits& plane : planes()) {
        const Row flip = entry % 2 == 0 ? 0xffff : 0;
        for (int row = 0; row < chunk_rows; ++row)
            voxels.rows[row] &= static_cast<Row>(plane.rows[row] ^ flip);
        entry /= 2;
    }
    return voxels;
}

void Channel::read(const Bits& voxels, Values& by_spot) const {
    voxels.for_each([&](int spot) { by_spot[spot] = at(spot); });
}

void Channel::fill(const Bits& voxels, std::uint32_t value, const Bits& filled) {
    if (voxels == filled || (uniform() && value == only_)) {
        *this = Channel(value);
        return;
    }
    Coded coded = coded_ ? *coded_ : Coded{{only_}, {}};
    auto entry = static_cast<std::size_t>(std::ranges::find(coded.palette, value) - coded.palette.begin());
    if (entry == coded.palette.size())
        coded.palette.push_back(value);
    if (entry >> coded.planes.size() != 0)
        coded.planes.emplace_back();
    for (Bits& plane : coded.planes) {
        plane = entry % 2 == 0 ? plane - voxels : plane | voxels;
        entry /= 2;
    }
    coded_ = std::make_shared<const Coded>(std::move(coded));
}

void Channel::copy(const Bits& voxels, const Channel& from, const Bits& filled) {
    if (voxels == filled) {
        *this = from;
    } else if (from.uniform()) {
        fill(voxels, from.only_, filled);
    } else {
        Values by_spot{};
        read(filled - voxels, by_spot);
        from.read(voxels, by_spot);
        *this = {by_spot, filled};
    }
}

} // namespace scree::voxel
