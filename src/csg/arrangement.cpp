#include "csg/arrangement.h"

#include "csg/soup.h"

namespace scree::csg {
namespace {

// Work grows as the square or the cube of how many faces are heaped in one place. It is counted in looks at a
// box or an edge, and each limit is a second's worth or two.
constexpr std::size_t max_contacts = 2'000'000;
constexpr std::size_t max_work = 120'000'000, more_for_each_face = 1000;
constexpr std::size_t work_of_a_pair = 6;
/// A soup that takes more than this for each face has long thin ones.
constexpr std::size_t usual_work = 300;

} // namespace

bool Arrangement::paintable(const Face& face) const {
    return face.skin.kind != Skin::Kind::wall && face.skin.material != paint_;
}

void Arrangement::add_contact(Index a, Index b) {
    if (contacts_.size() > 2 * max_contacts)
        return;
    contacts_.emplace_back(a, b);
    contacts_.emplace_back(b, a);
}

/// Whether the face lies well clear of the other's plane.
bool Arrangement::apart(const Face& face, const Face& other) const {
    const Plane& plane = work_->planes[other.plane];
    bool below = false;
    bool above = false;
    for (const Use use : work_->uses_of(face)) {
        const double distance = plane.distance(work_->points[work_->tail(use)].at);
        below = below || distance <= doubt;
        above = above || distance >= -doubt;
    }
    return below != above;
}

/// One that meets the face's plane in the line of an edge that lies in it.
Index Arrangement::plane_across(const Face& face, Use use) const {
    const auto [first, second] = work_->edges[edge_of(use)].planes;
    if (first == face.plane || second == face.plane)
        return first == face.plane ? second : first;
    const DVec3 a = direction(work_->planes[face.plane], work_->planes[first]);
    const DVec3 b = direction(work_->planes[face.plane], work_->planes[second]);
    return dot(a, a) >= dot(b, b) ? first : second;
}

bool Arrangement::overworked() const {
    return sweep_.work() + edges_compared_ > max_work + more_for_each_face * work_->faces.size();
}

/// A line that has given an edge has given all that it has.
void Arrangement::sweep(Index face, Index across) {
    if (overworked())
        return;
    const Brep& work = *work_;
    edges_compared_ += found_.size() / 4;
    const bool swept = std::ranges::any_of(found_, [&](const OpenEdge& found) {
        const auto near = [&](Index point) {
            return std::abs(work.planes[across].distance(work.points[point].at)) <= doubt;
        };
        return near(found.edge.from) && near(found.edge.to) && work.side_of(found.edge.from, across) == 0 &&
               work.side_of(found.edge.to, across) == 0;
    });
    if (!swept)
        sweep_.sweep(face, across, rivals_, found_);
}

Index Arrangement::add_face(Index index, Index look) {
    Face& face = faces_.emplace_back(work_->faces[index]);
    if (look == LineSweep::painted)
        face.skin.material = paint_;
    used_second_ = used_second_ || look == LineSweep::painted || index >= operands_.face;
    return size_of(faces_) - 1;
}

void Arrangement::remake_face(Index index, std::span<const std::pair<Index, Index>> contacts) {
    const Brep& work = *work_;
    const Face& face = work.faces[index];
    const Plane& plane = work.planes[face.plane];
    const auto parallel = [&](Index other) {
        return direction(plane, work.planes[work.faces[other].plane]) == DVec3{};
    };
    rivals_.clear();
    for (const auto& [self, other] : contacts) {
        const Face& rival = work.faces[other];
        if (other < index && dot(plane.normal, work.planes[rival.plane].normal) > 0.5 && parallel(other) &&
            work.side_of(work.tail(work.uses[rival.first_use]), face.plane) == 0)
            rivals_.push_back(other);
    }

    found_.clear();
    for (const Use use : work.uses_of(face))
        sweep(index, plane_across(face, use));
    for (const auto& [self, other] : contacts)
        if (!parallel(other))
            sweep(index, work.faces[other].plane);
    for (const Index rival : rivals_)
        for (const Use use : work.uses_of(work.faces[rival]))
            sweep(index, plane_across(face, use));

    std::array<Index, 2> made{none, none};
    for (const OpenEdge& found : found_) {
        if (made[found.face] == none) {
            made[found.face] = add_face(index, found.face);
            faces_.back().use_count = 0;
        }
        open_.push_back({found.edge, made[found.face]});
    }
}

void Arrangement::join_patches() {
    const Brep& work = *work_;
    patches_.reset(work.faces.size());
    first_face_.assign(work.edges.size(), none);
    for (Index face = 0; face < work.faces.size(); ++face) {
        if (touched_[face] != 0)
            continue;
        for (const Use use : work.uses_of(work.faces[face]))
            if (const Index other = std::exchange(first_face_[edge_of(use)], face); other != none)
                patches_.join(face, other);
    }
}

void Arrangement::keep_if_shown(Index index) {
    const Face& face = work_->faces[index];
    const Index first = patches_.find(index);
    if (first == index) {
        found_.clear();
        sweep_.sweep(index, plane_across(face, work_->uses[face.first_use]), {}, found_);
        looks_[index] = found_.empty() ? none : found_[0].face;
    }
    if (looks_[first] != none)
        add_face(index, paintable(face) ? looks_[first] : LineSweep::plain);
}

Arrangement::Outcome Arrangement::run() {
    Brep& work = *work_;
    if (contacts_.size() > 2 * max_contacts)
        return Outcome::too_tangled;
    std::ranges::sort(contacts_);
    touched_.assign(work.faces.size(), 0);
    for (const auto& [face, other] : contacts_)
        touched_[face] = 1;
    join_patches();
    sweep_.begin(work, tree_, slabs_, operands_, rule_);
    edges_compared_ = 0;
    looks_.resize(work.faces.size());
    faces_.clear();
    faces_.reserve(work.faces.size());
    open_.clear();
    used_second_ = false;

    auto contact = contacts_.begin();
    const Index count = rule_ == Rule::paint ? operands_.face : size_of(work.faces);
    for (Index face = 0; face < count; ++face) {
        const auto first = contact;
        contact = std::find_if(first, contacts_.end(), [&](const auto& pair) { return pair.first != face; });
        if (first == contact)
            keep_if_shown(face);
        else if (rule_ == Rule::paint && !paintable(work.faces[face]))
            add_face(face, LineSweep::plain);
        else
            remake_face(face, {first, contact});
        if (overworked())
            return Outcome::too_tangled;
    }
    work.faces.swap(faces_);
    if (!stitcher_.run(work, open_))
        return Outcome::open;
    stitcher_.merge_flat_faces(work);
    return Outcome::done;
}

/// Of a soup. False if it gave up.
bool Arrangement::find_crossing_pairs(std::size_t most_work) {
    const Brep& soup = *work_;
    const std::span<const BoxTree::Node> nodes = tree_.nodes();
    contacts_.clear();
    std::size_t work = 0;
    for (Index leaf = 0; leaf < nodes.size(); ++leaf) {
        if (nodes[leaf].item == none)
            continue;
        const Face& face = soup.faces[nodes[leaf].item];
        const auto [a, b, c] = soup.triangles[face.first_triangle];
        const std::array corners{soup.points[a].at, soup.points[b].at, soup.points[c].at};
        const auto near = [&](Index node) {
            ++work;
            return nodes[node].bounds.overlaps(face.bounds) &&
                   (slabs_.empty() || slabs_.may_cross(node, leaf, corners));
        };
        tree_.search_from(leaf + 1, near, [&](Index other) {
            work += work_of_a_pair;
            if (may_cross(soup, face, soup.faces[other]))
                add_contact(nodes[leaf].item, other);
        });
        if (work > most_work || contacts_.size() > 2 * max_contacts)
            return false;
    }
    return true;
}

Arrangement::Outcome Arrangement::resolve(Brep& soup) {
    work_ = &soup;
    operands_ = {.face = size_of(soup.faces)};
    rule_ = Rule::either;
    tree_.build(soup.faces);
    if (find_crossing_pairs(usual_work * soup.faces.size()))
        return run();
    slabs_.build(tree_, soup);
    const bool found = find_crossing_pairs(max_work + more_for_each_face * soup.faces.size());
    const Outcome outcome = found ? run() : Outcome::too_tangled;
    slabs_.clear();
    return outcome;
}

Arrangement::Outcome Arrangement::combine(Brep& work, const Operands& operands, Rule rule, MaterialId paint) {
    work_ = &work;
    operands_ = operands;
    rule_ = rule;
    paint_ = paint;
    tree_.build(work.faces);
    contacts_.clear();
    std::size_t spent = 0;
    for (Index first = 0; first < operands.face; ++first) {
        if (spent > max_work + more_for_each_face * work.faces.size())
            return Outcome::too_tangled;
        const Face& own = work.faces[first];
        if (!own.bounds.overlaps(operands.second_bounds))
            continue;
        tree_.search([&](const Bounds& box) { return box.overlaps(own.bounds); },
                     [&](Index second) {
                         const Face& rival = work.faces[second];
                         spent += second >= operands.face ? rival.use_count + work_of_a_pair : 1;
                         if (second >= operands.face && !apart(rival, own) && !apart(own, rival))
                             add_contact(first, second);
                     });
    }
    return run();
}

} // namespace scree::csg
