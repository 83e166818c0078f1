#include "csg/line_sweep.h"

namespace scree::csg {
namespace {

constexpr int left = 0, right = 1;

/// Whether what has this offset lies to the right of a line that is moved a little to one side.
bool right_of(int offset, int side) {
    return side == left ? offset >= 0 : offset > 0;
}

} // namespace

void LineSweep::Counts::operator+=(const Counts& other) {
    for (const int side : {left, right}) {
        for (const int operand : {0, 1}) {
            below[operand][side] += other.below[operand][side];
            above[operand][side] += other.above[operand][side];
        }
        own[side] += other.own[side];
        rivals[side] += other.rivals[side];
    }
}

void LineSweep::begin(Brep& work, const BoxTree& tree, const Slabs& slabs, const Operands& operands,
                      Rule rule) {
    work_ = &work;
    tree_ = &tree;
    slabs_ = &slabs;
    operands_ = operands;
    rule_ = rule;
    stamp_ = 0;
    seen_ = 0;
    heights_.assign(work.points.size(), {});
    offsets_.assign(work.points.size(), {});
}

int LineSweep::height(Index point) {
    Known& known = heights_[point];
    if (known.stamp != plane_ + 1)
        known = {plane_ + 1, work_->side_of(point, plane_)};
    return known.side;
}

/// Positive to the right of the line.
int LineSweep::offset(Index point) {
    Known& known = offsets_[point];
    if (known.stamp != stamp_)
        known = {stamp_, work_->side_of(point, across_) * heading_};
    return known.side;
}

/// The line goes through a face as often as the face's edges go round it.
void LineSweep::pass_face(Index index) {
    Brep& work = *work_;
    const Face& face = work.faces[index];
    seen_ += face.use_count;
    Pair below{};
    Pair above{};
    for (const Use use : work.uses_of(face)) {
        const Index tail = work.tail(use);
        const Index head = work.head(use);
        const int from = height(tail);
        const int to = height(head);
        if (from == to)
            continue;
        int at = offset(to == 0 ? head : tail);
        if (from != 0 && to != 0 && at != offset(head)) {
            const Edge& edge = work.edges[edge_of(use)];
            const Point met = meet(work.planes, edge.planes[0], edge.planes[1], plane_);
            at = side(work.planes[across_], met, work.planes) * heading_;
        }
        for (const int side : {left, right}) {
            if (right_of(at, side)) {
                below[side] += static_cast<int>(to >= 0) - static_cast<int>(from >= 0);
                above[side] += static_cast<int>(to > 0) - static_cast<int>(from > 0);
            }
        }
    }
    if (below == Pair{} && above == Pair{})
        return;
    Counts change;
    change.below[index < operands_.face ? 0 : 1] = below;
    change.above[index < operands_.face ? 0 : 1] = above;
    if (along(face.bounds.max, axis_) < along(work.faces[face_].bounds.min, axis_))
        start_ += change;
    else
        events_.push_back({work.add_point(plane_, across_, face.plane), change});
}

void LineSweep::pass_faces(DVec3 line) {
    const Brep& work = *work_;
    const Plane& plane = work.planes[plane_];
    const Plane& across = work.planes[across_];
    const Bounds own = work.faces[face_].bounds;
    const DVec3 point = work.points[events_[0].point].at;
    // The line of two planes that are nearly one is too vague for slabs.
    const bool use_slabs = !slabs_->empty() && length(line) > 1e-5;
    // Faces in the plane count for nothing. Slabs mean a soup, whose corners are on the grid, so that there a
    // box shows it exactly.
    const int up = longest_axis(plane.normal);
    const bool level = !slabs_->empty() && along(own.max - own.min, up) == 2;
    const auto reached = [&](Index node) {
        const Bounds& box = tree_->nodes()[node].bounds;
        seen_ += use_slabs ? 2 : 1;
        if (level && along(box.max - box.min, up) == 2)
            return false;
        return along(box.min, axis_) <= along(own.max, axis_) && box.straddles(across) &&
               box.straddles(plane) && (!use_slabs || slabs_->may_meet(node, point, line));
    };
    tree_->search_from(0, reached, [&](Index other) {
        if (other != face_)
            pass_face(other);
    });
}

void LineSweep::pass_outline(Index index, Pair Counts::* cover) {
    Brep& work = *work_;
    for (const Use use : work.uses_of(work.faces[index])) {
        const int from = offset(work.tail(use));
        const int to = offset(work.head(use));
        if (from == to)
            continue;
        Event event{from == 0 ? work.tail(use) : work.head(use), {}};
        if (from != 0 && to != 0) {
            const Edge& edge = work.edges[edge_of(use)];
            event.point = work.add_point(edge.planes[0], edge.planes[1], across_);
        }
        for (const int side : {left, right})
            (event.change.*cover)[side] =
                static_cast<int>(right_of(to, side)) - static_cast<int>(right_of(from, side));
        events_.push_back(event);
    }
}

bool LineSweep::inside(const std::array<Pair, 2>& windings, int side) const {
    const bool first = windings[0][side] > 0;
    const bool second = windings[1][side] > 0;
    if (rule_ == Rule::paint)
        return first;
    return rule_ == Rule::both ? first && second : first || second;
}

Index LineSweep::shown(const Counts& counts, int side) const {
    if (counts.own[side] <= 0 || counts.rivals[side] > 0 || !inside(counts.below, side) ||
        inside(counts.above, side))
        return none;
    return rule_ == Rule::paint && counts.below[1][side] > 0 ? painted : plain;
}

void LineSweep::sweep(Index face, Index across, std::span<const Index> rivals, std::vector<OpenEdge>& out) {
    Brep& work = *work_;
    face_ = face;
    plane_ = work.faces[face].plane;
    across_ = across;
    ++stamp_;
    const Plane& plane = work.planes[plane_];
    const DVec3 line = direction(plane, work.planes[across]);
    axis_ = longest_axis(line);
    heading_ = along(line, axis_) > 0 ? 1 : -1;

    // It runs up the axis, from outside everything to the far end of the face.
    start_ = {};
    if (operands_.second_inverted)
        start_.below[1] = start_.above[1] = {1, 1};
    events_.clear();
    pass_outline(face, &Counts::own);
    if (events_.empty())
        return;
    for (const Index rival : rivals)
        pass_outline(rival, &Counts::rivals);
    pass_faces(line);
    seen_ += 16 * events_.size();
    sort_stably(std::span(events_),
                [&](const Event& a, const Event& b) { return work.order(a.point, b.point, axis_) < 0; });

    const std::array<Index, 2> forward =
        heading_ > 0 ? std::array{plane_, across} : std::array{across, plane_};
    Counts counts = start_;
    std::array<Index, 2> bounded{none, none}; // What lies on each side, where the two differ.
    std::array<Index, 2> since{none, none};
    for (std::size_t i = 0; i < events_.size();) {
        const Index point = events_[i].point;
        for (; i < events_.size() && work.order(point, events_[i].point, axis_) == 0; ++i)
            counts += events_[i].change;
        std::array<Index, 2> now{shown(counts, left), shown(counts, right)};
        if (now[left] == now[right])
            now = {none, none};
        if (now[left] != bounded[left] && bounded[left] != none)
            out.push_back({{since[left], point, forward}, bounded[left]});
        if (now[right] != bounded[right] && bounded[right] != none)
            out.push_back({{point, since[right], {forward[1], forward[0]}}, bounded[right]});
        for (const int side : {left, right})
            if (now[side] != bounded[side])
                since[side] = point;
        bounded = now;
    }
}

} // namespace scree::csg
