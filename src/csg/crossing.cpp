#include "csg/crossing.h"

namespace scree::csg {
namespace {

using exact::Int128;
using exact::Int192;
using exact::Int64;
using exact::multiply;

/// With more pairs of faces than this, a tree is quicker than trying them all.
constexpr std::size_t most_plain_pairs = 40'000;
/// Only long thin faces have so many pairs whose boxes overlap.
constexpr std::size_t max_pairs = 50'000'000, more_for_each_face = 100;

/// Whether the vanishing move goes the way that a plane faces.
bool faces_move(const Plane& plane) {
    const IVec3 n = plane.exact.normal;
    if (n.x != 0)
        return n.x > 0;
    return n.y != 0 ? n.y > 0 : n.z > 0;
}

/// Whether a small face lies plainly on one side of another's plane. Most do, and this has no branch to miss.
bool clear_of(const Brep& work, const Face& face, const Face& other) {
    if (face.use_count > 4)
        return false;
    const Plane& plane = work.planes[other.plane];
    const auto height = [&](Index i) {
        return plane.distance(work.points[work.tail(work.uses[face.first_use + i])].at);
    };
    const double a = height(0);
    const double b = height(1);
    const double c = height(face.use_count - 2);
    const double d = height(face.use_count - 1);
    return std::max(std::min({a, b, c, d}), -std::max({a, b, c, d})) > doubt;
}

/// How one coordinate of the point where a line meets a plane changes with each coordinate of the move.
struct Drift {
    std::array<Int192, 3> top;
    Int192 bottom;

    Drift(const Plane& a, const Plane& b, const Plane& met, bool line_moves, int axis) {
        const std::array<Int128, 3> line = exact_cross(a.exact.normal, b.exact.normal);
        for (int i = 0; i < 3; ++i) {
            const Int64 normal{along(met.exact.normal, i)};
            bottom = bottom + multiply<3>(line[i], normal);
            top[i] = multiply<3>(line[axis], normal);
        }
        for (int i = 0; i < 3 && line_moves; ++i)
            top[i] = (i == axis ? bottom : Int192{}) - top[i];
    }

