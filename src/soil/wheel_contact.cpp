#include "soil/wheel_contact.h"

#include "core/trig.h"
#include "ground/cave_wheel.h"
#include "ground/footing.h"
#include "ground/window.h"
#include "soil/contact_patch.h"

namespace scree {
namespace {

/// A layer with less softness than this is part of the firm base.
constexpr float hard_layer = 0.25f;
/// A wheel rolls over most of what a wall of its size would have to push. Fitted: see docs/soil.md.
constexpr float forward_ploughing = 0.15f;

bool is_possible(const WheelContactQuery& q) {
    const auto within = [](float value, float max) { return value >= 0 && value <= max; };
    return is_possible(q.wheel) && within(q.load, 3e7f) && within(q.stiffness, 1e15f) &&
           within(length(q.velocity), 1e4f) && within(std::abs(q.spin), 1e7f) && within(q.dt, 1e6f) &&
           within(q.churn, 100) && within(q.gravity, 1e4f);
}

/// Caves hide the samples in their mouths, and those of a roof above `ceiling`.
void gather_patch(const HeightField& field, const BekkerFrame& frame, const BekkerTire& tire, Height base,
                  const std::optional<CaveView>& caves, double ceiling, const PatchKernels& kernels,
                  ContactPatch& patch) {
    const int level = frame.level();
    const Rect samples = frame.footprint(tire);
    if (samples.empty())
        return;
    for_each_tile_part(Window::aligned(samples), [&](int tile_x, int tile_z, Rect part) {
        const Tile* tile = level == 0 ? field.levels[0].find(tile_x, tile_z) : nullptr;
        const HotTile* source = tile ? tile->hot.get() : nullptr;
        const int first = index_in_tile(part.x0, part.z0);
        HotTile storage;
        if (!source) {
            field.sample_surface(level, {&storage.height[first], part, tile_cells});
            field.sample_column(level, {&storage.rest[first], part, tile_cells},
                                {&storage.floor[first], part, tile_cells},
                                {&storage.soil[first], part, tile_cells});
            source = &storage;
        }
        if (caves) {
            if (source != &storage)
                storage.soil = source->soil;
            hide_samples_in_caves(*caves, level, {&source->height[first], part, tile_cells}, ceiling,
                                  [&](int x, int z) { storage.soil[index_in_tile(x, z)] = no_soil; });
        }
        kernels.gather(tire,
                       {&source->height[first], &source->rest[first], &source->floor[first],
                        &(caves ? storage : *source).soil[first], part.columns(), part.rows(),
                        frame.place(part, level)},
                       base, patch);
    });
}

/// Speeds in m/s, in the frame of a wheel that moves, or if it does not, spins, forward.
struct Motion {
    Motion(const BekkerFrame& frame, const BekkerTire& tire, const WheelContactQuery& query) {
        const Vec3 hub = frame.in_frame(to_double(query.velocity));
        sign = tire.direction != 0 ? tire.direction : std::copysign(1.0f, query.spin);
        tread = sign * query.spin * tire.radius;
        travel = sign * hub.x;
        sideways = hub.y;
        fastest = std::max({std::abs(tread), std::abs(travel), std::abs(sideways), 1e-6f});
    }

    float slip() const { return std::min(std::abs(tread - travel) / fastest, 1.0f); }

