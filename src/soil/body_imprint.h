// Presses a body into level 0: lowers it until the soil carries its load, cuts the ground to its underside,
// and heaps what that displaced round the cut.
//
// Pressure follows the depth below the undisturbed surface, so soil that has been pressed carries the same
// load again without yielding.
#pragma once

#include "ground/height_field.h"
#include "ground/window.h"
#include "soil/bearing.h"
#include "soil/shape_columns.h"
#include "soil/soil_table.h"

#include <scree/body.h>

namespace scree {

struct QuantizedBody {
    /// Checks every field.
    static Result<QuantizedBody> create(const BodyImprint& imprint, const Grid& grid, ShapeStore& shapes);

    QuantizedShape shape;
    Pose from, to;
    double load, impact;
};

class BodyPresser {
public:
    struct Soils {
        std::span<const Soil> given;
        std::span<const SoilTable> tables;
    };

    void sweep(HeightField& field, Soils soils, const QuantizedBody& body, std::span<const HalfSpace> faces);

private:
    /// Presses the body at `to`. False if it does not reach the ground.
    bool press(HeightField& field, Soils soils, const QuantizedBody& body, std::span<const HalfSpace> faces);
    void widen_underside();
    /// How far below its pose the body comes to rest, in m.
    std::optional<double> solve_lowering(const HeightField& field, const Bekker& bekker,
                                         const QuantizedBody& body);
    /// Takes the y of the body's pose once it is lowered. Both return a volume.
    std::int64_t cut(const HeightField& field, double y);
    std::int64_t heap(const Grid& grid, const SoilTable& soil, double y, std::int64_t volume);

    /// As far down as a sample can be pressed.
    Height base(const HeightField& field, int i) const;

    Window window_;
    ShapeColumns columns_;
    Bearing bearing_;
    Rect changed_;
    // One for each sample of the window.
    std::vector<float> underside_; // The lowest of its own and its neighbours'.
    std::vector<float> distances_; // m from the cut.
    std::vector<float> weights_;
};

} // namespace scree
