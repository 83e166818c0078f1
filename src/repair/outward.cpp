// The generalised winding number of a closed surface is a whole number, so once the holes are capped it can
// be counted along one ray, with no solid angles to sum.
#include "repair/outward.h"

#include "repair/groups.h"

#include <utility>

namespace scree::mending {
namespace {

/// Along no edge or face that a modeller would make.
constexpr DVec3 skew{0.3713906763541, 0.8312094145936, 0.4137162398471};
constexpr std::size_t spread_samples = 24;

/// Calls `visit(face, 1)` where a ray from `start` leaves through a face, and with -1 where it enters.
template <class Visit>
void each_crossing(const Surface& surface, const BoxTree& faces, DVec3 start, const Visit& visit) {
    faces.each_touching(Path(start, skew * (1e6 * surface.size), surface.rounding), [&](Index index) {
        const Face& face = surface.faces[index];
        auto [a, b, c] = surface.corners(face);
        a = a - start;
        b = b - start;
        c = c - start;
        // The two faces of an edge get exactly opposite values, so the ray cannot slip between them.
        const std::array tests{dot(skew, cross(a, b)), dot(skew, cross(b, c)), dot(skew, cross(c, a)),
                               dot(a, cross(b - a, c - a))};
        if (std::ranges::min(tests) > 0)
            visit(face, 1);
        else if (std::ranges::max(tests) < 0)
            visit(face, -1);
    });
}

/// Just off a face, and toward one corner by `lean`. `side` is 1 for its front and -1 for its back.
DVec3 beside(const Surface& surface, const Face& face, double side, int corner = 0, double lean = 0.0123) {
    const auto corners = surface.corners(face);
    const DVec3 middle = (corners[0] + corners[1] + corners[2]) / 3;
    return middle + (corners[corner] - middle) * lean +
           unit(surface.area_vector(face)) * (side * 4 * surface.rounding);
}

/// Points just within a shell: at its six extremes, and spread over its faces.
std::vector<DVec3> samples_within(const Surface& surface, std::span<const Index> faces, double volume) {
    const double inward = volume > 0 ? -1 : 1;
    std::vector<DVec3> samples;
    for (const DVec3 axis : {DVec3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}) {
        const auto reach = [&](Index point) { return dot(axis, surface.at(point)); };
        const auto farthest = [&](Index face) {
            return std::ranges::max_element(surface.faces[face].points, {}, reach);
        };
        const Index face = std::ranges::max(faces, {}, [&](Index f) { return reach(*farthest(f)); });
        const auto corner = static_cast<int>(farthest(face) - surface.faces[face].points.begin());
        samples.push_back(beside(surface, surface.faces[face], inward, corner, 0.99));
    }
    for (std::size_t i = 0; i < faces.size(); i += faces.size() / spread_samples + 1)
        samples.push_back(beside(surface, surface.faces[faces[i]], inward));
    return samples;
}

/// Decides shells from the largest down, as each can lie only in larger ones.
class Nesting {
public:
    Nesting(const Surface& surface, const BoxTree& faces, std::span<const double> volumes)
        : surface_(surface), faces_(faces), volumes_(volumes), signs_(volumes.size()),
          windings_(volumes.size()) {}

    void decide(Index shell, std::span<const Index> faces) {
        signs_[shell] = sign_for(shell, faces);
        any_turned_ = any_turned_ || turns(shell);
    }
    bool turns(Index shell) const { return signs_[shell] < 0; }

private:
    int sign_for(Index shell, std::span<const Index> faces) {
        const int solid = volumes_[shell] > 0 ? 1 : -1;
        if (solid > 0 && !any_turned_)
            return solid;
        const std::vector<DVec3> samples = samples_within(surface_, faces, volumes_[shell]);
        // A mirrored model has all its shells inside out, and its cavities too.
        const bool faces_inward = (solid < 0) != lies_in_turned_shell(samples[0]);
        const bool cavity =
            faces_inward && std::ranges::all_of(samples, [&](DVec3 p) { return is_matter(p); });
        return cavity ? -solid : solid;
    }

    bool is_matter(DVec3 point) const {
        int winding = 0;
        each_crossing(surface_, faces_, point,
                      [&](const Face& face, int step) { winding += step * signs_[face.shell]; });
        return winding > 0;
    }

    /// Whether the smallest decided shell round a point is one that turns.
    bool lies_in_turned_shell(DVec3 point) {
        std::vector<Index> met;
        each_crossing(surface_, faces_, point, [&](const Face& face, int step) {
            windings_[face.shell] += step;
            met.push_back(face.shell);
        });
        Index smallest = none;
        for (const Index shell : met)
            if (std::exchange(windings_[shell], 0) != 0 && signs_[shell] != 0 &&
                (smallest == none || std::abs(volumes_[shell]) < std::abs(volumes_[smallest])))
                smallest = shell;
        return smallest != none && turns(smallest);
    }

    const Surface& surface_;
    const BoxTree& faces_;
    std::span<const double> volumes_;
    std::vector<int> signs_;    ///< 1 to stay, -1 to turn, and 0 until it is decided.
    std::vector<int> windings_; ///< All zero between queries.
    bool any_turned_ = false;
};

} // namespace

void turn_outward(Surface& surface, const BoxTree& faces, std::span<const double> volumes) {
    if (std::ranges::min(volumes) >= 0)
        return;
    const Buckets members(volumes.size(), surface.faces.size(),
                          [&](Index face) { return surface.faces[face].shell; });
    std::vector<Index> order(volumes.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, std::greater(), [&](Index shell) { return std::abs(volumes[shell]); });
    Nesting nesting(surface, faces, volumes);
    for (const Index shell : order)
        if (!members[shell].empty())
            nesting.decide(shell, members[shell]);
    for (Face& face : surface.faces)
        if (nesting.turns(face.shell))
            face.flip();
}

bool has_buried_patch(const Surface& surface, const BoxTree& faces) {
    std::vector<std::pair<double, Index>> largest; // The area and the index of a face of each patch.
    for (Index index = 0; index < surface.faces.size(); ++index)
        if (const Face& face = surface.faces[index]; face.patch != none) {
            largest.resize(std::max<std::size_t>(largest.size(), face.patch + 1));
            largest[face.patch] = std::max(largest[face.patch], {surface.area(face), index});
        }
    return std::ranges::any_of(largest, [&](const auto& entry) {
        int winding = 0;
        if (entry.first > 0)
            each_crossing(surface, faces, beside(surface, surface.faces[entry.second], 1),
                          [&](const Face&, int step) { winding += step; });
        return winding != 0;
    });
}

} // namespace scree::mending
