#include "repair/thicken.h"

namespace scree::mending {
namespace {

/// Thicknesses. A sharper fold would throw a spike.
constexpr double longest_mitre = 3;

/// The step that comes nearest to moving each of some planes by 1, by least squares.
class Mitre {
public:
    void add(DVec3 normal) {
        squares_ = squares_ + outer(normal);
        sum_ = sum_ + normal;
        count_ += 1;
    }

    DVec3 step() const {
        // A slight pull toward the mean normal settles the directions that the planes leave free.
        const double pull = 1e-7 * count_;
        const Symmetric m = squares_ + Symmetric{pull, pull, pull};
        const DVec3 mean = unit(sum_);
        const DVec3 rest = sum_ - squares_ * mean;
        const DVec3 x{m.xx, m.xy, m.xz};
        const DVec3 y{m.xy, m.yy, m.yz};
        const DVec3 z{m.xz, m.yz, m.zz};
        const DVec3 change{dot(rest, cross(y, z)), dot(rest, cross(z, x)), dot(rest, cross(x, y))};
        const DVec3 step = mean + change / dot(x, cross(y, z));
        return is_finite(step) && length(step) <= longest_mitre ? step : mean;
    }

private:
    Symmetric squares_;
    DVec3 sum_;
    double count_ = 0;
};

} // namespace

void thicken(Surface& surface, std::span<const Index> faces, std::span<const Rim> rims, double thickness) {
    std::vector<Index> fronts;
    for (const Index face : faces)
        fronts.insert(fronts.end(), surface.faces[face].points.begin(), surface.faces[face].points.end());
    std::ranges::sort(fronts);
    fronts.erase(std::ranges::unique(fronts).begin(), fronts.end());
    const auto place = [&](Index point) {
        return static_cast<Index>(std::ranges::lower_bound(fronts, point) - fronts.begin());
    };

    std::vector<Mitre> mitres(fronts.size());
    for (const Index face : faces)
        for (const Index point : surface.faces[face].points)
            mitres[place(point)].add(unit(surface.area_vector(surface.faces[face])));
    const auto first_back = static_cast<Index>(surface.points.size());
    for (std::size_t i = 0; i < fronts.size(); ++i)
        surface.points.push_back(to_float(surface.at(fronts[i]) - mitres[i].step() * thickness));
    const auto behind = [&](Index point) { return first_back + place(point); };

    for (const Index index : faces) {
        const Face front = surface.faces[index];
        Face back{.facet = front.facet, .shell = front.shell};
        for (int k = 0; k < 3; ++k) {
            back.points[2 - k] = behind(front.points[k]);
            back.vertices[2 - k] = surface.vertex_like(front.vertices[k]);
        }
        surface.faces.push_back(back);
    }
    for (const auto& [shell, from, to, side] : rims) {
        const Face front = surface.faces[side / 3];
        const Index a = surface.vertex_like(front.vertices[next_corner(side % 3)]);
        const Index b = surface.vertex_like(front.vertices[side % 3]);
        surface.faces.push_back({{from, to, behind(to)}, {a, b, b}, front.facet, none, shell});
        surface.faces.push_back({{from, behind(to), behind(from)}, {a, b, a}, front.facet, none, shell});
    }
}

} // namespace scree::mending
