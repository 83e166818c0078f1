#include "soil/wheel_imprint.h"

#include "ground/footing.h"
#include "soil/cut_furrow.h"
#include "soil/heap_rings.h"
#include "soil/press_samples.h"
#include "soil/wheel_contact.h"

namespace scree {
namespace {

/// Poses a fifth of a radius apart leave scallops of half a percent of it.
constexpr double poses_per_radius = 5;
constexpr int poses_per_stroke = 3;
/// In shoulder widths from the tread's flat: how far a deep rut's wall leans out, and where the berm starts.
constexpr float wall_reach = 3.5f, berm_start = 2;

using Place = QuantizedImprint::Place;

float depth_per_pass(const GraphPair& graphs, float speed, float load) {
    return graphs.displacement(speed) * graphs.load_multiplier(load);
}

/// Step 4, as an area in the wheel's plane: each cause's depth times the distance over which it acted.
/// Counting by distance, not by update, is what makes a rut the same at any step rate, and a parked wheel
/// stay put.
double displaced_area(const QuantizedImprint& imprint, const Soil& soil, double travel, double dt) {
    const float load = imprint.load();
    const float closing = std::max(imprint.normal_speed(), 0.0f);
    const float spinning = std::abs(imprint.longitudinal_slip());
    const float sliding = std::abs(imprint.lateral_slip());
    return depth_per_pass(soil.normal_speed, closing, load) * (travel + closing * dt) +
           depth_per_pass(soil.longitudinal_slip, spinning, load) * (spinning * dt) +
           depth_per_pass(soil.lateral_slip, sliding, load) * (sliding * dt);
}

/// Only a wheel that spins several times faster than it travels throws soil into its own lane.
float throw_back(float slip, double speed) {
    const auto share = static_cast<float>(std::abs(slip) / (std::abs(slip) + speed + 1e-6));
    return std::copysign(std::max(share * 4 - 3, 0.0f), slip);
}

Place between(const Place& from, const Place& to, double t) {
    const DVec3 last_axle = dot(from.axle, to.axle) < 0 ? -from.axle : from.axle;
    return {from.center + (to.center - from.center) * t, normalized(last_axle + (to.axle - last_axle) * t)};
}

/// Steps 1 and 2, for a wheel that passes `middle` half way along `travel`.
Stroke lay_out_stroke(const Grid& grid, Wheel wheel, const Place& middle, DVec2 travel, float berm_width) {
    const WheelFrame frame(middle.axle, {0, 1, 0});
    const DVec2 forward = horizontal(frame.forward);
    const DVec2 side = horizontal(frame.side);
    const auto in_frame = [&](DVec2 v) {
        return Planar{static_cast<float>(dot(v, forward)), static_cast<float>(dot(v, side))};
    };

    Stroke stroke{.tread = Tread(wheel, frame, grid.soil_cell(), wall_reach), .travel = in_frame(travel)};
    const Tread& tread = stroke.tread;
    const Planar swept{std::abs(stroke.travel.forward) / 2, std::abs(stroke.travel.side) / 2};

    // A leaning tyre touches the ground to one side of its centre, and one that lies flat, all over.
    const float lean = tread.radius * tread.sin_camber;
    const float lying = tread.sin_camber * tread.sin_camber;
    stroke.patch_center = {0, lean * (1 - lying)};
    stroke.patch_reach =
        swept + Planar{tread.radius * (1 + lying) / 2,
                       (tread.flat + berm_start * tread.shoulder) * tread.cos_camber + lean * lying};

    const Planar under = swept + Planar{tread.radius, tread.reach()};
    const Planar rings = stroke.patch_center + stroke.patch_reach + Planar{berm_width, berm_width};
    const DVec2 ahead = grid.to_fine(forward * std::max(under.forward, rings.forward));
    const DVec2 aside = grid.to_fine(side * std::max(under.side, rings.side));
    const DVec2 reach{std::abs(ahead.x) + std::abs(aside.x), std::abs(ahead.z) + std::abs(aside.z)};
    const DVec2 center = grid.to_fine(horizontal(middle.center));
    stroke.samples = grid.samples_within({center - reach, center + reach}, 0);

    const Rect window = Window::aligned(stroke.samples);
    stroke.placement = {in_frame(grid.from_fine({window.x0 - center.x, window.z0 - center.z})),
                        in_frame(grid.from_fine({1, 0})), in_frame(grid.from_fine({0, 1}))};
    stroke.axle_height = to_height(std::clamp(middle.center.y, -max_height_metres, max_height_metres));
    return stroke;
}

/// One imprint on its way from `from` to `to`.
struct Sweep {
    const QuantizedImprint& imprint;
    const HeightField& field;
    const SweepSettings& settings;
    Place from, to;

    double distance() const { return length(horizontal(to.center - from.center)); }
    int soil_at(const Place& place) const {
        return field.map.soil_at(field.grid.to_fine(horizontal(place.center)));
    }

