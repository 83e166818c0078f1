// A world's solids by id, and the record of which have come, changed and gone.
#pragma once

#include "world/placed_solid.h"

namespace scree {

class SolidNews;
struct SolidsImage;

class SolidTable {
public:
    /// It stays where it is in memory until it is removed.
    PlacedSolid& add(Solid solid, const Pose& pose, std::uint64_t user_data, Materials materials);
    /// Gives it another shape, which the events report as a new solid.
    void reshape(PlacedSolid& placed, Solid solid, Materials materials);
    void remove(SolidId id);
    /// Removes them all. New solids then get the indices that they would in a new table.
    void clear();
    /// Call it when a solid's pose or bounds have changed.
    void place(const PlacedSolid& placed);

    /// Null for a stale id.
    PlacedSolid* find(SolidId id) const {
        return id.index < slots_.size() && slots_[id.index].placed &&
                       slots_[id.index].generation == id.generation
                   ? slots_[id.index].placed.get()
                   : nullptr;
    }
    /// In order of index.
    std::span<const SolidId> ids() const { return ids_; }
    /// In the world's frame.
    const Box& bounds(SolidId id) const { return bounds_[id.index]; }

    bool has_additions() const { return !pending_.added.empty(); }
    void note_piece(const Piece& piece) { pending_.pieces.push_back(piece); }
    void note_part(SolidId solid, PartId part) { pending_.parts.push_back({solid, part}); }
    /// Fills in what has happened since the last call.
    void publish(Events& events);

    // snapshot/solids_image.cpp
    void fill(SolidsImage& image);
    void restore(const SolidsImage& image, SolidNews& news);

private:
    void tell_differences(const SolidsImage& image, SolidNews& news) const;
    void restore_lists(const SolidsImage& image);

    struct Slot {
        std::unique_ptr<PlacedSolid> placed;
        std::uint32_t generation = 0;
        bool announced = false; // An event has told of it.
        bool renewed = false;   // It is among the pending `added`.
    };

    struct Changes {
        std::vector<SolidId> added, removed;
        std::vector<Piece> pieces;
        std::vector<PartChange> parts;
    };

    std::vector<Slot> slots_;
    std::vector<Box> bounds_;
    std::vector<SolidId> ids_;
    std::vector<std::uint32_t> free_, freed_;
    Changes pending_, published_;
};

} // namespace scree
