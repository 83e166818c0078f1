// Reading regions into a copy of a snapshot. A whole snapshot is read as regions of an empty one.
#include "core/fail.h"
#include "world/snapshot/envelope.h"
#include "world/snapshot/snapshot_state.h"
#include "world/snapshot/stored_ground.h"
#include "world/snapshot/stored_slots.h"
#include "world/snapshot/tasks.h"

#include <map>

namespace scree {
namespace {

using State = SnapshotAccess::State;
using Kind = RegionId::Kind;

/// In the snapshot and in the world.
constexpr std::size_t memory_of_a_slot = sizeof(SlotImage) + 128, memory_of_a_tract = 64 << 10;

class RegionReader {
public:
    RegionReader(ByteReader& in, State base, std::size_t max_memory, Executor* executor)
        : in_(in), state_(std::move(base)), on_planet_(state_.definition.planet.has_value()),
          max_memory_(max_memory), executor_(executor) {}

    Result<Snapshot> read() {
        std::optional<RegionId> last;
        for (std::size_t left = in_.count(0); left > 0; --left) {
            const auto id = in_.read<RegionId>();
            const bool holds = in_.read<bool>();
            if (!in_.require(last < id && can_exist(id, on_planet_), "a region is out of its place"))
                break;
            read_region(id, holds);
            last = id;
        }
        unpack_pages();
        if (in_.ok())
            join_tracts();
        std::vector<SlotImage>& slots = state_.solids.slots;
        while (!slots.empty() && slots.back().generation == 0)
            slots.pop_back();
        in_.require(state_.palette != nullptr && (on_planet_ || state_.ground.tracts.size() == 1),
                    "some of its books are missing");
        SCREE_TRY(in_.finish());
        return SnapshotAccess::of(std::move(state_));
    }

private:
    /// A tract of which some region has been read.
    struct Draft {
        std::optional<TractImage> books; // Unset until its shape is known.
        bool untouched = false;          // The sender has no books for it.
        std::map<PageKey, std::shared_ptr<const Page>> pages;
    };

    struct PackedPage {
        Draft* draft;
        PageKey key;
        std::span<const std::byte> bytes;
        Result<std::shared_ptr<const Page>> page{};
    };

    void read_region(const RegionId& id, bool holds) {
        switch (id.kind) {
        case Kind::world_books:
            in_.require(holds, "its books are missing");
            read_world_books();
            break;
        case Kind::ground_books: read_ground_books(draft_of(id.index), holds); break;
        case Kind::ground: read_ground(draft_of(id.index), {id.x, id.z}, holds); break;
        case Kind::caves: read_caves({id.x, id.y, id.z}, holds); break;
        case Kind::solid: read_solid(id.index, holds); break;
        }
    }

    void read_world_books() {
        const auto palette = std::make_shared<Palette>();
        in_(*palette);
        in_.require(palette->soils.size() == state_.definition.soil_count,
                    "its soils are not those that it counts");
        state_.palette = palette;
        GroundImage& ground = state_.ground;
        in_(ground.edits_queued, ground.edit_count, ground.was_reset);
        in_.require(ground.edits_queued >= 0 && ground.edits_queued < 1 << 30,
                    "its count of edits is impossible");
        state_.solids.books = read_solid_books(in_);
        state_.caves.load_books(in_);
    }

    Draft& draft_of(std::uint64_t index) {
        const auto [entry, is_new] = drafts_.try_emplace(index);
        Draft& draft = entry->second;
        if (!is_new || !in_.claim(1, memory_of_a_tract))
            return draft;
        const auto& tracts = state_.ground.tracts;
        const auto found = std::ranges::lower_bound(tracts, index, {}, &GroundImage::Entry::first);
        if (found != tracts.end() && found->first == index) {
            draft.books = *found->second;
            for (const auto& page : found->second->field.pages->pages)
                draft.pages.emplace_hint(draft.pages.end(), page->key, page);
        }
        return draft;
    }

    FieldShape read_shape_of(Draft& draft) {
        const FieldShape shape = read_shape(in_);
        if (!draft.books)
            draft.books = TractImage{{shape}};
        in_.require(draft.books->field.shape == shape, "its ground has two sizes");
        return shape;
    }

    void read_ground_books(Draft& draft, bool holds) {
        draft.untouched = !holds;
        if (holds)
            draft.books = read_books(in_, read_shape_of(draft), on_planet_);
        else if (draft.books)
            draft.books = TractImage{{draft.books->field.shape}};
    }

