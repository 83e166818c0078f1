// The ground of a flat world or a planet, with all that is queued on it, as a snapshot holds it.
#pragma once

#include "ground/field_image.h"
#include "world/tract.h"

namespace scree {

struct EarthworksImage {
    std::vector<HalfSpace> faces; ///< Of the shapes of the bodies and the edits.
    std::vector<QuantizedBody> bodies;
    std::vector<BladeImprint> blades;
    std::vector<Earthworks::QueuedEdit> edits;
    std::vector<std::pair<Blade, Pose>> standing; ///< The last step's blades, which hold heaps up.
    Slumper::Progress slumping;
    std::uint64_t edit_count = 0;
};

struct TractImage {
    /// The next step has something to do to it.
    bool has_work() const {
        return !field.books.hot.empty() || !wheels.empty() || !earthworks.bodies.empty() ||
               !earthworks.blades.empty() || !earthworks.edits.empty() || !earthworks.slumping.awake.empty();
    }

    FieldImage field;
    std::vector<QuantizedImprint> wheels{};
    std::uint64_t imprints_applied = 0; ///< It seeds the dithering.
    EarthworksImage earthworks{};

    // On a planet.
    bool active = false;             ///< The next step visits it. It is so whenever it `has_work`.
    std::vector<int> edit_numbers{}; ///< One for each of the edits.
};

struct GroundImage {
    /// By the index of its patch, in order. A flat world has one, and its index is 0.
    using Entry = std::pair<std::uint64_t, std::shared_ptr<const TractImage>>;
    std::vector<Entry> tracts;

    // On a planet.
    int edits_queued = 0;
    std::uint64_t edit_count = 0;
    bool was_reset = false;
};

} // namespace scree