    /// All of stroke `index` of `count` but what presses.
    Stroke stroke(int index, int count) const {
        const Place middle = between(from, to, (index + 0.5) / count);
        const int soil = soil_at(middle);
        Stroke stroke = lay_out_stroke(field.grid, imprint.wheel(), middle,
                                       horizontal(to.center - from.center) * (1.0 / count),
                                       settings.tables[soil].berm_width);
        stroke.soil = soil;
        stroke.throw_back = throw_back(imprint.longitudinal_slip(), distance() / settings.dt);
        stroke.seed = Hasher().add(settings.seed).add(index).value();
        return stroke;
    }
};

void plan_by_graphs(const Sweep& sweep, std::vector<Stroke>& strokes) {
    const Grid& grid = sweep.field.grid;
    const Wheel wheel = sweep.imprint.wheel();
    const auto area_in = [&](int soil) {
        return displaced_area(sweep.imprint, sweep.settings.soils[soil], sweep.distance(), sweep.settings.dt);
    };

    // Enough poses that none travels far, and that none digs more than rolling a deep rut would.
    const double spacing = std::max(wheel.radius / poses_per_radius, grid.soil_cell() / 4);
    const double digging = area_in(sweep.soil_at(sweep.to)) / (spacing * spacing);
    const int poses = 1 + static_cast<int>(std::max(sweep.distance() / spacing, std::min(digging, 64.0)));
    const int count = (poses + poses_per_stroke - 1) / poses_per_stroke;

    for (int i = 0; i < count; ++i) {
        Stroke stroke = sweep.stroke(i, count);
        stroke.poses = (poses + count - 1) / count;
        stroke.displacement =
            std::min(area_in(stroke.soil) / count * wheel.width / grid.cell_area(0) / stroke.poses, 1e9);
        if (stroke.displacement > 0 && !stroke.samples.empty())
            strokes.push_back(stroke);
    }
}

/// Sinks both poses as far as the soil gives under the second, for a host that has not asked how far that is.
bool seat(Sweep& sweep) {
    const QuantizedImprint& imprint = sweep.imprint;
    const HeightField& field = sweep.field;
    const DVec3 velocity = (sweep.to.center - sweep.from.center) / sweep.settings.dt;
    const DVec3 axle = normalized(sweep.to.axle);
    const double tread = dot(velocity, WheelFrame(axle, {0, 1, 0}).forward) + imprint.longitudinal_slip();
    const double slip =
        std::abs(imprint.longitudinal_slip()) / std::max({std::abs(tread), length(velocity), 1e-6});
    const auto contact = wheel_contact(field, sweep.settings.soils, sweep.to.center, axle,
                                       {.wheel = imprint.wheel(),
                                        .load = imprint.load(),
                                        .velocity = to_float(velocity),
                                        .churn = static_cast<float>(std::min(slip, 1.0))});
    if (!contact || contact->distance > imprint.wheel().radius + contact->sinkage)
        return false;
    const auto rest = [&](const Place& place) {
        return to_metres(field.probe(field.grid.to_fine(horizontal(place.center))).rest);
    };
    sweep.to.center.y -= contact->distance;
    sweep.from.center.y = sweep.to.center.y + rest(sweep.from) - rest(sweep.to);
    return true;
}

void plan_by_bekker(const Sweep& sweep, std::vector<Stroke>& strokes) {
    const HeightField& field = sweep.field;
    const Wheel wheel = sweep.imprint.wheel();
    const DVec3 travel = sweep.to.center - sweep.from.center;
    // A furrow sweeps exactly along the wheel's heading, but only in steps across it.
    const double across = std::abs(dot(travel, sweep.to.axle));
    const double longest =
        std::max(wheel.radius * poses_per_stroke / poses_per_radius, field.grid.soil_cell());
    const int count =
        1 + static_cast<int>(std::max(sweep.distance() / longest,
                                      across / std::max(wheel.width / 2.0, field.grid.soil_cell())));

    for (int i = 0; i < count; ++i) {
        Stroke stroke = sweep.stroke(i, count);
        const Place end = between(sweep.from, sweep.to, (i + 1.0) / count);
        const BekkerFrame frame(field.grid, wheel, end.center, end.axle,
                                footing_under(field, wheel, end.center, end.axle).rest_normal);
        if (stroke.samples.empty() || !frame.upright())
            continue;
        const BekkerTire tire = frame.tire(travel / sweep.settings.dt);

        // A rolling wheel cuts only behind itself. On a slope its foot is not straight under its centre.
        const float r = wheel.radius;
        const auto tilt = static_cast<float>(r * length(horizontal(frame.axes().up)));
        const Planar reach{(tire.direction == 0 ? r : r / 2) + std::abs(stroke.travel.forward) + tilt,
                           stroke.tread.reach() + std::abs(stroke.travel.side) + tilt};
        stroke.furrow = {tire,
                         frame.place(Window::aligned(stroke.samples), 0),
                         frame.in_frame(-travel / count),
                         firm_base(field.strata[stroke.soil]),
                         stroke.placement.relative_to({-tire.direction * r / 2, 0}),
                         reach};
        strokes.push_back(stroke);
    }
}

} // namespace

void plan_strokes(const QuantizedImprint& imprint, const HeightField& field, const SweepSettings& settings,
                  std::vector<Stroke>& strokes) {
    Sweep sweep{imprint, field, settings, imprint.from(), imprint.to()};
    if (length(sweep.to.center - sweep.from.center) >
        std::max<double>(settings.teleport_speed * settings.dt, imprint.wheel().radius))
        sweep.from = sweep.to;

    if (settings.soils[sweep.soil_at(sweep.to)].model == SoilModel::graphs)
        plan_by_graphs(sweep, strokes);
    else if (imprint.seated() || seat(sweep))
        plan_by_bekker(sweep, strokes);
}

StrokeResult apply_stroke(const Stroke& stroke, std::span<const SoilTable> soils, HeightField& field,
                          Workspace& work) {
    work.window.load(field, stroke.samples); // 3
    work.fit_window();

    StrokeResult result;
    if (stroke.furrow)
        cut_furrow(*stroke.furrow, work, result, field.scalar);
    for (int pose = 0; pose < stroke.poses; ++pose)
        press_samples(stroke, pose, soils, work, result, field.scalar); // 5, 6 and 7
    if (result.removed == 0)
        return result;

    heap_rings(stroke, soils[stroke.soil], work, result, field.scalar); // 8
    work.window.store(field);                                           // 9
    return result;
}

} // namespace scree
