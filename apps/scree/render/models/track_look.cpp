#include "render/models/track_look.h"

#include "render/models/finishes.h"
#include "render/models/model_builder.h"

namespace scree {
namespace {

// As shares of a road wheel's radius.
constexpr float shoe_pitch = 0.52f;
constexpr float shoe_depth = 0.2f;
constexpr float roller_radius = 0.36f;

constexpr Finish iron{.color = {0.24f, 0.22f, 0.2f}, .roughness = 0.5f, .metallic = 0.4f, .grime = 0.42f};

/// The ground is at y = 0, and only the grouser bites into it.
Model shoe_model(const Wheel& wheel, float pitch) {
    const float r = wheel.radius;
    const float half = wheel.width / 2;
    ModelBuilder model;
    model.box({-half, 0, -0.47f * pitch}, {half, 0.06f * r, 0.47f * pitch}, iron, 0.01f * r);
    model.box({-half, -0.11f * r, 0.2f * pitch}, {half, 0.01f * r, 0.38f * pitch}, iron, 0.02f * r);
    model.box({-0.4f * half, 0.05f * r, -0.5f * pitch}, {0.4f * half, shoe_depth * r, 0.5f * pitch},
              finishes::black_steel, 0.02f * r);
    return model.finish();
}

Model disc_model(float radius, float width, Finish paint) {
    paint.grime = 0.3f;
    ModelBuilder model;
    model.stretched({width, radius, radius}, [&] {
        model.mirrored([&] {
            model.lathe({}, {1, 0, 0}, {{0, 1}, {0.3f, 1}, {0.3f, 0.84f}}, iron, 20);
            model.lathe({}, {1, 0, 0},
                        {{0.3f, 0.84f}, {0.22f, 0.76f}, {0.26f, 0.4f}, {0.4f, 0.34f}, {0.4f, 0}}, paint, 20);
            for (int bolt = 0; bolt < 6; ++bolt)
                model.placed({}, axis_angle({1, 0, 0}, radians(60.0) * bolt), [&] {
                    model.cylinder({0.2f, 0.58f, 0}, {0.29f, 0.58f, 0}, 0.09f, finishes::underside, 6);
                });
        });
    });
    return model.finish();
}

/// The beams that carry the rollers, and the bar between them.
Model frames_model(const AxleDef& front, const AxleDef& rear, Finish paint) {
    paint.grime = 0.3f;
    const float r = front.wheel.radius;
    const float x = front.track / 2;
    const float middle = (front.position + rear.position) / 2;
    ModelBuilder model;
    model.mirrored([&] {
        model.slab({{rear.position + 0.8f * r, 0.72f * r},
                    {front.position - 0.8f * r, 0.72f * r},
                    {front.position - r, 1.3f * r},
                    {middle, 1.45f * r},
                    {rear.position + r, 1.3f * r}},
                   x - 0.36f * front.wheel.width, x + 0.36f * front.wheel.width, paint, 0.08f * r);
    });
    for (const float z : {rear.position, middle})
        model.cylinder({-x, 1.1f * r, z}, {x, 1.1f * r, z}, 0.3f * r, iron);
    return model.finish();
}

} // namespace

TrackLook::TrackLook(const VehicleDef& vehicle) : axles_(vehicle.axles) {
    constexpr float most_shoes = 120;
    const Wheel& wheel = axles_.front().wheel;
    const float perimeter =
        2 * (axles_.front().position - axles_.back().position) + radians(360.0f) * wheel.radius;
    shoes_ = static_cast<int>(std::clamp(perimeter / (shoe_pitch * wheel.radius), 8.0f, most_shoes));
    const Finish paint = finishes::paint(vehicle.appearance.color);
    shoe_ = shared(shoe_model(wheel, perimeter / static_cast<float>(shoes_)));
    sprocket_ = shared(disc_model((1 - shoe_depth) * wheel.radius, wheel.width, paint));
    roller_ = shared(disc_model(roller_radius * wheel.radius, wheel.width, paint));
    frames_ = shared(frames_model(axles_.front(), axles_.back(), paint));
}

void TrackLook::place(const VehicleState& state, std::vector<Instance>& instances) const {
    if (state.wheels.size() != 2 * axles_.size())
        return;
    instances.push_back({frames_, state.pose});
    const DVec3 down = rotate(state.pose.rotation, DVec3{0, -1, 0});
    for (std::size_t i = 0; i < state.wheels.size(); ++i) {
        // Road wheels may overlap, so those between the ends are drawn as small rollers.
        const Pose& pose = state.wheels[i].pose;
        const double radius = axles_[i / 2].wheel.radius;
        const double drop = radius - (shoe_depth + roller_radius) * axles_.front().wheel.radius;
        if (i < 2 || i + 2 >= state.wheels.size())
            instances.push_back({sprocket_, pose, axles_[i / 2].wheel.radius / axles_.front().wheel.radius});
        else
            instances.push_back({roller_, {pose.position + down * drop, pose.rotation}});
    }
    for (const std::size_t side : {0, 1})
        place_shoes(state, side, instances);
}

std::vector<DVec3> TrackLook::loop(const VehicleState& state, std::size_t side) const {
    constexpr int arc_steps = 12;
    std::vector<DVec3> points;
    // `degrees` are from the wheel's top, turning forward.
    const auto add = [&](std::size_t axle, double degrees) {
        const DVec3 hub = rotate(inverse(state.pose.rotation),
                                 state.wheels[2 * axle + side].pose.position - state.pose.position);
        points.push_back(hub + DVec3{0, std::cos(radians(degrees)), std::sin(radians(degrees))} *
                                   axles_[axle].wheel.radius);
    };
    for (int step = 0; step < arc_steps; ++step)
        add(0, 180.0 * step / arc_steps);
    for (std::size_t axle = 0; axle < axles_.size(); ++axle)
        add(axle, 180);
    for (int step = 1; step <= arc_steps; ++step)
        add(axles_.size() - 1, 180 + 180.0 * step / arc_steps);
    add(0, 0);
    return points;
}

void TrackLook::place_shoes(const VehicleState& state, std::size_t side,
                            std::vector<Instance>& instances) const {
    const std::vector<DVec3> points = loop(state, side);
    double perimeter = 0;
    for (std::size_t i = 1; i < points.size(); ++i)
        perimeter += length(points[i] - points[i - 1]);
    // The phase follows the pitch at rest, or the shoes would race whenever the suspension moved.
    const double pitch = perimeter / shoes_;
    const double rest =
        2 * (axles_.front().position - axles_.back().position) + radians(360.0) * axles_.front().wheel.radius;
    const double passed = state.track_travel[side] / rest * shoes_;
    double ahead = (passed - std::floor(passed)) * pitch; // m from the start of a stretch to the next shoe
    for (std::size_t i = 1; i < points.size() && pitch > 0; ++i) {
        const DVec3 stretch = points[i] - points[i - 1];
        const double span = length(stretch);
        const Quat turn = state.pose.rotation * axis_angle({1, 0, 0}, std::atan2(stretch.y, -stretch.z));
        while (ahead < span) {
            const DVec3 at = points[i - 1] + stretch * (ahead / span);
            instances.push_back({shoe_, {state.pose.position + rotate(state.pose.rotation, at), turn}});
            ahead += pitch;
        }
        ahead -= span;
    }
}

} // namespace scree
