#include "cave/block_map.h"

#include "core/hash.h"
#include "core/stored_types.h"

namespace scree::cave {
namespace {

constexpr CaveId district_of(CaveId id) {
    return {id.x >> BlockMap::shift, id.y >> BlockMap::shift, id.z >> BlockMap::shift};
}

std::uint64_t hash_of(CaveId id, const Block* block) {
    return block != nullptr ? Hasher().add(pack_pair(id.x, id.y)).add(id.z).add(block->hash()).value() : 0;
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
    const Block* old = find(id);
    if (old == block.get())
        return;
    size_ = size_ + std::size_t{block != nullptr} - std::size_t{old != nullptr};
    hash_ += hash_of(id, block.get()) - hash_of(id, old);

    const CaveId key = district_of(id);
    auto place = std::ranges::lower_bound(districts_, key, {}, &District::key);
    if (place == districts_.end() || place->key != key)
        place = districts_.insert(place, {key, no_span, nullptr});
    auto slots = place->slots ? std::make_shared<Slots>(*place->slots) : std::make_shared<Slots>();
    (*slots)[slot_of(to_index(id))] = std::move(block);
    place->slots = std::move(slots);

    constexpr int last = (1 << shift) - 1;
    const Index first = to_index(key) * (1 << shift);
    place->extent = no_span;
    Span{first, first + Index{last, last, last}}.for_each([&](Index index) {
        if (place->find(index) != nullptr)
            place->extent = place->extent | Span{index, index};
    });
    if (place->extent.empty())
        districts_.erase(place);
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

void BlockMap::save(ByteWriter& out) const {
    out.varint(size_);
    for (const CaveId id : ids()) {
        out(id);
        save_block(out, get(id));
    }
}

void BlockMap::load(ByteReader& in) {
    *this = {};
    std::optional<CaveId> last;
    for (std::size_t left = in.count(sizeof(Slots)); left > 0 && in.ok(); --left) {
        const auto id = in.read<CaveId>();
        BlockRef block = load_block(in);
        if (in.require(in_range(id) && last < id && block != nullptr,
                       "a cave's blocks are out of order or empty"))
            set(id, std::move(block));
        last = id;
    }
}

} // namespace scree::cave
