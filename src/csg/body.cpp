#include "csg/body.h"

namespace scree::csg {
namespace {

bool is_wall(const Face& face) {
    return face.skin.kind == Skin::Kind::wall;
}

} // namespace

void Body::find_rims() {
    rims.clear();
    std::vector<std::uint8_t> walls(brep.edges.size());
    std::size_t most = 0;
    for (const Face& face : brep.faces) {
        if (!is_wall(face))
            continue;
        most += face.use_count;
        for (const Use use : brep.uses_of(face))
            ++walls[edge_of(use)];
    }
    rims.reserve(most);
    for (const Face& face : brep.faces) {
        if (!is_wall(face))
            continue;
        const auto place = std::ranges::upper_bound(rims, face.skin.source, {}, &Rim::side) - rims.begin();
        const std::ptrdiff_t end = std::ssize(rims);
        for (const Use use : brep.uses_of(face))
            if (walls[edge_of(use)] == 1)
                rims.push_back({key_of(brep.points[brep.tail(use)].at),
                                key_of(brep.points[brep.head(use)].at), edge_of(use), face.skin.source});
        std::rotate(rims.begin() + place, rims.begin() + end, rims.end());
    }
}

std::span<const Rim> Body::rims_on(Index side) const {
    return std::ranges::equal_range(rims, side, {}, &Rim::side);
}

MaterialId Body::main_material() const {
    return std::ranges::max_element(shares, {}, [](const Share& share) { return share.volume.size; })
        ->material;
}

std::size_t Body::bytes() const {
    return sizeof(Body) + brep.bytes() + shares.capacity() * sizeof(Share) + rims.capacity() * sizeof(Rim);
}

Moments volume_of(const Brep& brep, std::span<const Face> faces, const Grid& grid) {
    if (faces.empty())
        return {};
    const DVec3 apex = brep.points[brep.triangles[faces[0].first_triangle][0]].at;
    Moments sum;
    for (const Face& face : faces) {
        for (const Triangle& triangle : brep.triangles_of(face)) {
            const DVec3 a = brep.points[triangle[0]].at - apex;
            const DVec3 b = brep.points[triangle[1]].at - apex;
            const DVec3 c = brep.points[triangle[2]].at - apex;
            const DVec3 all = a + b + c;
            sum += Moments{1, all, outer(a) + outer(b) + outer(c) + outer(all)} * dot(a, cross(b, c));
        }
    }
    const double unit = grid.unit;
    return (Moments{sum.size, sum.first * (unit / 4), sum.second * (unit * unit / 20)} *
            (unit * unit * unit / 6))
        .moved(grid.metres(apex));
}

/// Returns whether they are all one.
bool BodyMaker::join_faces(const Brep& brep) {
    sets_.reset(brep.faces.size());
    first_face_.assign(brep.edges.size(), none);
    Index sets = size_of(brep.faces);
    for (Index face = 0; face < brep.faces.size(); ++face) {
        for (const Use use : brep.uses_of(brep.faces[face])) {
            const Index other = std::exchange(first_face_[edge_of(use)], face);
            if (other != none && sets_.join(face, other))
                --sets;
        }
    }
    return sets <= 1;
}

/// A cavity belongs to the smallest shell round it.
void BodyMaker::give_away_cavities(const Brep& brep, std::vector<Shell>& shells) {
    std::vector<std::pair<Shell*, Shell*>> gifts;
    for (Shell& cavity : shells) {
        if (cavity.volume.size >= 0)
            continue;
        const Face& face = cavity.faces[0];
        const Triangle triangle = brep.triangles[face.first_triangle];
        const DVec3 point =
            (brep.points[triangle[0]].at + brep.points[triangle[1]].at + brep.points[triangle[2]].at) / 3;
        Shell* owner = nullptr;
        for (Shell& shell : shells)
            if (shell.volume.size > 0 && (owner == nullptr || shell.volume.size < owner->volume.size) &&
                shell.bounds.overlaps(Bounds::around(point)) &&
                winding_of(brep, shell.faces, point).number > 0)
                owner = &shell;
        if (owner != nullptr)
            gifts.emplace_back(owner, &cavity);
    }
    for (const auto& [owner, cavity] : gifts) {
        owner->faces.insert(owner->faces.end(), cavity->faces.begin(), cavity->faces.end());
        owner->volume += cavity->volume;
        cavity->faces.clear();
    }
}

/// A speck is dropped, unless the next cell's surface needs it to close.
void BodyMaker::add(const Brep& brep, std::span<const Face> faces, const Moments& volume, const Grid& grid) {
    const double least = grid.unit * grid.unit * grid.unit;
    const bool speck = !(std::abs(volume.size) > least);
    if (speck && std::ranges::none_of(faces, is_wall))
        return;
    const BodyPtr& body =
        bodies_.emplace_back(std::make_shared<Body>(Body{copier_.copy(brep, faces), volume}));
    if (!(volume.size > least))
        body->volume =
            Moments::box(expanded({}, grid.unit / 2)).moved(grid.metres(body->brep.bounds.center()));
    body->find_rims();
}

std::span<BodyPtr> BodyMaker::whole(const Brep& brep, const Grid& grid) {
    bodies_.clear();
    add(brep, brep.faces, volume_of(brep, brep.faces, grid), grid);
    return bodies_;
}

std::span<BodyPtr> BodyMaker::separate(const Brep& brep, const Grid& grid) {
    if (join_faces(brep))
        return whole(brep, grid);
    std::vector<Shell> shells;
    std::vector<Index> shell_of(brep.faces.size());
    for (Index face = 0; face < brep.faces.size(); ++face) {
        const Index first = sets_.find(face);
        shell_of[face] = first == face ? size_of(shells) : shell_of[first];
        Shell& shell = first == face ? shells.emplace_back() : shells[shell_of[face]];
        shell.faces.push_back(brep.faces[face]);
        shell.bounds.include(brep.faces[face].bounds);
    }
    for (Shell& shell : shells)
        shell.volume = volume_of(brep, shell.faces, grid);
    give_away_cavities(brep, shells);
    bodies_.clear();
    for (const Shell& shell : shells)
        if (!shell.faces.empty())
            add(brep, shell.faces, shell.volume, grid);
    return bodies_;
}

} // namespace scree::csg
