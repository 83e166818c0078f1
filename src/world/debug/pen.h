// Appends the lines that a view wants.
#pragma once

#include <scree/debug.h>

namespace scree {

class DebugPen {
public:
    DebugPen(const DebugView& view, std::vector<DebugLine>& lines) : view_(view), lines_(&lines) {
        view_.radius = std::min(view.radius, DebugView::max_radius);
        if (!is_finite(view.center) || !(view.radius > 0))
            view_.layers = {};
        view_.layers.forces = view_.layers.forces && view.newtons_per_metre > 0;
    }

    const DebugView& view() const { return view_; }
    Box box() const { return expanded({view_.center, view_.center}, view_.radius); }
    /// Whether any of a ball is in view.
    bool sees(DVec3 point, double reach = 0) const {
        return length(point - view_.center) <= view_.radius + reach;
    }
    bool full() const { return lines_->size() >= view_.max_lines; }

    void line(DebugKind kind, DVec3 from, DVec3 to) { line(kind, from, to, key_of(kind).color); }
    void line(DebugKind kind, DVec3 from, DVec3 to, Color color) {
        const DVec3 way = to - from;
        const double along = dot(view_.center - from, way) / std::max(dot(way, way), 1e-18);
        if (!full() && sees(from + way * std::clamp(along, 0.0, 1.0)))
            lines_->push_back({from, to, color, kind});
    }
    /// In N.
    void force(DebugKind kind, DVec3 point, DVec3 force) {
        if (force != DVec3{})
            line(kind, point, point + force / view_.newtons_per_metre);
    }

private:
    DebugView view_;
    std::vector<DebugLine>* lines_;
};

void draw_active_tiles(const World& world, DebugPen& pen);
void draw_bonds(const World& world, DebugPen& pen);
void draw_burdens(const World& world, DebugPen& pen);

} // namespace scree
