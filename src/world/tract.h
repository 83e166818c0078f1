// One height field, and all that is queued on it. A flat world has one, and a planet one for each patch.
#pragma once

#include "world/earthworks.h"
#include "world/stroke_runner.h"

#include <scree/world.h>

namespace scree {

std::vector<Strata> strata_of(std::span<const Soil> soils);

/// What the tracts of one world share.
struct TractSettings {
    explicit TractSettings(const WorldDef& def);

    std::vector<Soil> soils;
    std::vector<SoilTable> tables;
    Executor* executor;
    std::size_t memory_cap;
    float teleport_speed;
    const Caves* caves = nullptr;
};

struct TractImage;

class Tract {
public:
    explicit Tract(std::unique_ptr<HeightField> field) : field_(std::move(field)), earthworks_(*field_) {}

    Result<> add(const WheelImprint& imprint);
    template <class Work>
    Result<> add(const Work& work) {
        return earthworks_.add(work);
    }
    void skip_edit() { earthworks_.skip_edit(); }
    int edits_queued() const { return earthworks_.edits_queued(); }

    Events step(const TractSettings& settings, double dt);
    void reset();

    // snapshot/ground_image.cpp
    TractImage image();
    void restore(const TractImage& image, ChangeLog& news);

    bool slumping() const { return earthworks_.slumping(); }
    const Slumper& slumper() const { return earthworks_.slumper(); }
    /// More steps would change nothing.
    bool at_rest() const { return !slumping() && field_->hot_tiles.empty(); }
    /// Frees the memory that only a step needs. It must be at rest.
    void drop_scratch();

    HeightField& field() const { return *field_; }

private:
    std::unique_ptr<HeightField> field_;
    std::vector<QuantizedImprint> queue_;
    std::uint64_t imprints_applied_ = 0;
    std::vector<Stroke> strokes_;
    StrokeRunner runner_;
    Earthworks earthworks_;
};

} // namespace scree
