// A blade cuts the samples that its lower edge passes over, and pours what it cut into a heap ahead of it.
// The heap's crest is shorter than the blade and its flanks run on past the ends, where they are left behind
// as windrows.
#pragma once

#include "ground/plot.h"

#include <scree/body.h>
#include <scree/soil.h>

namespace scree {

/// Checks every field. Positions are then from the grid's origin.
Result<BladeImprint> quantized(const BladeImprint& imprint, const Grid& grid);

/// A blade as the soil meets it: an upright wall on its lower edge.
struct BladeWall {
    BladeWall(Blade blade, const Pose& pose, const Grid& grid);

    /// m along the edge from its middle, and m in front of it.
    double across(DVec2 point) const { return dot(point - middle, along); }
    double ahead(DVec2 point) const { return cross(along, point - middle); }
    /// The y of the lower edge.
    double edge(double at) const {
        return edge_middle + edge_slope * std::clamp(at, -half_width, half_width);
    }
    /// Holds the wall and `margin` metres round it.
    Area area(const Grid& grid, double margin) const;

    friend bool operator==(const BladeWall&, const BladeWall&) = default;

    DVec2 middle, along;
    double half_width, height;
    double edge_middle, edge_slope;
    int level = 1; ///< That it works on.
};

class BladeCutter {
public:
    /// Takes a quantized sweep. Returns the samples that changed, on the level of its walls.
    Rect sweep(HeightField& field, std::span<const Soil> soils, const BladeImprint& imprint);

private:
    /// What one face has cut: a volume, and from where to where along the edge.
    struct Spoil {
        double way; ///< 1 for the front and -1 for the back.
        std::int64_t volume = 0;
        double first = std::numeric_limits<double>::max(), last = std::numeric_limits<double>::lowest();
    };

    Rect advance(HeightField& field, const Soil& soil, const BladeWall& from, const BladeWall& to);
    /// Lays spoil against its face. False if there is nowhere for it.
    bool pour(const Grid& grid, const BladeWall& wall, double slope, const Spoil& spoil);

    Plot plot_;
    std::vector<Height> targets_;
    std::vector<int> places_;
    std::vector<float> depths_;
};

/// Rankine's passive pressure on the firm soil, under the weight of the heap, and the heap's own friction.
std::optional<BladeContact> blade_contact(const HeightField& field, std::span<const Soil> soils,
                                          const BladeImprint& sweep, float gravity);

} // namespace scree