    friend int compare(const Drift& a, const Drift& b) {
        for (int i = 0; i < 3; ++i)
            if (const int sign = (multiply<6>(a.top[i], b.bottom) - multiply<6>(b.top[i], a.bottom)).sign())
                return sign * a.bottom.sign() * b.bottom.sign();
        return 0;
    }
};

} // namespace

/// Leaves in `place` the share of the way along the edge, and in `error` the bound on that.
void Crossing::find_passages(Index face, Index through, std::vector<Passage>& out) {
    const Brep& work = *work_;
    const Plane& plane = work.planes[work.faces[through].plane];
    bool any_off = false;
    struct Height {
        double distance;
        bool above;
    };
    const auto height_of = [&](Index point) {
        const double distance = plane.distance(work.points[point].at);
        if (std::abs(distance) > doubt) [[likely]] {
            any_off = true;
            return Height{distance, distance > 0};
        }
        const int sign = exact_side(plane, work.points[point], work.planes);
        any_off = any_off || sign != 0;
        tied_ = tied_ || sign == 0;
        return Height{distance, sign != 0 ? sign > 0 : faces_move(plane) == (face >= operands_.face)};
    };

    out.clear();
    Index previous = none;
    Height to{};
    for (const Use use : work.uses_of(work.faces[face])) {
        const Index tail = work.tail(use);
        const Height from = tail == previous ? to : height_of(tail);
        previous = work.head(use);
        to = height_of(previous);
        if (from.above == to.above)
            continue;
        const bool backwards = (use & 1) != 0;
        const double drop = from.distance - to.distance;
        const bool steep = std::abs(drop) > 8 * doubt;
        const double share = steep ? (backwards ? -to.distance : from.distance) / drop : 0.5;
        out.push_back({share, steep ? 2 * doubt / std::abs(drop) : 0.5, edge_of(use), through,
                       to.above == (face < operands_.face), from.above != backwards});
    }
    failed_ = failed_ || !any_off;
}

/// The sign of a's coordinate less b's, once the second polyhedron has moved.
int Crossing::order(const Passage& a, const Passage& b, int axis) {
    if (std::abs(a.place - b.place) > a.error + b.error)
        return a.place > b.place ? 1 : -1;
    const Brep& work = *work_;
    const auto point_of = [&](const Passage& passage) {
        const Edge& edge = work.edges[passage.edge];
        return meet(work.planes, edge.planes[0], edge.planes[1], work.faces[passage.face].plane);
    };
    if (const int sign = compare(point_of(a), work.planes, point_of(b), work.planes, axis))
        return sign;
    const auto drift_of = [&](const Passage& passage) {
        const Edge& edge = work.edges[passage.edge];
        return Drift(work.planes[edge.planes[0]], work.planes[edge.planes[1]],
                     work.planes[work.faces[passage.face].plane], passage.face < operands_.face, axis);
    };
    const int sign = compare(drift_of(a), drift_of(b));
    tied_ = true;
    failed_ = failed_ || sign == 0;
    return sign;
}

void Crossing::sort_passages(std::vector<Passage>& passages, int axis, int heading) {
    for (Passage& passage : passages) {
        const Edge& edge = work_->edges[passage.edge];
        const double from = along(work_->points[edge.from].at, axis);
        const double span = along(work_->points[edge.to].at, axis) - from;
        passage.place = from + passage.place * span;
        passage.error = doubt + passage.error * std::abs(span);
    }
    if (passages.size() == 2) {
        if (!passages[0].opens)
            std::swap(passages[0], passages[1]);
        return;
    }
    sort_stably(std::span(passages),
                [&](const Passage& a, const Passage& b) { return order(a, b, axis) * heading < 0; });
    for (std::size_t i = 0; i < passages.size(); ++i)
        failed_ = failed_ || passages[i].opens != (i % 2 == 0);
}

Index Crossing::pierce(const Passage& passage) {
    Index& first = first_pierce_[passage.edge];
    for (Index i = first; i != none; i = pierces_[i].next)
        if (pierces_[i].face == passage.face)
            return pierces_[i].point;
    if (first == none)
        pierced_.push_back(passage.edge);
    const Edge& edge = work_->edges[passage.edge];
    const Index point = work_->add_point(edge.planes[0], edge.planes[1], work_->faces[passage.face].plane);
    pierces_.push_back({passage.face, point, first, passage.dives});
    first = size_of(pierces_) - 1;
    return point;
}

/// Makes an edge of each stretch of the faces' common line that lies in both.
void Crossing::join_passages(Index first, Index second, int axis, int heading) {
    const auto add = [&](Index face, Use use) {
        additions_.push_back({use, first_addition_[face]});
        first_addition_[face] = size_of(additions_) - 1;
    };
    const auto before = [&](const Passage& a, const Passage& b) { return order(a, b, axis) * heading < 0; };
    for (std::size_t i = 0, j = 0; i < firsts_.size() && j < seconds_.size();) {
        const bool first_ends = before(firsts_[i + 1], seconds_[j + 1]);
        const Passage& end = first_ends ? firsts_[i + 1] : seconds_[j + 1];
        if (before(first_ends ? seconds_[j] : firsts_[i], end)) {
            const Index from = pierce(before(firsts_[i], seconds_[j]) ? seconds_[j] : firsts_[i]);
            const Use use =
                work_->add_edge({from, pierce(end), {work_->faces[first].plane, work_->faces[second].plane}});
            // On its left, the first face is inside the second polyhedron, and the second face outside the
            // first.
            add(first, keep_inside_ ? use : use ^ 1);
            add(second, keep_inside_ ? use ^ 1 : use);
        }
        (first_ends ? i : j) += 2;
    }
}

void Crossing::cross_faces(Index first, Index second) {
    if (clear_of(*work_, work_->faces[second], work_->faces[first]) ||
        clear_of(*work_, work_->faces[first], work_->faces[second]))
        return;
    find_passages(second, first, seconds_);
    if (seconds_.empty())
        return;
    find_passages(first, second, firsts_);
    if (firsts_.empty())
        return;
    const DVec3 line =
        direction(work_->planes[work_->faces[first].plane], work_->planes[work_->faces[second].plane]);
    const int axis = longest_axis(line);
    const int heading = along(line, axis) > 0 ? 1 : -1;
    sort_passages(firsts_, axis, heading);
    sort_passages(seconds_, axis, heading);
    if (!failed_)
        join_passages(first, second, axis, heading);
}

void Crossing::cross_all_faces() {
    const std::span<const Face> faces = work_->faces;
    near_.clear();
    for (Index second = operands_.face; second < faces.size(); ++second)
        if (faces[second].bounds.overlaps(operands_.first_bounds) &&
            operands_.first_bounds.straddles(work_->planes[faces[second].plane]))
            near_.push_back(second);
    const bool many = near_.size() * operands_.face > most_plain_pairs;
    if (many)
        tree_.build(faces.subspan(operands_.face));
    std::size_t pairs = 0;
    for (Index first = 0; first < operands_.face && !failed_; ++first) {
        const Bounds bounds = faces[first].bounds;
        if (!bounds.overlaps(operands_.second_bounds))
            continue;
        if (many) {
            tree_.search([&](const Bounds& box) { return box.overlaps(bounds); },
                         [&](Index second) {
                             ++pairs;
                             cross_faces(first, operands_.face + second);
                         });
            failed_ = failed_ || pairs > max_pairs + more_for_each_face * faces.size();
            continue;
        }
        nearer_.resize(near_.size());
        std::size_t count = 0;
        for (const Index second : near_) {
            nearer_[count] = second;
            count += static_cast<std::size_t>(faces[second].bounds.overlaps(bounds));
        }
        for (const Index second : std::span(nearer_).first(count))
            if (bounds.straddles(work_->planes[faces[second].plane]))
                cross_faces(first, second);
    }
}

void Crossing::mark(Index point, bool inside) {
    Place& place = places_[wires_.find(point)];
    const Place found = inside ? Place::inside : Place::outside;
    failed_ = failed_ || (place != Place::unknown && place != found);
    place = found;
}

void Crossing::cut_edge(Index edge) {
    Brep& work = *work_;
    const Edge whole = work.edges[edge];
    sorted_.clear();
    for (Index i = first_pierce_[edge]; i != none; i = pierces_[i].next)
        sorted_.push_back(i);
    if (sorted_.size() > 1) {
        const DVec3 line = work.direction_of(whole);
        const int axis = longest_axis(line);
        const int heading = along(line, axis) > 0 ? 1 : -1;
        const auto passage_of = [&](Index i) {
            return Passage{along(work.points[pierces_[i].point].at, axis), doubt, edge, pierces_[i].face};
        };
        sort_stably(std::span(sorted_), [&](Index a, Index b) {
            return order(passage_of(a), passage_of(b), axis) * heading < 0;
        });
    }

    bool inside = !pierces_[sorted_[0]].dives;
    mark(whole.from, inside);
    pieces_[edge].first = size_of(work.edges);
    Index from = whole.from;
    for (const Index i : sorted_) {
        failed_ = failed_ || pierces_[i].dives == inside;
        if (inside == keep_inside_)
            work.add_edge({from, pierces_[i].point, whole.planes});
        from = pierces_[i].point;
        inside = !inside;
    }
    if (inside == keep_inside_)
        work.add_edge({from, whole.to, whole.planes});
    mark(whole.to, inside);
    pieces_[edge].count = size_of(work.edges) - pieces_[edge].first;
}

bool Crossing::kept(Index point) {
    Place& place = places_[wires_.find(point)];
    if (place == Place::unknown) [[unlikely]] {
        const DVec3 at = work_->points[point].at;
        const bool of_first = point < operands_.point;
        const std::span<const Face> faces = work_->faces;
        Winding winding;
        if (Bounds::around(at).overlaps(of_first ? operands_.second_bounds : operands_.first_bounds))
            winding = winding_of(*work_,
                                 of_first ? faces.subspan(operands_.face) : faces.first(operands_.face), at);
        failed_ = failed_ || !winding.sure;
        const int far_away = of_first && operands_.second_inverted ? 1 : 0;
        place = winding.number + far_away > 0 ? Place::inside : Place::outside;
    }
    return (place == Place::inside) == keep_inside_;
}

void Crossing::rebuild_faces() {
    Brep& work = *work_;
    faces_.clear();
    for (Index index = 0; index < work.faces.size(); ++index) {
        const Face& face = work.faces[index];
        if (first_addition_[index] == none) {
            if (kept(work.tail(work.uses[face.first_use])))
                faces_.push_back(face);
            continue;
        }
        const Index first = size_of(work.uses);
        for (Index i = face.first_use; i < face.first_use + face.use_count; ++i) {
            const Use use = work.uses[i];
            const Pieces pieces = pieces_[edge_of(use)];
            if (pieces.first == none && kept(work.tail(use)))
                work.uses.push_back(use);
            for (Index k = 0; k < pieces.count; ++k)
                work.uses.push_back(2 * (pieces.first + k) + (use & 1));
        }
        for (Index i = first_addition_[index]; i != none; i = additions_[i].next)
            work.uses.push_back(additions_[i].use);
        work.close(faces_.emplace_back(face), first);
    }
    work.faces.swap(faces_);
}

bool Crossing::run(Brep& work, const Operands& operands, bool keep_inside) {
    work_ = &work;
    operands_ = operands;
    keep_inside_ = keep_inside;
    tied_ = failed_ = false;
    const Index points = size_of(work.points);
    const Index edges = size_of(work.edges);
    pierces_.clear();
    pierced_.clear();
    additions_.clear();
    first_pierce_.assign(edges, none);
    first_addition_.assign(work.faces.size(), none);
    cross_all_faces();
    if (failed_)
        return false;

    wires_.reset(points);
    for (Index edge = 0; edge < edges; ++edge)
        if (first_pierce_[edge] == none)
            wires_.join(work.edges[edge].from, work.edges[edge].to);
    places_.assign(points, Place::unknown);
    pieces_.assign(edges, {});
    for (const Index edge : pierced_)
        cut_edge(edge);
    rebuild_faces();
    return !failed_ && (!tied_ || collapser_.run(work));
}

} // namespace scree::csg
