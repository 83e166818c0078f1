#include "world/snapshot/solids_image.h"

#include "world/snapshot/news.h"
#include "world/solid_world.h"

namespace scree {
namespace {

SolidImage image_of(PlacedSolid& placed, bool announced) {
    if (!placed.matter_hash)
        placed.matter_hash = std::make_shared<const HashMemo>();
    SolidImage image{placed, placed.stress ? placed.stress->progress() : nullptr,
                     !placed.state.stress.empty(), announced};
    image.record.state.stress = {};
    return image;
}

void put_back(const SolidImage& image, PlacedSolid& placed) {
    static_cast<SolidRecord&>(placed) = image.record;
    if (!image.stress) {
        placed.stress.reset();
        return;
    }
    StressSolver& solver = placed.stress ? *placed.stress : placed.stress.emplace();
    solver.resume(image.stress);
    if (image.shows_stress)
        placed.state.stress = solver.shares();
}

/// Whether a host that shows one can show the other by fetching some parts, or by moving it if it is loose.
bool is_alike(const SolidRecord& a, const SolidRecord& b) {
    const SolidState& p = a.state;
    const SolidState& q = b.state;
    if (a.id != b.id || p.loose != q.loose || p.user_data != q.user_data)
        return false;
    if (p.loose)
        return matter_of(p.solid) == matter_of(q.solid);
    return p.pose.position == q.pose.position && p.pose.rotation == q.pose.rotation &&
           p.solid.parts().size() <= q.solid.parts().size();
}

void tell_parts(const SolidRecord& had, const SolidRecord& wanted, SolidId shown, SolidNews& news) {
    const std::span<const Part> before = had.state.solid.parts();
    const std::span<const Part> after = wanted.state.solid.parts();
    bool any_kept = false;
    for (PartId part = 0; part < after.size(); ++part) {
        if (part < before.size() && before[part].mesh == after[part].mesh)
            any_kept = any_kept || after[part].mesh != nullptr;
        else
            news.note_part(wanted.id, part);
    }
    news.note_slot(wanted.id.index, shown, !any_kept);
}

/// The solids that are `wanted`: first as `order` has them, and then by index.
template <class Wanted>
std::vector<SolidId> in_order(const SolidTable& table, std::span<const SolidId> order, const Wanted& wanted) {
    std::vector<SolidId> ids;
    std::vector<bool> listed(table.ids().empty() ? 0 : table.ids().back().index + 1);
    for (const std::span<const SolidId> list : {order, table.ids()}) {
        for (const SolidId id : list) {
            const PlacedSolid* placed = table.find(id);
            if (placed == nullptr || listed[id.index] || !wanted(*placed))
                continue;
            listed[id.index] = true;
            ids.push_back(id);
        }
    }
    return ids;
}

} // namespace

void SolidTable::fill(SolidsImage& image) {
    image.slots.reserve(slots_.size());
    for (const Slot& slot : slots_)
        image.slots.push_back({slot.generation, slot.placed
                                                    ? std::optional(image_of(*slot.placed, slot.announced))
                                                    : std::nullopt});
    image.books.free = free_;
    image.books.freed = freed_;
    image.books.added = pending_.added;
    image.books.removed = pending_.removed;
}

void SolidTable::tell_differences(const SolidsImage& image, SolidNews& news) const {
    for (const SolidId id : pending_.removed)
        news.note_slot(id.index, id, true);
    std::vector<bool> unheard_of(std::max(slots_.size(), image.slots.size()));
    for (const SolidId id : image.books.removed)
        if (id.index < unheard_of.size())
            unheard_of[id.index] = true;

    for (std::uint32_t index = 0; index < unheard_of.size(); ++index) {
        const PlacedSolid* had = index < slots_.size() ? slots_[index].placed.get() : nullptr;
        const SolidImage* wanted =
            index < image.slots.size() && image.slots[index].solid ? &*image.slots[index].solid : nullptr;
        if (had == nullptr && wanted == nullptr && !unheard_of[index])
            continue;
        const SolidId shown = had != nullptr && slots_[index].announced ? had->id : SolidId{};
        if (had == nullptr || wanted == nullptr || unheard_of[index] || slots_[index].renewed ||
            !is_alike(*had, wanted->record))
            news.note_slot(index, shown, true);
        else if (&had->matter() != &wanted->record.matter())
            tell_parts(*had, wanted->record, shown, news);
    }
}

void SolidTable::restore(const SolidsImage& image, SolidNews& news) {
    tell_differences(image, news);
    slots_.resize(image.slots.size());
    bounds_.resize(slots_.size());
    ids_.clear();
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        const auto& [generation, solid] = image.slots[index];
        Slot& slot = slots_[index];
        slot = {solid ? std::move(slot.placed) : nullptr, generation, true, false};
        if (!solid)
            continue;
        if (!slot.placed)
            slot.placed = std::make_unique<PlacedSolid>();
        put_back(*solid, *slot.placed);
        place(*slot.placed);
        ids_.push_back(slot.placed->id);
        slot.announced = solid->announced;
    }
    restore_lists(image);
}

