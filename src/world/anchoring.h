// Finds where a solid's surface meets what supports it, and anchors the lumps behind that surface.
#pragma once

#include "world/solid_table.h"

namespace scree {

class AnchorSurvey {
public:
    AnchorSurvey(const Ground& ground, const SolidTable& table) : ground_(&ground), table_(&table) {}

    /// Sets `Supports::up` and `ground_top`.
    void measure_ground(PlacedSolid& placed) const;

    /// Decides afresh the anchors of some lumps, which may have been removed. Each is named once, and the
    /// meshes are up to date. Adds to `placed.torn` those that had one and have none now. True if any anchor
    /// is much changed.
    bool survey(PlacedSolid& placed, std::span<const LumpId> lumps);
    /// Whether some lumps of a solid that stands on the ground lie so deep in it that they have nowhere to
    /// go. No physics would hold them, and they would fall for ever.
    bool is_buried(const PlacedSolid& placed, std::span<const LumpId> lumps) const;

private:
    /// The area over which one lump meets its supports.
    struct Contact {
        LumpId lump;
        PartId part;
        Moments area{};
        DVec3 facing{}; ///< The sum of normals, each times its area.
        bool clamped = false;
        SolidId on{};

        void add(DVec3 a, DVec3 b, DVec3 c);
    };
    using Triangle = std::array<DVec3, 3>;

    bool may_touch(const PlacedSolid& placed, const Lump& lump) const;
    void touch_ground(const PlacedSolid& placed, const Triangle& triangle, Contact& contact) const;
    void touch_solids(const PlacedSolid& placed, const Triangle& triangle, Contact& contact) const;
    void survey_part(const PlacedSolid& placed, std::span<Contact> contacts) const;

    const Ground* ground_;
    const SolidTable* table_;
    std::vector<Contact> contacts_;
    std::vector<std::pair<LumpId, float>> former_areas_;
};

} // namespace scree
