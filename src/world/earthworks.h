// The queue of everything but wheels, and the slumping that follows from it.
#pragma once

#include "soil/body_imprint.h"
#include "soil/excavator.h"
#include "soil/slump.h"

namespace scree {

struct EarthworksImage;

class Earthworks {
public:
    using QueuedEdit = std::variant<QuantizedEdit, Crater, std::monostate>;

    explicit Earthworks(HeightField& field) : field_(&field) {}

    Result<> add(const BodyImprint& imprint);
    Result<> add(const BladeImprint& imprint);
    Result<> add(const Edit& edit);
    Result<> add(const Crater& crater);
    /// An edit that leaves the ground alone still takes its place in the count.
    void skip_edit() { edits_.emplace_back(std::monostate()); }

    /// Applies the queue and empties it. What moved further than `max_travel` metres has jumped.
    void step(BodyPresser::Soils soils, double dt, double max_travel);
    void reset();

    // snapshot/ground_image.cpp
    EarthworksImage image() const;
    void restore(const EarthworksImage& image);

    std::span<const MovedVolume> moved() const { return moved_; }
    std::uint64_t edit_count() const { return edit_count_; }
    int edits_queued() const { return static_cast<int>(edits_.size()); }
    bool slumping() const { return slumper_.awake(); }
    const Slumper& slumper() const { return slumper_; }

private:
    void apply_blades(std::span<const Soil> soils, double max_travel);
    void apply_edits();
    void clear_queue();

    HeightField* field_;
    ShapeStore shapes_;
    std::vector<QuantizedBody> bodies_;
    std::vector<BladeImprint> blades_;
    std::vector<QueuedEdit> edits_;

    BodyPresser presser_;
    BladeCutter cutter_;
    Excavator excavator_;
    Slumper slumper_;
    std::vector<BladeWall> walls_, last_walls_;
    std::vector<std::pair<Blade, Pose>> standing_; // What `walls_` were made from.
    std::vector<MovedVolume> moved_;
    std::uint64_t edit_count_ = 0;
};

} // namespace scree
