#include "csg/collapser.h"

namespace scree::csg {

Use Collapser::current(Use use) const {
    while (replacements_[use] != none)
        use = replacements_[use];
    return use;
}

void Collapser::index_uses(const Brep& brep, const Face& face) {
    also_.resize(face.use_count);
    for (Index i = 0; i < face.use_count; ++i)
        also_[i] = std::exchange(leaving_[brep.tail(brep.uses[face.first_use + i])], i);
}

void Collapser::forget_uses(const Brep& brep, const Face& face) {
    for (const Use use : brep.uses_of(face))
        leaving_[brep.tail(use)] = none;
}

/// Where a face goes there and back, the two faces beyond are joined to each other in its place.
void Collapser::cancel_uses(Brep& brep, Face& face) {
    index_uses(brep, face);
    left_.assign(brep.uses_of(face).begin(), brep.uses_of(face).end());
    for (Use& there : left_) {
        if (there != none && brep.tail(there) == brep.head(there))
            there = none;
        if (there == none)
            continue;
        for (Index i = leaving_[brep.head(there)]; i != none; i = also_[i]) {
            Use& back = left_[i];
            if (back == none || brep.head(back) != brep.tail(there))
                continue;
            if (current(there) != (current(back) ^ 1))
                replacements_[current(back) ^ 1] = current(there);
            there = back = none;
            break;
        }
    }
    forget_uses(brep, face);
    face.use_count = 0;
    for (const Use use : left_)
        if (use != none)
            brep.uses[face.first_use + face.use_count++] = use;
    if (face.use_count < left_.size())
        brep.fit(face);
}

bool Collapser::has_spike(const Brep& brep, const Face& face) {
    index_uses(brep, face);
    bool found = false;
    for (const Use use : brep.uses_of(face)) {
        const DVec3 tip = brep.points[brep.head(use)].at;
        const DVec3 back = brep.points[brep.tail(use)].at - tip;
        for (Index i = leaving_[brep.head(use)]; i != none; i = also_[i]) {
            const DVec3 on = brep.points[brep.head(brep.uses[face.first_use + i])].at - tip;
            const DVec3 area = cross(back, on);
            found = found || (dot(back, on) > 0 &&
                              dot(area, area) <= 4 * doubt * doubt * (dot(back, back) + dot(on, on)));
        }
    }
    forget_uses(brep, face);
    return found;
}

void Collapser::weld_points(Brep& brep) {
    same_points_.reset(brep.points.size());
    table_.reset(brep.points.size());
    bool any = false;
    for (const Face& face : brep.faces) {
        if (face.finished())
            continue;
        for (const Use use : brep.uses_of(face)) {
            const Index point = brep.tail(use);
            Index& found = table_.find(hash_of(key_of(brep.points[point].at)), [&](Index other) {
                return same_points_.find(other) == same_points_.find(point) ||
                       coincide(brep.points[other], brep.points[point], brep.planes);
            });
            if (found == none)
                found = point;
            else if (same_points_.join(found, point))
                any = true;
        }
    }
    if (any)
        brep.weld(same_points_);
}

bool Collapser::run(Brep& brep) {
    weld_points(brep);
    leaving_.resize(brep.points.size(), none);
    replacements_.assign(2 * brep.edges.size(), none);
    bool clean = true;
    for (Face& face : brep.faces) {
        if (face.finished())
            continue;
        cancel_uses(brep, face);
        clean = clean && !has_spike(brep, face);
    }
    std::erase_if(brep.faces, [](const Face& face) { return face.use_count == 0; });
    for (Use& use : brep.uses)
        use = current(use);
    return clean;
}

} // namespace scree::csg