    float sign, tread, travel, sideways, fastest;
};

/// Churn follows the slip, over about a radius of tread, and only travel brings a wheel to fresh ground. It
/// goes on rising under a wheel that is nearly spinning on the spot, or that spins fast enough to fling soil
/// out.
float next_churn(const WheelContactQuery& query, const Motion& motion) {
    const float radius = query.wheel.radius;
    const float slip = motion.slip();
    const float renewing = query.churn < slip ? motion.fastest : std::abs(motion.travel);
    const float churn =
        query.churn + (slip - query.churn) * std::min(1.5f * renewing * query.dt / radius, 1.0f);

    const float spinning = std::max(std::abs(motion.tread) - std::abs(motion.travel), 0.0f);
    const float milling = 0.5f * std::max(slip - 0.9f, 0.0f) * spinning;
    const float flinging = 0.4f * std::max(spinning - 2 * std::sqrt(query.gravity * radius), 0.0f);
    return std::min(churn + (milling + flinging) * std::min(query.dt, 1.0f) / radius, 6.0f);
}

struct Balance {
    float sink, soil_force;
    bool on_base;
};

/// Finds where the soil's force, which rises as the wheel sinks, meets the load, which falls. Newton's
/// method, kept within a bracket since the force has corners.
template <class SoilForce>
Balance balance(float load, float stiffness, float low, float base, float reach,
                const SoilForce& soil_force) {
    float high = std::min(base, reach);
    low = std::min(low, high);
    bool high_tried = false;
    float sink = low < 0 ? std::min(0.0f, high) : std::min(low + reach / 16, high);
    for (int iteration = 0;; ++iteration) {
        const PatchBearing force = soil_force(sink);
        const float excess = force.sum - (load - stiffness * sink);
        if (excess < 0 && sink == high && !high_tried)
            return {sink, force.sum, sink == base};
        (excess < 0 ? low : high) = sink;
        high_tried = high_tried || excess >= 0;

        const float next = sink - excess / std::max(force.growth + stiffness, 1e-9f);
        if (std::abs(excess) <= 2e-3f * force.sum && next >= low && next <= high)
            return {next, force.sum + force.growth * (next - sink), false};
        if (iteration == 24 || high - low < 1e-6f)
            return {sink, force.sum, false};
        const bool inside = next > low && next < high && iteration % 6 != 5;
        sink = inside ? next : (low + high) / 2;
        if (next >= high && !high_tried)
            sink = high;
    }
}

/// Rankine's passive force on a wall `depth` deep, for each metre of its length.
float wall_force(const Bekker& soil, float friction, float depth, float gravity) {
    const float root = friction + std::sqrt(1 + friction * friction); // tan(45° + angle / 2)
    return soil.ploughing *
           (2 * soil.cohesion * root * depth + soil.density * gravity * root * root * depth * depth / 2);
}

} // namespace

Height firm_base(const Strata& strata) {
    for (int layer = 0; layer < strata.count; ++layer)
        if (strata.materials[layer].softness < hard_layer)
            return layer == 0 ? strata.depth : strata.bottoms[layer - 1];
    return 0;
}

std::optional<WheelContact> wheel_contact(const HeightField& field, std::span<const Soil> soils,
                                          const WheelContactQuery& query) {
    const DVec3 axle = normalized(rotate(query.pose.rotation, DVec3{1, 0, 0}));
    return wheel_contact(field, soils, query.pose.position - field.grid.origin(), axle, query);
}

std::optional<WheelContact> wheel_contact(const HeightField& field, std::span<const Soil> soils, DVec3 center,
                                          DVec3 axle, const WheelContactQuery& query) {
    const Grid& grid = field.grid;
    const DVec3 direction = normalized(to_double(query.direction));
    if (!is_possible(query) || !(length(center) < 1e11) || !is_finite(axle) || !is_finite(direction))
        return std::nullopt;
    const int soil_index = field.map.soil_at(grid.to_fine(horizontal(center)));
    if (soils[soil_index].model != SoilModel::bekker)
        return std::nullopt;
    const Bekker& soil = *soils[soil_index].bekker;

    // The floor of a cave is rigid, so a wheel that reaches it is left to the cast.
    const std::optional<CaveView> caves = caves_by_wheel(field, query.wheel, center);
    const double ceiling = center.y + query.wheel.radius;
    if (caves && caves->depth(grid.origin() + center) > query.wheel.radius)
        return std::nullopt;

    const Footing footing = footing_under(field, query.wheel, center, axle);
    const BekkerFrame frame(grid, query.wheel, center, axle, footing.rest_normal);
    const auto approach = static_cast<float>(-dot(direction, frame.axes().up));
    if (!frame.upright() || approach < 0.3f)
        return std::nullopt;
    const BekkerTire tire = frame.tire(to_double(query.velocity));
    const PatchKernels kernels = patch_kernels(field.scalar);
    ContactPatch patch;
    gather_patch(field, frame, tire, firm_base(field.strata[soil_index]), caves, ceiling, kernels, patch);

    const float stiffness = query.stiffness / approach;
    const float touch = std::min(patch.to_touch, patch.to_base);
    if (touch > 2 * tire.radius || query.load - stiffness * touch < 0)
        return std::nullopt;

    // A wheel's load goes as its sinkage to the power n + 1/2, so this much less pressure sinks it as stated.
    const Motion motion(frame, tire, query);
    const float churn = next_churn(query, motion);
    const auto pressure = static_cast<float>((soil.kc / query.wheel.width + soil.kphi) /
                                             power(1 + soil.slip_sinkage * churn, soil.n + 0.5));
    const auto cell_area = static_cast<float>(grid.cell_area(frame.level()) / frame.axes().up.y);
    const Balance rest =
        balance(query.load, stiffness, touch, patch.to_base, touch + 2 * tire.radius, [&](float sink) {
            const PatchBearing sums = kernels.bear(tire, patch, soil.n, sink);
            return PatchBearing{sums.sum * pressure * cell_area, sums.growth * pressure * cell_area};
        });

    if (const double travel = rest.sink / approach;
        caves && wheel_distance_to_wall(*caves, query.wheel, center, axle, direction, travel) <= travel)
        return std::nullopt;

    const SinCos angle = sin_cos(soil.friction_angle);
    const auto friction = static_cast<float>(angle.sin / angle.cos);
    const ShearSums shear = kernels.shear(tire, patch,
                                          {motion.sign, motion.tread / motion.fastest,
                                           motion.travel / motion.fastest, motion.sideways / motion.fastest,
                                           pressure, soil.n, soil.cohesion, friction, soil.shear_modulus},
                                          rest.sink);

    WheelContact contact{.distance = rest.sink / approach,
                         .load = std::max(query.load - stiffness * rest.sink, 0.0f),
                         .sinkage =
                             std::max(tire.radius * tire.cos_camber + rest.sink - footing.rest_gap, 0.0f),
                         .normal = footing.normal,
                         .rest_normal = footing.rest_normal,
                         .material = footing.material,
                         .on_firm_base = rest.on_base,
                         .churn = churn};

    // What the soil cannot carry rests on the base, which grips by plain friction.
    const Strata& layers = field.strata[soil_index];
    const Material& base = layers.materials[layers.exposed_layer(firm_base(layers))];
    const float on_base = rest.on_base ? std::max(contact.load - rest.soil_force, 0.0f) : 0;
    const auto developed = [&](float slide) { return std::clamp(4 * slide / motion.fastest, -1.0f, 1.0f); };
    const float base_grip = base.grip * on_base;
    contact.traction =
        motion.sign * (shear.along_tread * cell_area + base_grip * developed(motion.tread - motion.travel));
    contact.free_traction = shear.without_slip * cell_area;
    contact.max_traction = shear.limit * cell_area + base_grip;

    const float face = std::clamp(rest.sink - patch.to_soil, 0.0f, tire.radius);
    const float rolling =
        forward_ploughing * query.wheel.width * wall_force(soil, friction, face, query.gravity) +
        base.rolling_resistance * on_base;
    const float ahead =
        std::max(shear.pressure_ahead + shear.along_tread - shear.forward, 0.0f) * cell_area + rolling;
    const float behind = shear.pressure_behind * cell_area + (tire.direction == 0 ? rolling : 0);
    contact.resistance_ahead = motion.sign > 0 ? ahead : behind;
    contact.resistance_behind = motion.sign > 0 ? behind : ahead;

    // The buried part of the wheel's side is a segment of a circle: two thirds of its chord times its depth.
    const float buried = std::min(contact.sinkage, tire.radius);
    const float side_wall = 4.0f / 3 * std::sqrt(buried * (2 * tire.radius - buried)) *
                            wall_force(soil, friction, buried, query.gravity);
    const float along_axle = dot(frame.axes().side, axle) < 0 ? -1.0f : 1.0f;
    contact.lateral_force =
        along_axle * (shear.sideways * cell_area - (side_wall + base_grip) * developed(motion.sideways));
    contact.max_lateral_force = contact.max_traction + side_wall;
    return contact;
}

} // namespace scree
