#include "csg/stitcher.h"

#include "csg/finisher.h"

namespace scree::csg {
namespace {

Edge reversed(const Edge& edge) {
    return {edge.to, edge.from, {edge.planes[1], edge.planes[0]}};
}

std::pair<Index, Index> ends_of(const OpenEdge& open) {
    return std::minmax(open.edge.from, open.edge.to);
}

bool lies_along(const Brep& brep, Index point, const Edge& edge) {
    return brep.side_of(point, edge.planes[0]) == 0 && brep.side_of(point, edge.planes[1]) == 0;
}

} // namespace

bool Stitcher::find_faces_of_uses(const Brep& brep) {
    face_of_use_.assign(2 * brep.edges.size(), none);
    bool once = true;
    std::int64_t unpaired = 0;
    for (Index face = 0; face < brep.faces.size(); ++face) {
        for (const Use use : brep.uses_of(brep.faces[face])) {
            once &= std::exchange(face_of_use_[use], face) == none;
            unpaired += face_of_use_[use ^ 1] == none ? 1 : -1;
        }
    }
    return once && unpaired == 0;
}

void Stitcher::open_lone_edges(Brep& brep, std::vector<OpenEdge>& open) {
    find_faces_of_uses(brep);
    const auto alone = [&](Use use) { return face_of_use_[use ^ 1] == none; };
    for (Index face = 0; face < brep.faces.size(); ++face) {
        const std::span<const Use> uses = brep.uses_of(brep.faces[face]);
        if (std::ranges::none_of(uses, alone))
            continue;
        for (const Use use : uses) {
            const Edge& edge = brep.edges[edge_of(use)];
            if (alone(use))
                open.push_back({(use & 1) != 0 ? reversed(edge) : edge, face});
            else
                placed_.emplace_back(face, use);
        }
    }
}

void Stitcher::weld_ends(Brep& brep, std::vector<OpenEdge>& open) {
    sets_.reset(brep.points.size());
    table_.reset(2 * open.size());
    ends_.clear();
    for (const OpenEdge& half : open) {
        for (const Index end : {half.edge.from, half.edge.to}) {
            Index& found = table_.find(hash_of(key_of(brep.points[end].at)), [&](Index other) {
                return other == end || coincide(brep.points[other], brep.points[end], brep.planes);
            });
            if (found == none)
                ends_.push_back(found = end);
            sets_.join(found, end);
        }
    }
    brep.weld(sets_);
    for (Index& end : ends_)
        end = sets_.find(end);
    for (OpenEdge& half : open) {
        half.edge.from = sets_.find(half.edge.from);
        half.edge.to = sets_.find(half.edge.to);
    }
}

void Stitcher::cut_t_junctions(const Brep& brep, std::vector<OpenEdge>& open) {
    boxes_.clear();
    for (const Index end : ends_)
        boxes_.push_back(Bounds::around(brep.points[end].at));
    tree_.build(boxes_);
    for (std::size_t i = 0, count = open.size(); i < count; ++i) {
        const Edge edge = open[i].edge;
        const DVec3 line = brep.direction_of(edge);
        const int axis = longest_axis(line);
        const int heading = along(line, axis) > 0 ? 1 : -1;
        const auto before = [&](Index a, Index b) { return brep.order(a, b, axis) * heading < 0; };
        Bounds bounds = Bounds::around(brep.points[edge.from].at);
        bounds.include(Bounds::around(brep.points[edge.to].at));
        between_.clear();
        tree_.search(
            [&](const Bounds& box) {
                return box.overlaps(bounds) && box.straddles(brep.planes[edge.planes[0]]) &&
                       box.straddles(brep.planes[edge.planes[1]]);
            },
            [&](Index item) {
                const Index end = ends_[item];
                if (end != edge.to && before(edge.from, end) && before(end, edge.to) &&
                    lies_along(brep, end, edge))
                    between_.push_back(end);
            });
        sort_stably(std::span(between_), before);
        for (const Index point : between_) {
            open.push_back({{open[i].edge.from, point, edge.planes}, open[i].face});
            open[i].edge.from = point;
        }
    }
}

/// The edges have the same ends. Each face is joined to the next that is met on turning through its matter.
bool Stitcher::pair_up(Brep& brep, std::span<OpenEdge> sheaf) {
    const Edge edge = sheaf[0].edge;
    const DVec3 line = sheaf.size() > 2 ? normalized(brep.direction_of(edge)) : DVec3{};
    const auto normal_of = [&](const OpenEdge& half) {
        return brep.planes[brep.faces[half.face].plane].normal;
    };
    for (OpenEdge& forward : sheaf) {
        if (forward.edge.from != edge.from)
            continue;
        const DVec3 normal = normal_of(forward);
        OpenEdge* nearest = nullptr;
        double least = 5;
        for (OpenEdge& back : sheaf) {
            if (back.edge.from == edge.from || back.face == none)
                continue;
            const DVec3 inward = cross(line, normal_of(back));
            const double angle = pseudo_angle(dot(inward, cross(normal, line)), -dot(inward, normal));
            if (angle < least) {
                least = angle;
                nearest = &back;
            }
        }
        if (nearest == nullptr)
            return false;
        const Use use = brep.add_edge(edge);
        placed_.emplace_back(std::exchange(forward.face, none), use);
        placed_.emplace_back(std::exchange(nearest->face, none), use ^ 1);
    }
    return std::ranges::all_of(sheaf, [](const OpenEdge& half) { return half.face == none; });
}

/// Gives each face that `placed_` names just the uses that it lists.
void Stitcher::place_uses(Brep& brep) {
    std::ranges::sort(placed_);
    for (std::size_t i = 0; i < placed_.size();) {
        const Index face = placed_[i].first;
        const Index first = size_of(brep.uses);
        for (; i < placed_.size() && placed_[i].first == face; ++i)
            brep.uses.push_back(placed_[i].second);
        brep.close(brep.faces[face], first);
    }
    placed_.clear();
}

bool Stitcher::run(Brep& brep, std::vector<OpenEdge>& open) {
    placed_.clear();
    open_lone_edges(brep, open);
    if (open.empty())
        return true;
    weld_ends(brep, open);
    cut_t_junctions(brep, open);
    std::ranges::stable_sort(open, {}, ends_of);
    for (auto first = open.begin(); first != open.end();) {
        const auto last = std::find_if(
            first, open.end(), [&](const OpenEdge& half) { return ends_of(half) != ends_of(*first); });
        if (!pair_up(brep, {first, last}))
            return false;
        first = last;
    }
    place_uses(brep);
    return true;
}

/// A point that has only two edges lies between two faces, and so on a straight line.
void Stitcher::merge_straight_edges(Brep& brep) {
    find_faces_of_uses(brep);
    std::vector<Index>& degrees = between_;
    std::vector<Use>& leaving = ends_; // For each point, the exclusive or of the uses that start there.
    degrees.assign(brep.points.size(), 0);
    leaving.assign(brep.points.size(), 0);
    for (Use use = 0; use < face_of_use_.size(); ++use) {
        if (face_of_use_[use] != none) {
            ++degrees[brep.tail(use)];
            leaving[brep.tail(use)] ^= use;
        }
    }
    for (Use in = 0; in < face_of_use_.size(); ++in) {
        while (face_of_use_[in] != none && degrees[brep.head(in)] == 2) {
            const Use out = leaving[brep.head(in)] ^ in ^ 1;
            const Index end = brep.head(out);
            Edge& edge = brep.edges[edge_of(in)];
            if (face_of_use_[out] != face_of_use_[in] || end == brep.tail(in) || !lies_along(brep, end, edge))
                break;
            ((in & 1) != 0 ? edge.from : edge.to) = end;
            leaving[end] ^= out ^ in;
            for (const Use gone : {out, out ^ 1})
                brep.faces[std::exchange(face_of_use_[gone], none)].triangle_count = 0;
        }
    }
    for (Face& face : brep.faces) {
        if (face.finished())
            continue;
        const auto uses = std::span(brep.uses).subspan(face.first_use, face.use_count);
        face.use_count -=
            size_of(std::ranges::remove_if(uses, [&](Use use) { return face_of_use_[use] == none; }));
        brep.fit(face);
    }
}

bool Stitcher::merge_flat_faces(Brep& brep) {
    if (!find_faces_of_uses(brep))
        return false;
    const auto seamless = [&](Use use) {
        const Face& a = brep.faces[face_of_use_[use]];
        const Face& b = brep.faces[face_of_use_[use ^ 1]];
        const Plane& p = brep.planes[a.plane];
        const Plane& q = brep.planes[b.plane];
        return a.skin == b.skin && dot(p.normal, q.normal) > 0.999 && direction(p, q) == DVec3{};
    };
    sets_.reset(brep.faces.size());
    std::vector<Index>& merging = between_;
    merging.assign(brep.faces.size(), 0);
    for (Use use = 0; use < face_of_use_.size(); use += 2) {
        if (face_of_use_[use] == none || !seamless(use))
            continue;
        sets_.join(face_of_use_[use], face_of_use_[use ^ 1]);
        for (const Use gone : {use, use ^ 1})
            merging[std::exchange(face_of_use_[gone], none)] = 1;
    }
    placed_.clear();
    for (Index face = 0; face < brep.faces.size(); ++face) {
        if (merging[face] == 0)
            continue;
        for (const Use use : brep.uses_of(brep.faces[face]))
            if (face_of_use_[use] != none)
                placed_.emplace_back(sets_.find(face), use);
        brep.faces[face].use_count = 0;
    }
    if (placed_.empty())
        return false;
    place_uses(brep);
    std::erase_if(brep.faces, [](const Face& face) { return face.use_count == 0; });
    merge_straight_edges(brep);
    return true;
}

} // namespace scree::csg
