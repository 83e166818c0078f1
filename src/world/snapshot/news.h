// What restoring has changed, until the events tell of it.
#pragma once

#include "ground/change_log.h"

#include <map>

namespace scree {

class SolidTable;
struct CaveNews;

class GroundNews {
public:
    void add(const GroundChange& change) { pending_.changes.push_back(change); }
    void add(const CaveNews& news);
    /// Of the flat map.
    void add(const ChangeLog::Lists& lists);
    void add(const ChangeLog::Lists& lists, PatchId patch, const Pose& frame);
    /// In the order in which they were added, until `tidy`.
    std::span<const GroundChange> changes() const { return pending_.changes; }

    /// Keeps its size bounded, however often the world is restored between steps.
    void tidy();
    /// Joins it to the events, and forgets it.
    void publish(Events& events);

private:
    struct Lists {
        std::vector<GroundChange> changes;
        std::vector<TileId> tiles;
        std::vector<PatchTile> patch_tiles;
        std::vector<CaveId> caves;
    };
    Lists pending_, published_;
};

class SolidNews {
public:
    /// `shown` is the solid that the events have left in the slot, if any. Only the first call's counts.
    /// With `whole`, whatever is there in the end is to be fetched anew.
    void note_slot(std::uint32_t index, SolidId shown, bool whole);
    /// Its slot has been noted.
    void note_part(SolidId solid, PartId part) { pending_parts_.push_back({solid, part}); }

    void tidy();
    /// Makes the events lead from what was shown to what is in the table, and forgets it.
    void publish(const SolidTable& table, Events& events);

private:
    struct Slot {
        SolidId shown;
        bool whole;
    };

    std::map<std::uint32_t, Slot> slots_;
    std::vector<PartChange> pending_parts_;

    std::vector<SolidId> added_, removed_;
    std::vector<PartChange> parts_;
};

} // namespace scree
