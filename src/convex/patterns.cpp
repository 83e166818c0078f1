#include "convex/patterns.h"

#include "convex/frame.h"
#include "core/trig.h"

namespace scree::convex {
namespace {

constexpr int disc_sides = 16;

Frame frame_of(const Hit& hit) {
    return Frame::facing(hit.position, normalized(to_double(hit.direction)));
}

PlaneId plane_of(PlaneTable& planes, const Frame& frame, DVec3 local_normal, double distance) {
    return planes.add(frame.direction(local_normal), frame.point(local_normal * distance));
}

} // namespace

std::array<Cutter, 2> punch_cutters(const Hit& hit, PlaneTable& planes) {
    const Frame frame = frame_of(hit);
    const PlaneId floor = plane_of(planes, frame, {0, 0, 1}, hit.depth);
    const PlaneId roof = plane_of(planes, frame, {0, 0, -1}, hit.radius);
    const auto square = [&](double cos, double sin) {
        const auto side = [&](double x, double y) { return plane_of(planes, frame, {x, y, 0}, hit.radius); };
        return Cutter{{floor, side(cos, sin), side(-cos, -sin), side(-sin, cos), side(sin, -cos), roof},
                      2 * hit.radius};
    };
    return {square(1, 0), square(std::numbers::sqrt2 / 2, std::numbers::sqrt2 / 2)};
}

Box punch_bounds(const Hit& hit) {
    const Frame frame = frame_of(hit);
    const DVec3 back = frame.point({0, 0, -hit.radius});
    const DVec3 end = frame.point({0, 0, hit.depth});
    const auto spread = [&](double lean) {
        return hit.radius * std::sqrt(2 * std::max(0.0, 1 - lean * lean));
    };
    const DVec3 side{spread(frame.axes[2].x), spread(frame.axes[2].y), spread(frame.axes[2].z)};
    return merged({back - side, back + side}, {end - side, end + side});
}

void slice(Complex& complex, std::vector<CellId>& cells, const Hit& hit) {
    PlaneTable& planes = complex.planes;
    const Frame frame = frame_of(hit);
    const PlaneId blade = plane_of(planes, frame, {0, 0, 1}, 0);
    const auto crosses = [&](CellId id) {
        return complex.knife.measure(planes, complex.cell(id).shape, blade).crosses();
    };
    const auto on_blade = [&](PlaneId plane) { return coincide(plane, blade); };
    std::erase_if(cells, [&](CellId id) {
        return !crosses(id) && std::ranges::none_of(complex.cell(id).shape.faces, on_blade);
    });

    Cutter disc{{}, 2 * hit.radius};
    for (int i = 0; i < disc_sides; ++i) {
        const auto [sin, cos] = sin_cos(2 * std::numbers::pi * i / disc_sides);
        disc.planes.push_back(
            plane_of(planes, frame, {cos, sin, 0}, hit.radius * sin_cos(std::numbers::pi / disc_sides).cos));
    }
    std::vector<CellId> within;
    complex.divide(cells, disc, within);

    for (const CellId id : within) {
        if (crosses(id))
            complex.split(id, blade);
        for (const PatchId each : complex.cell(id).patches) {
            Patch& patch = complex.patch(each);
            if (!patch.bare() && on_blade(patch.shape.plane)) {
                patch.cracked = true;
                complex.touch(id);
            }
        }
    }
}

} // namespace scree::convex
