// Digs, dumps and craters. Each works on the level on which it is about a hundred samples across or fewer,
// so that what it costs does not depend on its size.
#pragma once

#include "ground/plot.h"
#include "soil/shape_columns.h"

#include <scree/edit.h>

namespace scree {

struct QuantizedEdit {
    QuantizedShape shape;
    Pose pose;
    Operation operation;
    MaterialId material;
};

/// Their arguments are quantized, so positions are from the grid's origin.
class Excavator {
public:
    struct Outcome {
        int level = 0;
        Rect changed;
    };

    Outcome apply(HeightField& field, const QuantizedEdit& edit, std::span<const HalfSpace> faces);
    Outcome apply(HeightField& field, const Crater& crater);
    /// Appends what the last of them moved, as edit `number`.
    void report(const Grid& grid, int number, std::vector<MovedVolume>& moved) const;

private:
    void dig(HeightField& field, const QuantizedEdit& edit);
    void dump(HeightField& field, const QuantizedEdit& edit, bool all_on_map);

    /// Starts an edit. False if it is off the map.
    bool load(const HeightField& field, const Area& area, int level);
    /// Lowers a sample by at most `depth`, and counts what that takes from each layer.
    Height remove(const HeightField& field, int i, double depth);
    /// Heaps `volume` by `weights_`, and returns how much of it found room.
    std::int64_t lay(std::int64_t volume);

    Plot plot_;
    ShapeColumns columns_;
    std::vector<Height> targets_;
    std::vector<float> weights_;
    // For each material, in `Height`s summed over samples.
    std::array<std::int64_t, Ground::max_soils * Ground::max_layers> removed_{}, added_{};
};

} // namespace scree
