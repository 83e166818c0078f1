#include "csg/seam.h"

#include "core/sharing.h"
#include "csg/area_within.h"

namespace scree::csg {
namespace {

bool is_on(const Face& face, Index side) {
    return face.skin.kind == Skin::Kind::wall && face.skin.source == side;
}

Bounds bounds_of(const Rim& rim) {
    Bounds bounds{rim.from, rim.from};
    bounds.include({rim.to, rim.to});
    return bounds;
}

bool lies_within(const Brep& brep, const Edge& edge, const Point& point, Planes planes) {
    const int axis = longest_axis(brep.direction_of(edge));
    const auto order = [&](Index end) { return compare(brep.points[end], brep.planes, point, planes, axis); };
    return side(brep.planes[edge.planes[0]], point, planes) == 0 &&
           side(brep.planes[edge.planes[1]], point, planes) == 0 && order(edge.from) * order(edge.to) < 0;
}

/// A body is kept for long, so it does not double its memory to take a few more.
template <class T>
void make_room(std::vector<T>& items, std::size_t more) {
    if (items.size() + more > items.capacity())
        items.reserve(items.size() + items.size() / 16 + 3 * more);
}

/// The far piece becomes the last edge.
void split_edge(Brep& brep, Index edge, Point point, Planes planes) {
    make_room(brep.planes, 1);
    make_room(brep.points, 1);
    make_room(brep.edges, 1);
    if (!point.on_grid()) {
        // The edge's own planes name the point, with any that misses the edge's end.
        const Edge& whole = brep.edges[edge];
        const Index crossing = *std::ranges::max_element(point.planes, {}, [&](Index plane) {
            return std::abs(side(planes[plane], brep.points[whole.from], brep.planes));
        });
        brep.planes.push_back(planes[crossing]);
        point = meet(brep.planes, whole.planes[0], whole.planes[1], size_of(brep.planes) - 1);
    }
    brep.points.push_back(point);
    const Index middle = size_of(brep.points) - 1;
    const Use rest = brep.add_edge({middle, brep.edges[edge].to, brep.edges[edge].planes});
    brep.edges[edge].to = middle;
    const Bounds near = Bounds::around(point.at);
    for (Face& face : brep.faces) {
        if (!face.bounds.overlaps(near))
            continue;
        const auto is_split = [&](Use use) { return edge_of(use) == edge; };
        if (std::ranges::none_of(brep.uses_of(face), is_split))
            continue;
        make_room(brep.uses, face.use_count + 1);
        const Index first = size_of(brep.uses);
        for (Index i = face.first_use; i < face.first_use + face.use_count; ++i) {
            const Use use = brep.uses[i];
            brep.uses.push_back(use);
            if (is_split(use))
                brep.uses.push_back(rest + (use & 1));
        }
        brep.close(face, first);
    }
}

} // namespace

void Seamer::add_contact(Index low, Index high) {
    if (std::ranges::none_of(
            contacts_, [&](const Contact& contact) { return contact.low == low && contact.high == high; }))
        contacts_.push_back({low, high});
}

/// Bodies that share a rim are in contact. Returns whether every rim has found its like.
bool Seamer::match_rims() {
    for (const int half : {0, 1}) {
        stretches_[half].clear();
        for (Index member = 0; member < cells_[half]->members.size(); ++member)
            for (const Rim& rim : cells_[half]->members[member].body->rims_on(sides_[half]))
                if (bounds_of(rim).overlaps(shared_))
                    stretches_[half].push_back({rim, member});
    }
    contacts_.clear();
    const auto match = [&](Stretch& low, Stretch& high) {
        if (low.rim.from == high.rim.to && low.rim.to == high.rim.from) {
            low.matched = high.matched = true;
            add_contact(low.member, high.member);
        }
    };
    std::vector<Stretch>& highs = stretches_[1];
    table_.reset(highs.size());
    for (Index i = 0; i < highs.size(); ++i)
        table_.find(hash_of(highs[i].rim.to), [](Index /*taken*/) { return false; }) = i;
    for (Stretch& low : stretches_[0]) {
        table_.find(hash_of(low.rim.from), [&](Index i) {
            match(low, highs[i]);
            return false;
        });
    }
    return std::ranges::all_of(stretches_[0], &Stretch::matched) &&
           std::ranges::all_of(stretches_[1], &Stretch::matched);
}

void Seamer::adopt(int half, const Point& point, Planes planes) {
    const Key key = key_of(point.at);
    std::vector<Stretch>& stretches = stretches_[half];
    for (std::size_t i = 0, count = stretches.size(); i < count; ++i) {
        const Rim rim = stretches[i].rim;
        BodyPtr& body = cells_[half]->members[stretches[i].member].body;
        if (key == rim.from || key == rim.to || !bounds_of(rim).overlaps({key, key}) ||
            !lies_within(body->brep, body->brep.edges[rim.edge], point, planes))
            continue;
        Brep& brep = own(body).brep;
        split_edge(brep, rim.edge, point, planes);
        const Key end = key_of(brep.points[brep.edges.back().to].at);
        stretches[i].rim = {key_of(brep.points[brep.edges[rim.edge].from].at), key, rim.edge, rim.side};
        stretches.push_back({{key, end, size_of(brep.edges) - 1, rim.side}, stretches[i].member});
        changed_[half] = true;
    }
}

/// Cuts one side's rims at the ends of those of the other. Only those that have no like are left to do so.
void Seamer::adopt_points(int half) {
    for (std::vector<Stretch>& stretches : stretches_)
        std::erase_if(stretches, [](const Stretch& stretch) { return stretch.matched; });
    for (const Stretch& stretch : stretches_[1 - half]) {
        const Brep& other = cells_[1 - half]->members[stretch.member].body->brep;
        for (const Index end : {other.edges[stretch.rim.edge].from, other.edges[stretch.rim.edge].to})
            adopt(half, other.points[end], other.planes);
    }
    if (!changed_[half])
        return;
    for (Member& member : cells_[half]->members) {
        Brep& brep = member.body->brep;
        std::size_t corners = 0;
        for (const Face& face : brep.faces)
            corners += face.finished() ? 0 : face.use_count;
        if (corners == 0)
            continue;
        make_room(brep.triangles, corners);
        finisher_.finish(brep);
        member.body->find_rims();
    }
}

/// The member of one of the cells whose wall covers a point.
Index Seamer::member_at(int half, DVec3 point) const {
    const auto seen = [&](const Brep& brep, Index index) {
        const DVec3 offset = brep.points[index].at - point;
        return DVec2{along(offset, (axis_ + 1) % 3), along(offset, (axis_ + 2) % 3)};
    };
    for (Index member = 0; member < cells_[half]->members.size(); ++member) {
        const Brep& brep = cells_[half]->members[member].body->brep;
        bool inside = false;
        for (const Face& face : brep.faces) {
            if (!is_on(face, sides_[half]))
                continue;
            for (const Use use : brep.uses_of(face)) {
                const DVec2 a = seen(brep, brep.tail(use));
                const DVec2 b = seen(brep, brep.head(use));
                inside = inside != ((a.z > 0) != (b.z > 0) && (cross(a, b) > 0) == (b.z > 0));
            }
        }
        if (inside)
            return member;
    }
    return none;
}

/// For a member that meets several: each true triangle of its face goes to the one that is beyond it.
void Seamer::share_out(Index member, const Face& face) {
    Brep sheet = Copier().copy(cells_[0]->members[member].body->brep, std::span(&face, 1));
    sheet.faces[0].skin = {};
    sheet.faces[0].triangle_count = 0;
    sheet.triangles.clear();
    finisher_.finish(sheet);
    for (const Triangle& triangle : sheet.triangles) {
        AreaWithin sum(shared_, axis_, face);
        for (int i = 0; i < 3; ++i)
            sum.add_edge(sheet.points[triangle[i]].at, sheet.points[triangle[(i + 1) % 3]].at);
        const Moments area = sum.moments();
        const Index other = area.size > 1 ? member_at(1, area.centroid() + shared_.center()) : none;
        for (Contact& contact : contacts_)
            if (contact.low == member && contact.high == other)
                contact.area += area;
    }
}

/// In steps, about the middle of the shared rectangle.
void Seamer::measure() {
    for (Index member = 0; member < cells_[0]->members.size(); ++member) {
        const Brep& brep = cells_[0]->members[member].body->brep;
        const auto contact = std::ranges::find(contacts_, member, &Contact::low);
        if (contact == contacts_.end())
            continue;
        const bool alone = std::ranges::count(contacts_, member, &Contact::low) == 1;
        for (const Face& face : brep.faces) {
            if (!is_on(face, sides_[0]) || !face.bounds.overlaps(shared_))
                continue;
            if (!alone) {
                share_out(member, face);
                continue;
            }
            AreaWithin sum(shared_, axis_, face);
            for (const Use use : brep.uses_of(face))
                sum.add_edge(brep.points[brep.tail(use)].at, brep.points[brep.head(use)].at);
            contact->area += sum.moments();
        }
    }
}

std::span<const Contact> Seamer::join(Cell& low, Cell& high, int axis, const Grid& grid) {
    cells_ = {&low, &high};
    sides_ = {side_of_cell(axis, true), side_of_cell(axis, false)};
    changed_ = {};
    axis_ = axis;
    shared_ = low.walls.within(high.walls);
    if (!match_rims()) {
        adopt_points(0);
        adopt_points(1);
        if (changed_[0] || changed_[1])
            match_rims();
    }
    if (contacts_.empty()) {
        // No surface comes through, so the rectangle is all matter or all air.
        const DVec3 middle = shared_.center() + DVec3{0.4, 0.4, 0.4};
        const Index above = member_at(1, middle);
        const Index below = above == none ? none : member_at(0, middle);
        if (below == none)
            return {};
        add_contact(below, above);
    }
    measure();
    const double unit = grid.unit;
    for (Contact& contact : contacts_) {
        Moments& area = contact.area;
        if (!(area.size > 1)) {
            const DVec3 at =
                low.members[contact.low].body->brep.bounds.within(shared_).center() - shared_.center();
            area = {1, at, outer(at)};
        }
        area = (Moments{area.size, area.first * unit, area.second * (unit * unit)} * (unit * unit))
                   .moved(grid.metres(shared_.center()));
    }
    return contacts_;
}

} // namespace scree::csg
