#include "scene/snapshot/solids_memory.h"

#include "core/fail.h"

namespace scree {

SceneSolids::Memory SceneSolids::memory() const {
    const auto later = std::span(materials_.added()).subspan(own_materials_);
    Memory memory{.copies = copies_, .later_materials = {later.begin(), later.end()}, .scars = scars_};
    for (const Entry& entry : std::span(entries_).first(own_entries_)) {
        const Liquid* liquid = entry.maker->liquid();
        memory.own.push_back(
            {entry.method, entry.next_refresh, liquid ? std::optional(*liquid) : std::nullopt});
    }
    for (const Entry& entry : std::span(entries_).subspan(own_entries_))
        memory.dropped.push_back({entry.method, entry.def->source.scale});
    return memory;
}

std::vector<std::filesystem::path> SceneSolids::models() const {
    std::vector<std::filesystem::path> files;
    for (const Entry& entry : std::span(entries_).subspan(own_entries_))
        files.push_back(entry.def->source.model);
    return files;
}

bool SceneSolids::could_become(const Memory& memory, double time) const {
    constexpr double slack = 2; // s, for a step that failed halfway.
    for (std::size_t i = 0; i < own_entries_; ++i) {
        const Memory::Own& own = memory.own[i];
        const double interval = 1 / entries_[i].def->refresh + slack;
        if (own.method > Method::height_map || own.next_refresh > time + interval ||
            (own.liquid && !own.liquid->has_flowed_to(time - interval, time + slack)))
            return false;
    }
    // The scene's own copies come first, and then there is one of each model.
    std::vector<std::size_t> entries;
    for (const Copy& copy : copies_)
        if (copy.entry < own_entries_)
            entries.push_back(copy.entry);
    for (std::size_t i = 0; i < memory.dropped.size(); ++i)
        entries.push_back(own_entries_ + i);
    return std::ranges::equal(entries, memory.copies, {}, {}, &Copy::entry) &&
           std::ranges::all_of(memory.dropped, [](const Memory::Dropped& dropped) {
               return dropped.method <= Method::height_map && dropped.scale.value_or(1) > 0;
           });
}

void SceneSolids::recall(const Memory& memory, std::span<const std::filesystem::path> models) {
    while (entries_.size() > own_entries_)
        entries_.pop_back();
    dropped_.clear();
    copies_ = memory.copies;
    scars_ = memory.scars;
    materials_.recall(own_materials_, memory.later_materials);
    for (std::size_t i = 0; i < own_entries_; ++i) {
        const Memory::Own& own = memory.own[i];
        entries_[i].method = own.method;
        entries_[i].next_refresh = own.next_refresh;
        if (own.liquid)
            *entries_[i].maker->liquid() = *own.liquid;
    }
    for (std::size_t i = 0; i < models.size(); ++i) {
        const SceneSolid& def = dropped_.emplace_back(dropped_def(models[i], memory.dropped[i].scale));
        Entry& entry = entries_.emplace_back(Entry{&def, std::nullopt, memory.dropped[i].method});
        if (!models_read_.insert(models[i]).second)
            continue;
        if (const Result<> read = read_again(entry); !read)
            warn(fmt::format("{}: its solid is there, but has no images", read.error().message));
    }
}

/// The world has its materials already, and the shelf finds them.
Result<> SceneSolids::read_again(Entry& entry) {
    std::vector<std::string> given_before;
    auto maker = SolidMaker::create(entry.def->source, materials_, given_before);
    SCREE_TRY(maker);
    entry.maker.emplace(std::move(*maker));
    return {};
}

} // namespace scree