void SolidTable::restore_lists(const SolidsImage& image) {
    const SolidBooks& books = image.books;
    pending_.added.clear();
    for (const SolidId id : books.added)
        if (find(id) == nullptr || !std::exchange(slots_[id.index].renewed, true))
            pending_.added.push_back(id);
    for (Slot& slot : slots_)
        slot.announced = slot.announced || !slot.renewed;
    pending_.removed = books.removed;
    std::erase_if(pending_.removed,
                  [&](SolidId id) { return id.index >= slots_.size() || find(id) != nullptr; });

    std::vector<bool> listed(slots_.size());
    const auto add_if_free = [&](std::uint32_t index, std::vector<std::uint32_t>& list) {
        if (index >= slots_.size() || slots_[index].placed != nullptr || listed[index])
            return;
        listed[index] = true;
        list.push_back(index);
    };
    free_.clear();
    freed_.clear();
    for (const std::uint32_t index : books.free)
        add_if_free(index, free_);
    for (const std::uint32_t index : books.freed)
        add_if_free(index, freed_);
    for (std::uint32_t index = 0; index < slots_.size(); ++index)
        add_if_free(index, freed_);
}

SolidsImage SolidWorld::image() {
    SolidsImage image;
    table_.fill(image);
    SolidBooks& books = image.books;
    books.anchored = anchored_;
    std::ranges::copy_if(disturbed_, std::back_inserter(books.disturbed),
                         [&](SolidId id) { return table_.find(id) != nullptr; });
    books.queue = queue_;
    books.debris_queue = debris_queue_;
    books.debris_rested = debris_rested_;
    books.stress_rested = stress_rested_;
    books.next_to_solve = next_to_solve_;
    books.least_toughness = least_toughness_;
    books.totals = totals_;
    books.hit_count = hit_count_;
    return image;
}

void SolidWorld::restore(const SolidsImage& image, SolidNews& news) {
    table_.restore(image, news);
    const SolidBooks& books = image.books;
    anchored_ =
        in_order(table_, books.anchored, [](const PlacedSolid& placed) { return !placed.state.loose; });
    disturbed_ =
        in_order(table_, books.disturbed, [](const PlacedSolid& placed) { return placed.disturbed; });
    queue_ = books.queue;
    debris_queue_ = books.debris_queue;
    debris_rested_ = books.debris_rested;
    stress_rested_ = books.stress_rested;
    next_to_solve_ = books.next_to_solve;
    least_toughness_ = books.least_toughness;
    totals_ = books.totals;
    totals_.loose = static_cast<int>(table_.ids().size() - anchored_.size());
    hit_count_ = books.hit_count;
}

} // namespace scree
