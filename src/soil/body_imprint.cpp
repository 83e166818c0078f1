#include "soil/body_imprint.h"

#include "core/fail.h"
#include "ground/region_edits.h"
#include "soil/input_checks.h"
#include "soil/share_out.h"

namespace scree {
namespace {

/// Bounds a window.
constexpr double max_cells_across = 1024;
constexpr double max_poses = 64;
/// m. Pressed soil this near a body bears on it, as if it had sprung back. Without that, every tremor of a
/// resting body would cut its mark a little deeper.
constexpr float spring_back = 0.002f;
/// m. Berms bear nothing, but wheels may be holding the body up, so it goes no further into them at a time.
constexpr double berm_bite = 0.05;
/// m left between a berm and the part of a body that overhangs it.
constexpr double berm_gap = 0.01;
constexpr float far = ShapeColumns::clear;

/// Bekker's b: the radius of what is round, or else the narrower side of the face that looks down.
double plate_width(const QuantizedShape& shape, Quat rotation) {
    if (shape.radius > 0)
        return shape.radius;
    const DVec3 size = shape.local.max - shape.local.min;
    const Vec3 up = rotate(inverse(rotation), Vec3{0, 1, 0});
    if (std::abs(up.y) >= std::max(std::abs(up.x), std::abs(up.z)))
        return std::min(size.x, size.z);
    return std::min(size.y, std::abs(up.x) > std::abs(up.z) ? size.z : size.x);
}

float evaluate(const Ramps& ramps, float x) {
    float y = ramps.first;
    for (const Ramps::Segment& segment : std::span(ramps.segments).first(ramps.count))
        y += std::clamp(x - segment.from, 0.0f, segment.length) * segment.slope;
    return y;
}

/// Turns zeros among `far`s into distances from the nearest zero, by way of neighbours: one pass down and one
/// back.
void spread_distances(const Lattice& lattice, Block<float> distances) {
    const Rect r = distances.rect;
    constexpr std::array<std::array<int, 2>, 4> earlier{{{-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
    std::array<float, 4> lengths{};
    std::ranges::transform(earlier, lengths.begin(), [&](std::array<int, 2> step) {
        return static_cast<float>(length(lattice.column_step * step[0] + lattice.row_step * step[1]));
    });
    const auto relax = [&](int x, int z, int way) {
        for (int k = 0; k < 4; ++k)
            if (const int nx = x + way * earlier[k][0], nz = z + way * earlier[k][1]; r.contains(nx, nz))
                distances(x, z) = std::min(distances(x, z), distances(nx, nz) + lengths[k]);
    };
    for_each(r, [&](int x, int z) { relax(x, z, 1); });
    for_each(r, [&](int x, int z) { relax(r.x0 + r.x1 - 1 - x, r.z0 + r.z1 - 1 - z, -1); });
}

} // namespace

Result<QuantizedBody> QuantizedBody::create(const BodyImprint& imprint, const Grid& grid,
                                            ShapeStore& shapes) {
    SCREE_TRY(check(imprint));
    const Result<QuantizedShape> shape = shapes.add(imprint.shape, "imprint.shape");
    SCREE_TRY(shape);
    const DVec3 size = shape->local.max - shape->local.min;
    if (const double longest = std::max({size.x, size.y, size.z});
        longest > max_cells_across * grid.soil_cell())
        return fail(ErrorCode::over_limit,
                    "imprint.shape may be at most {} soil cells across, which is {:g} m, not {:g} m",
                    max_cells_across, max_cells_across * grid.soil_cell(), longest);
    return QuantizedBody{*shape, quantized(imprint.from, grid), quantized(imprint.to, grid),
                         quantized(imprint.load), quantized(imprint.impact)};
}

void BodyPresser::sweep(HeightField& field, Soils soils, const QuantizedBody& body,
                        std::span<const HalfSpace> faces) {
    // No point of the body goes further from one pose to the next than the marks of the two overlap.
    const Box& local = body.shape.local;
    const Quat turn = body.to.rotation * inverse(body.from.rotation);
    const double travel =
        length(body.to.position - body.from.position) +
        2 * length(Vec3{turn.x, turn.y, turn.z}) * std::max(length(local.min), length(local.max));
    const DVec3 size = local.max - local.min;
    const double spacing = std::max(2 * field.grid.soil_cell(), std::min({size.x, size.y, size.z}) / 8);
    const int poses = 1 + static_cast<int>(std::min(travel / spacing, max_poses - 1));

    QuantizedBody now = body;
    for (int pose = 1; pose <= poses; ++pose) {
        now.to = between(body.from, body.to, 1.0 * pose / poses);
        if (press(field, soils, now, faces))
            now.impact = 0;
    }
}

bool BodyPresser::press(HeightField& field, Soils soils, const QuantizedBody& body,
                        std::span<const HalfSpace> faces) {
    const Grid& grid = field.grid;
    const Box box = body.shape.bounds(body.to);
    const int soil = field.map.soil_at(grid.to_fine(horizontal(body.to.position)));
    const SoilTable& table = soils.tables[soil];
    const Area area = area_under(grid, expanded(box, table.berm_width + 2 * grid.soil_cell()));
    const Rect samples = grid.samples_around(area, 0);
    if (samples.empty())
        return false;
    const HeightRange ground = field.bounds.range(field.leaves_of(area));
    if (box.min.y - BodyImprint::reach > to_metres(ground.high) ||
        box.max.y + BodyImprint::reach < to_metres(ground.low))
        return false;

    field.hot_tiles.warm(samples, 0, [](int) {});
    window_.load(field, samples);
    columns_.trace(body.shape, faces, body.to, grid, 0, window_.rect, field.scalar);
    widen_underside();
    const std::optional<double> lowering =
        solve_lowering(field, soils.given[soil].bekker.value_or(Bekker{}), body);
    if (!lowering)
        return false;

    const double y = body.to.position.y - *lowering;
    const std::int64_t removed = cut(field, y);
    if (removed == 0)
        return true;
    const std::int64_t heaped =
        heap(grid, table, y, static_cast<std::int64_t>(static_cast<double>(removed) * table.heaped_share));
    window_.store(field);
    field.ledger.displace(removed, heaped);
    note_change(field, 0, changed_, 0);
    return true;
}

/// The surface between samples is triangles, so a body fits its mark only if the samples round it go down
/// too.
void BodyPresser::widen_underside() {
    const int size = static_cast<int>(window_.rect.size());
    const int columns = window_.rect.columns();
    const std::vector<float>& low = columns_.low;
    weights_.resize(size);
    for (int row = 0; row < size; row += columns) {
        const int last = row + columns - 1;
        weights_[row] = std::min(low[row], low[row + 1]);
        for (int i = row + 1; i < last; ++i)
            weights_[i] = std::min({low[i - 1], low[i], low[i + 1]});
        weights_[last] = std::min(low[last - 1], low[last]);
    }
    underside_ = weights_;
    for (int i = columns; i < size; ++i)
        underside_[i] = std::min(underside_[i], weights_[i - columns]);
    for (int i = columns; i < size; ++i)
        underside_[i - columns] = std::min(underside_[i - columns], weights_[i]);
}

Height BodyPresser::base(const HeightField& field, int i) const {
    return std::max(window_.floor[i],
                    field.strata[window_.soil[i]].rigid_top(window_.height[i], window_.floor[i]));
}

std::optional<double> BodyPresser::solve_lowering(const HeightField& field, const Bekker& bekker,
                                                  const QuantizedBody& body) {
    const double modulus = bekker.kc / plate_width(body.shape, body.to.rotation) + bekker.kphi;
    bearing_.reset(std::max(modulus, 0.0) * field.grid.cell_area(0), bekker.n, field.scalar);
    double touch = far;  // The lowering at which the body first meets the ground,
    double bottom = far; // and at which it meets what cannot yield.
    bool in_the_open = false;
    for (int i = 0; i < window_.rect.size(); ++i) {
        if (columns_.low[i] == far || window_.soil[i] == no_soil)
            continue;
        const auto above_pose = [&](Height height) { return to_metres(height) - body.to.position.y; };
        const double surface = above_pose(window_.height[i]);
        in_the_open = in_the_open || surface < columns_.high[i] + BodyImprint::reach;
        touch = std::min(touch, underside_[i] - surface);
        bottom = std::min(bottom, columns_.low[i] - above_pose(base(field, i)));
        bearing_.add(static_cast<float>(underside_[i] - surface) - spring_back,
                     static_cast<float>(above_pose(window_.rest[i]) - columns_.low[i]));
    }
    // Ground that is above all of a body is a roof over it.
    if (!in_the_open || touch > BodyImprint::reach || body.load + body.impact == 0)
        return std::nullopt;
    if (const double bite = std::max(touch, 0.0) + berm_bite; bite < bottom && bearing_.force(bite) == 0)
        return bite;
    const double settled = bearing_.settle(body.load, std::min(touch, bottom), bottom);
    return bearing_.absorb(body.load, body.impact, settled, bottom);
}

std::int64_t BodyPresser::cut(const HeightField& field, double y) {
    const Rect rect = window_.rect;
    distances_.assign(rect.size(), far);
    std::int64_t removed = 0;
    for (int i = 0; i < rect.size(); ++i) {
        const double underside = (y + underside_[i]) * heights_per_metre;
        // One `Height` is within what the lowering is solved to.
        if (underside >= window_.height[i] - 1 || window_.soil[i] == no_soil)
            continue;
        const auto height = static_cast<Height>(std::max<double>(std::floor(underside), base(field, i)));
        if (height < window_.height[i]) {
            removed += std::exchange(window_.height[i], height) - height;
            distances_[i] = 0;
        }
    }
    const Block<float> distances(distances_.data(), rect);
    changed_ = bounding(rect, [&](int x, int z) { return distances(x, z) == 0; });
    return removed;
}

std::int64_t BodyPresser::heap(const Grid& grid, const SoilTable& soil, double y, std::int64_t volume) {
    if (volume == 0)
        return 0;
    const Area reach = area_under(grid, expanded({}, soil.berm_width));
    const Rect ring = changed_.grown(1 + static_cast<int>(std::max(reach.max.x, reach.max.z))) & window_.rect;
    spread_distances(grid.lattice(0), Block(distances_.data(), window_.rect).part(ring));

    // Nothing is heaped into a mark, which may have a neighbour of this body in it.
    const auto room = [&](int i) {
        const Height offset = window_.height[i] - window_.rest[i];
        const double headroom = (y + underside_[i] - berm_gap) * heights_per_metre - window_.height[i];
        return offset < 0 || window_.soil[i] == no_soil
                   ? 0
                   : std::max(std::min<double>(soil.berm_height - offset, headroom), 0.0);
    };
    for (int i = 0; i < window_.rect.size(); ++i) {
        const double space = distances_[i] < soil.berm_width ? room(i) : 0;
        weights_[i] = space == 0 ? 0
                                 : std::max(evaluate(soil.berm_profile, distances_[i]), 0.0f) *
                                       static_cast<float>(std::min(2 * space / soil.berm_height, 1.0));
    }
    std::int64_t heaped = 0;
    share_out(volume, weights_, [&](int i, std::int64_t part) {
        const auto rise = static_cast<Height>(std::min(static_cast<double>(part), room(i)));
        window_.height[i] += rise;
        heaped += rise;
    });
    changed_ = ring & grid.extent(0);
    return heaped;
}

} // namespace scree
