// The bare patches close exactly. Once each edge is broken at every corner that lies on it, the edges pair
// off, and they still do after rounding, because a point rounds the same way whichever patch names it.
#include "convex/closed_surface.h"

#include "convex/lump_tree.h"

#include <tuple>

namespace scree::convex {
namespace {

struct Spot {
    Triple triple;
    DVec3 position;
    Vec3 rounded;
};

class EdgeBreaker {
public:
    EdgeBreaker(const PlaneTable& planes, std::span<const Spot> spots)
        : planes_(planes), spots_(spots), tree_({}) {
        for (std::uint32_t i = 0; i < spots.size(); ++i) {
            const Box box{spots[i].position, spots[i].position};
            tree_.insert(tree_.part_for(box), {box, i});
        }
        tree_.balance([](LumpId, PartId) {});
    }

    /// Appends the spots that lie between the ends of an edge, in order.
    void append_between(const Spot& from, const Spot& to, std::vector<Vec3>& ring) const {
        const Box rounded = box_of(to_double(from.rounded), to_double(to.rounded));
        const auto first = static_cast<std::ptrdiff_t>(ring.size());
        tree_.find(expanded(box_of(from.position, to.position), planes_.tolerance()), [&](std::uint32_t i) {
            const Spot& spot = spots_[i];
            if (spot.rounded != from.rounded && spot.rounded != to.rounded &&
                contains(rounded, to_double(spot.rounded)) &&
                planes_.side(from.triple[2], spot.triple, spot.position) == 0 &&
                planes_.side(from.triple[0], spot.triple, spot.position) == 0)
                ring.push_back(spot.rounded);
        });
        // Rounding keeps the order along each axis.
        const Vec3 way = to.rounded - from.rounded;
        std::ranges::sort(ring.begin() + first, ring.end(), {}, [&](Vec3 p) {
            return std::tuple(way.x < 0 ? -p.x : p.x, way.y < 0 ? -p.y : p.y, way.z < 0 ? -p.z : p.z);
        });
    }

private:
    static Box box_of(DVec3 a, DVec3 b) { return merged({a, a}, {b, b}); }

    const PlaneTable& planes_;
    std::span<const Spot> spots_;
    LumpTree tree_;
};

void drop_repeats(std::vector<Vec3>& ring) {
    ring.erase(std::ranges::unique(ring).begin(), ring.end());
    if (ring.front() == ring.back())
        ring.pop_back();
}

} // namespace

Mesh closed_surface(const Complex& complex, std::span<const CellId> cells, const Skins& skins) {
    const PlaneTable& planes = complex.planes;
    std::vector<const Patch*> patches;
    std::vector<Spot> spots;
    for (const CellId id : cells) {
        for (const PatchId each : complex.cell(id).patches) {
            const Patch& patch = complex.patch(each);
            if (!patch.bare())
                continue;
            patches.push_back(&patch);
            for (std::size_t i = 0; i < patch.shape.corners.size(); ++i) {
                const Triple triple = patch.shape.triple(i);
                spots.push_back({triple, planes.position(triple),
                                 exact::rounded(planes.exact_point(triple), planes.unit())});
            }
        }
    }

    const EdgeBreaker breaker(planes, spots);
    Mesh mesh;
    std::vector<Vec3> ring;
    const Spot* corners = spots.data();
    for (const Patch* patch : patches) {
        const std::size_t count = patch->shape.corners.size();
        DVec3 sum;
        ring.clear();
        for (std::size_t i = 0; i < count; ++i) {
            sum = sum + corners[i].position;
            ring.push_back(corners[i].rounded);
            breaker.append_between(corners[i], corners[patch->shape.after(i)], ring);
        }
        corners += count;

        // A fan from a corner would have triangles with no area along a broken edge.
        const Vec3 center = to_float(sum / static_cast<double>(count));
        const bool from_center = ring.size() > count && std::ranges::find(ring, center) == ring.end();
        drop_repeats(ring);
        if (ring.size() < 3)
            continue;
        if (from_center)
            ring.insert(ring.begin(), center);
        skins.draw(complex, complex.cell(patch->back), *patch, ring, from_center, mesh);
    }
    return mesh;
}

} // namespace scree::convex
