#include "cave/block_map.h"

#include "core/hash.h"

namespace scree::cave {
namespace {

constexpr CaveId district_of(CaveId id) {
    return {id.x >> BlockMap::shift, id.y >> BlockMap::shift, id.z >> BlockMap::shift};
}

constexpr Span blocks_of(CaveId key) {
    constexpr int last = (1 << BlockMap::shift) - 1;
    const Index first = to_index(key) * (last + 1);
    return {first, first + Index{last, last, last}};
}

} // namespace

const BlockMap::District* BlockMap::district(CaveId key) const {
    const auto found = std::ranges::lower_bound(districts_, key, {}, &District::key);
    return found != districts_.end() && found->key == key ? &*found : nullptr;
}

const BlockRef& BlockMap::get(CaveId id) const {
    static const BlockRef none;
    const District* found = district(district_of(id));
    return found != nullptr ? (*found->slots)[slot_of(to_index(id))] : none;
}

void BlockMap::set(CaveId id, BlockRef block) {
    const District* old = district(district_of(id));
    Slots slots = old != nullptr ? *old->slots : Slots{};
    slots[slot_of(to_index(id))] = std::move(block);
    set_district(district_of(id), std::move(slots));
}

void BlockMap::set_district(CaveId key, Slots slots) {
    const auto count = [](const District& of) {
        return of.slots->size() - std::ranges::count(*of.slots, nullptr);
    };
    District made{key, no_span, std::make_shared<const Slots>(std::move(slots))};
    blocks_of(key).for_each([&](Index index) {
        if (const Block* block = made.find(index)) {
            made.extent = made.extent | Span{index, index};
            made.hash += Hasher().add(pack_pair(index.x, index.y)).add(index.z).add(block->hash()).value();
        }
    });
    size_ += count(made);
    hash_ += made.hash;

    auto place = std::ranges::lower_bound(districts_, key, {}, &District::key);
    if (place == districts_.end() || place->key != key) {
        if (!made.extent.empty())
            districts_.insert(place, std::move(made));
        return;
    }
    size_ -= count(*place);
    hash_ -= place->hash;
    if (made.extent.empty())
        districts_.erase(place);
    else
        *place = std::move(made);
}

Span BlockMap::extent() const {
    Span all = no_span;
    for (const District& each : districts_)
        all = all | each.extent;
    return all;
}

std::vector<CaveId> BlockMap::ids() const {
    std::vector<CaveId> all;
    all.reserve(size_);
    for_each(extent(), [&](CaveId id, const Block&) { all.push_back(id); });
    std::ranges::sort(all);
    return all;
}

void BlockMap::append_differences(const BlockMap& other, std::vector<CaveId>& out) const {
    for (const auto& [one, two] : {std::pair(this, &other), std::pair(&other, this)}) {
        for (const District& own : one->districts_) {
            const District* theirs = two->district(own.key);
            if (theirs != nullptr && theirs->slots == own.slots)
                continue;
            own.extent.for_each([&](Index index) {
                const Block* a = own.find(index);
                const Block* b = theirs != nullptr ? theirs->find(index) : nullptr;
                if (a != nullptr && (b == nullptr || a->hash() != b->hash()))
                    out.push_back(to_id(index));
            });
        }
    }
}

void BlockMap::save_district(ByteWriter& out, const District& district) {
    for (const BlockRef& block : *district.slots)
        save_block(out, block);
}

void BlockMap::load_district(ByteReader& in, CaveId key) {
    if (!in.require(in_range(key, max_coordinate >> shift), "a cave is too far away") ||
        !in.claim(1, sizeof(Slots)))
        return;
    Slots slots;
    for (BlockRef& block : slots)
        block = load_block(in);
    if (in.require(slots != Slots{}, "a region of cave is empty"))
        set_district(key, std::move(slots));
    in.require(size_ <= max_blocks, "there are too many blocks of cave");
}

void BlockMap::erase_district(CaveId key) {
    if (district(key) != nullptr)
        set_district(key, {});
}

} // namespace scree::cave
