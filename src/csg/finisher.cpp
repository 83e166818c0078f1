#include "csg/finisher.h"

namespace scree::csg {
namespace {

bool encloses(Loop loop, DVec2 point) {
    bool inside = false;
    DVec2 a = loop.back().at - point;
    for (const Corner& corner : loop) {
        const DVec2 b = corner.at - point;
        if ((a.z > 0) != (b.z > 0) && (cross(a, b) > 0) == (b.z > 0))
            inside = !inside;
        a = b;
    }
    return inside;
}

/// A wall is never drawn, so its triangles need only add up to it: some may run backwards.
void append_fan(Loop loop, std::vector<Triangle>& out) {
    for (std::size_t i = 2; i < loop.size(); ++i)
        out.push_back({loop[0].point, loop[i - 1].point, loop[i].point});
    if (loop.size() == 2)
        out.push_back({loop[0].point, loop[1].point, loop[1].point});
}

/// Along its shorter diagonal. Most faces that are cut end up as one.
bool halve_convex_quad(Loop quad, std::vector<Triangle>& out) {
    const DVec2 even = quad[2].at - quad[0].at;
    const DVec2 odd = quad[3].at - quad[1].at;
    const DVec2 side = quad[1].at - quad[0].at;
    const double least = (std::abs(even.x) + std::abs(even.z) + std::abs(odd.x) + std::abs(odd.z)) * doubt;
    if (std::min({cross(side, even), cross(even, side + odd), cross(side, odd), cross(even - side, odd)}) <=
        least)
        return false;
    const int i = dot(even, even) <= dot(odd, odd) ? 0 : 1;
    out.push_back({quad[i].point, quad[i + 1].point, quad[i + 2].point});
    out.push_back({quad[i].point, quad[i + 2].point, quad[(i + 3) % 4].point});
    return true;
}

} // namespace

DVec2 Finisher::seen(DVec3 at) const {
    return {along(at - origin_, u_axis_), along(at - origin_, v_axis_)};
}

/// Where there is a choice it takes the sharpest left turn, so that regions which meet at a point stay apart.
Index Finisher::next_after(const Brep& brep, std::span<const Use> uses, Index current, Index start) const {
    const Index point = brep.head(uses[current]);
    if (leaving_[point] == none || also_[leaving_[point]] == none)
        return leaving_[point];
    const DVec2 here = seen(brep.points[point].at);
    const DVec2 back = seen(brep.points[brep.tail(uses[current])].at) - here;
    Index best = none;
    double widest = -1;
    for (Index i = leaving_[point]; i != none; i = also_[i]) {
        const DVec2 out = seen(brep.points[brep.head(uses[i])].at) - here;
        const double angle = pseudo_angle(dot(back, out), cross(back, out));
        if ((taken_[i] == 0 || i == start) && angle > widest) {
            widest = angle;
            best = i;
        }
    }
    return best;
}

bool Finisher::trace(const Brep& brep, const Face& face) {
    const DVec3 normal = brep.planes[face.plane].normal;
    const int axis = longest_axis(normal);
    u_axis_ = (axis + (along(normal, axis) > 0 ? 1 : 2)) % 3;
    v_axis_ = 3 - axis - u_axis_;
    origin_ = face.bounds.center();

    const std::span<const Use> uses = brep.uses_of(face);
    also_.resize(uses.size());
    taken_.assign(uses.size(), 0);
    for (Index i = 0; i < uses.size(); ++i)
        also_[i] = std::exchange(leaving_[brep.tail(uses[i])], i);
    corners_.clear();
    ordered_.clear();
    rings_.clear();
    bool closed = !uses.empty();
    for (Index start = 0; corners_.size() < uses.size(); ++start) {
        if (taken_[start] != 0)
            continue;
        const Index first = size_of(corners_);
        Index i = start;
        for (; i != none && taken_[i] == 0; i = next_after(brep, uses, i, start)) {
            taken_[i] = 1;
            const Index point = brep.tail(uses[i]);
            corners_.push_back({seen(brep.points[point].at), point});
            ordered_.push_back(uses[i]);
        }
        rings_.push_back({first, size_of(corners_) - first});
        closed = closed && i == start && rings_.back().count > 1;
    }
    for (const Corner& corner : corners_)
        leaving_[corner.point] = none;
    return closed;
}

/// A hole belongs to the smallest outline round it.
void Finisher::find_owners() {
    for (Ring& ring : rings_) {
        const Loop loop = loop_of(ring);
        for (Index i = 2; i < ring.count; ++i)
            ring.area += cross(loop[i - 1].at - loop[0].at, loop[i].at - loop[0].at);
    }
    const auto largest =
        static_cast<Index>(std::ranges::max_element(rings_, {}, &Ring::area) - rings_.begin());
    for (Ring& hole : rings_) {
        if (hole.area >= 0 || rings_[largest].area <= 0)
            continue;
        const DVec2 a = corners_[hole.first].at;
        const DVec2 point = a + (corners_[hole.first + 1].at - a) * 0.381966;
        hole.owner = largest;
        for (Index i = 0; i < rings_.size(); ++i) {
            const Ring& ring = rings_[i];
            if (ring.area > -hole.area && ring.area < rings_[hole.owner].area &&
                encloses(loop_of(ring), point))
                hole.owner = i;
        }
    }
}

void Finisher::finish_face(Brep& brep, Index index) {
    const Face whole = brep.faces[index];
    if (!trace(brep, whole))
        return;
    if (rings_.size() == 1) {
        std::ranges::copy(ordered_, brep.uses.begin() + whole.first_use);
        Face& face = brep.faces[index];
        face.first_triangle = size_of(brep.triangles);
        if (corners_.size() == 3)
            brep.triangles.push_back({corners_[0].point, corners_[1].point, corners_[2].point});
        else if (whole.skin.kind == Skin::Kind::wall)
            append_fan(corners_, brep.triangles);
        else if (corners_.size() != 4 || !halve_convex_quad(corners_, brep.triangles))
            clipper_.clip(corners_, {}, brep.triangles);
        face.triangle_count = size_of(brep.triangles) - face.first_triangle;
        return;
    }
    find_owners();
    const auto add_uses = [&](const Ring& ring) {
        brep.uses.insert(brep.uses.end(), ordered_.begin() + ring.first,
                         ordered_.begin() + ring.first + ring.count);
    };
    bool first = true;
    for (Index i = 0; i < rings_.size(); ++i) {
        if (rings_[i].owner != none)
            continue;
        const Index first_use = size_of(brep.uses);
        add_uses(rings_[i]);
        holes_.clear();
        for (const Ring& hole : rings_) {
            if (hole.owner == i) {
                add_uses(hole);
                holes_.push_back(loop_of(hole));
            }
        }
        Face& face = std::exchange(first, false) ? brep.faces[index] : brep.faces.emplace_back(whole);
        brep.close(face, first_use);
        face.first_triangle = size_of(brep.triangles);
        if (whole.skin.kind == Skin::Kind::wall) {
            append_fan(loop_of(rings_[i]), brep.triangles);
            for (const Loop hole : holes_)
                append_fan(hole, brep.triangles);
        } else {
            clipper_.clip(loop_of(rings_[i]), holes_, brep.triangles);
        }
        face.triangle_count = size_of(brep.triangles) - face.first_triangle;
    }
}

bool Finisher::finish(Brep& brep) {
    if (leaving_.size() < brep.points.size())
        leaving_.resize(2 * brep.points.size(), none);
    bool all = true;
    for (Index i = 0, count = size_of(brep.faces); i < count; ++i) {
        if (!brep.faces[i].finished()) {
            finish_face(brep, i);
            all = all && brep.faces[i].finished();
        }
    }
    if (!all)
        std::erase_if(brep.faces, [](const Face& face) { return !face.finished(); });
    return all;
}

} // namespace scree::csg
