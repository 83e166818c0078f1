#include "csg/slabs.h"

namespace scree::csg {
namespace {

constexpr Index least_spokes = 32;
/// In steps. It is far more than doubles lose.
constexpr double margin = 2;

} // namespace

std::vector<std::uint8_t> find_hubs(const Brep& soup) {
    struct Fan {
        DVec3 normal;
        Index spokes = 0, turns = 0;
        bool sound = true;
    };
    std::vector<Fan> fans(soup.points.size());
    std::vector<std::uint8_t> users(soup.edges.size());
    for (const Face& face : soup.faces) {
        for (const Use use : soup.uses_of(face)) {
            Fan& fan = fans[soup.tail(use)];
            fan.normal = fan.normal + soup.planes[face.plane].normal;
            ++fan.spokes;
            ++users[edge_of(use)];
        }
    }
    for (const Face& face : soup.faces) {
        const std::span<const Use> uses = soup.uses_of(face);
        for (int i = 0; i < 3; ++i) {
            Fan& fan = fans[soup.tail(uses[i])];
            if (fan.spokes < least_spokes)
                continue;
            const DVec3 across = cross(fan.normal, on_axis((longest_axis(fan.normal) + 1) % 3, 1.0));
            const auto ahead = [&](Use use) {
                return dot(across, soup.points[soup.head(use)].at - soup.points[soup.tail(uses[i])].at) > 0;
            };
            fan.turns += !ahead(uses[i]) && ahead(uses[(i + 1) % 3]) ? 1 : 0;
            fan.sound = fan.sound && users[edge_of(uses[i])] == 2 &&
                        dot(fan.normal, soup.planes[face.plane].normal) > 1e-3 * fan.spokes;
        }
    }
    std::vector<std::uint8_t> hubs(fans.size());
    std::ranges::transform(fans, hubs.begin(), [](const Fan& fan) { return fan.sound && fan.turns == 1; });
    return hubs;
}

Slabs::Node Slabs::along_face(const Brep& soup, const Face& face) {
    DVec3 longest;
    for (const Use use : soup.uses_of(face)) {
        const DVec3 side = soup.points[soup.head(use)].at - soup.points[soup.tail(use)].at;
        if (dot(side, side) > dot(longest, longest))
            longest = side;
    }
    longest = normalized(longest);
    const DVec3 normal = soup.planes[face.plane].normal;
    return {{Slab{cross(normal, longest)}, Slab{normal}, Slab{longest}}};
}

void Slabs::build(const BoxTree& tree, const Brep& soup) {
    const std::vector<std::uint8_t> hubs = find_hubs(soup);
    const std::span<const BoxTree::Node> boxes = tree.nodes();
    nodes_.resize(boxes.size());
    for (Index i = size_of(boxes); i-- > 0;) {
        const auto under = boxes.subspan(i, boxes[i].end - i);
        const auto is_leaf = [](const BoxTree::Node& box) { return box.item != none; };
        const Face& middle = soup.faces[std::ranges::find_if(under.subspan(under.size() / 2), is_leaf)->item];
        Node node = along_face(soup, middle);
        for (const BoxTree::Node& box : under) {
            if (!is_leaf(box))
                continue;
            for (const Index corner : soup.triangles[soup.faces[box.item].first_triangle]) {
                for (Slab& slab : node.slabs) {
                    const double height = dot(slab.normal, soup.points[corner].at);
                    slab.min = std::min(slab.min, height - margin);
                    slab.max = std::max(slab.max, height + margin);
                }
                if (under.size() == 1 && hubs[corner] != 0)
                    node.hub = corner;
            }
        }
        if (under.size() > 1 && nodes_[i + 1].hub == nodes_[boxes[i + 1].end].hub)
            node.hub = nodes_[i + 1].hub;
        nodes_[i] = node;
    }
}

bool Slabs::may_cross(Index node, Index leaf, const std::array<DVec3, 3>& corners) const {
    if (nodes_[leaf].hub != none && nodes_[leaf].hub == nodes_[node].hub)
        return false;
    return std::ranges::all_of(nodes_[node].slabs, [&](const Slab& slab) {
        const double a = dot(slab.normal, corners[0]);
        const double b = dot(slab.normal, corners[1]);
        const double c = dot(slab.normal, corners[2]);
        return std::min({a, b, c}) <= slab.max && std::max({a, b, c}) >= slab.min;
    });
}

bool Slabs::may_meet(Index node, DVec3 point, DVec3 line) const {
    double enters = -std::numeric_limits<double>::infinity();
    double leaves = -enters;
    for (const Slab& slab : nodes_[node].slabs) {
        const double height = dot(slab.normal, point);
        const double climb = dot(slab.normal, line);
        const double run = 1 / (std::abs(climb) > 1e-30 ? climb : 1e-30);
        const double a = (slab.min - height) * run;
        const double b = (slab.max - height) * run;
        enters = std::max(enters, std::min(a, b));
        leaves = std::min(leaves, std::max(a, b));
    }
    return enters <= leaves;
}

} // namespace scree::csg