    void read_ground(Draft& draft, PageKey key, bool holds) {
        if (!holds) {
            draft.pages.erase(key);
            return;
        }
        read_shape_of(draft);
        packed_.push_back({&draft, key, in_.take(in_.count(0))});
        // What they take is known only afterward, so few are unpacked at once.
        if (std::ssize(packed_) >= (executor_ ? 16 * executor_->thread_count() : 1))
            unpack_pages();
    }

    void unpack_pages() {
        run_tasks(executor_, in_.ok() ? packed_.size() : 0, [&](std::size_t i) {
            auto& [draft, key, bytes, page] = packed_[i];
            page = page_from(bytes, key, draft->books->field.shape, on_planet_, max_memory_);
        });
        for (const auto& [draft, key, bytes, page] : std::exchange(packed_, {})) {
            if (!page)
                in_.refuse(page.error());
            else if (in_.ok() && in_.claim(memory_of(**page), 1))
                draft->pages[key] = *page;
        }
    }

    void read_caves(CaveId key, bool holds) {
        if (holds)
            state_.caves.blocks.load_district(in_, key);
        else
            state_.caves.blocks.erase_district(key);
    }

    void read_solid(std::uint64_t index, bool holds) {
        std::vector<SlotImage>& slots = state_.solids.slots;
        if (holds && index >= slots.size() && in_.claim(index + 1 - slots.size(), memory_of_a_slot))
            slots.resize(index + 1);
        if (index < slots.size())
            slots[index] = holds ? read_slot(in_, static_cast<std::uint32_t>(index)) : SlotImage{};
    }

    void join_tracts() {
        auto& tracts = state_.ground.tracts;
        std::erase_if(tracts, [&](const GroundImage::Entry& entry) { return drafts_.contains(entry.first); });
        for (auto& [index, draft] : drafts_) {
            if (!draft.books || (draft.untouched && draft.pages.empty()))
                continue;
            PageList list;
            list.pages.reserve(draft.pages.size());
            for (auto& [key, page] : draft.pages)
                list.pages.push_back(std::move(page));
            if (!has_possible_heights(list))
                in_.refuse(
                    {ErrorCode::over_limit,
                     fmt::format("its changes to the ground add up to more than {:g} m", max_height_metres)});
            draft.books->field.pages = std::make_shared<const PageList>(std::move(list));
            tracts.emplace_back(index, std::make_shared<const TractImage>(std::move(*draft.books)));
        }
        std::ranges::sort(tracts, {}, &GroundImage::Entry::first);
    }

    ByteReader& in_;
    State state_;
    bool on_planet_;
    std::size_t max_memory_;
    Executor* executor_;
    std::map<std::uint64_t, Draft> drafts_;
    std::vector<PackedPage> packed_;
};

Result<Snapshot> read_over(const State* base, std::span<const std::byte> bytes, std::size_t max_memory,
                           Executor* executor) {
    const auto payload = unsealed(base ? Envelope::regions : Envelope::snapshot, bytes, max_memory);
    SCREE_TRY(payload);
    ByteReader in(*payload, max_memory - payload->size());
    const auto definition = in.read<WorldDefinition>();
    SCREE_TRY(in.result());
    if (base)
        SCREE_TRY(definition.check_against(base->definition));
    return RegionReader(in, base ? *base : State{definition}, max_memory, executor).read();
}

} // namespace

bool can_exist(const RegionId& id, bool on_planet) {
    const bool placed = id.x != 0 || id.y != 0 || id.z != 0;
    switch (id.kind) {
    case Kind::world_books: return id.index == 0 && !placed;
    case Kind::ground_books: return (on_planet || id.index == 0) && !placed;
    case Kind::ground: return (on_planet || id.index == 0) && id.y == 0;
    case Kind::caves: return id.index == 0;
    case Kind::solid: return id.index < std::numeric_limits<std::uint32_t>::max() && !placed;
    }
    return false;
}

Result<Snapshot> Snapshot::from_bytes(std::span<const std::byte> bytes, std::size_t max_memory,
                                      Executor* executor) {
    Result<Snapshot> snapshot = read_over(nullptr, bytes, max_memory, executor);
    return snapshot ? snapshot : fail_in("the snapshot cannot be read", snapshot.error());
}

Result<Snapshot> with_regions(const Snapshot& snapshot, std::span<const std::byte> bytes,
                              std::size_t max_memory) {
    if (!snapshot)
        return fail(ErrorCode::invalid_value, "the snapshot is of no world");
    Result<Snapshot> mended = read_over(&SnapshotAccess::state(snapshot), bytes, max_memory, nullptr);
    return mended ? mended : fail_in("the regions cannot be read", mended.error());
}

} // namespace scree
