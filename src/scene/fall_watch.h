// Tells a body that has gone through the ground from one that went over its edge or down a hole.
#pragma once

#include "core/archive.h"
#include "ground/atlas.h"
#include "ground/cave_view.h"
#include "ground/ground_access.h"

namespace scree {

class FallWatch {
public:
    /// Takes the body's latest position. True once it is so far below everything that it is never coming
    /// back.
    bool update(const Ground& whole, DVec3 point) {
        // In a cave, or pressed into its wall.
        if (CaveView::near(field_of(whole), expanded({point, point}, lost_depth)) &&
            whole.surface_at(point)) {
            beside_ground_ = false;
            return false;
        }
        const std::optional<Chart> chart = chart_near(whole, point, 0);
        if (!chart)
            return false;
        const Ground& ground = chart->ground;
        const DVec3 position = to_local(chart->frame, point);
        const auto surface = ground.surface_at(position);
        if (!surface || position.y > surface->position.y)
            beside_ground_ = !surface;
        else if (!beside_ground_ && position.y < surface->position.y - lost_depth)
            lost_ = true;
        return position.y < ground.bounds().min.y - gone_depth;
    }

    bool lost() const { return lost_; }

private:
    friend void transfer(auto& io, Is<FallWatch> auto& watch) { io(watch.beside_ground_, watch.lost_); }

    static constexpr double lost_depth = 2, gone_depth = 30; // m

    bool beside_ground_ = false;
    bool lost_ = false;
};

} // namespace scree
