#include "render/models/running_gear.h"

#include "render/models/finishes.h"

namespace scree {
namespace {

constexpr Vec3 axle_direction{1, 0, 0};

void repeat_round_axle(ModelBuilder& model, int count, double phase, const ModelBuilder::Steps& steps) {
    for (int i = 0; i < count; ++i)
        model.placed({}, axis_angle(axle_direction, radians(360.0) * (i + phase) / count), steps);
}

// The parts of a wheel are drawn with a radius of 1 and a width of 0.75.

void add_tyre(ModelBuilder& model, float grime) {
    Finish rubber = finishes::rubber;
    rubber.grime = 0.42f * grime;
    model.mirrored([&] {
        model.lathe({}, axle_direction,
                    {{0.26f, 0.9f}, {0.34f, 0.84f}, {0.365f, 0.72f}, {0.34f, 0.6f}, {0.28f, 0.52f}}, rubber,
                    32);
    });
    rubber.grime = 0.9f * grime;
    model.lathe({}, axle_direction, {{-0.26f, 0.9f}, {-0.1f, 0.925f}, {0.1f, 0.925f}, {0.26f, 0.9f}}, rubber,
                32);

    // Two staggered rows of lugs make chevrons, and wrap over the shoulders.
    rubber.grime = 0.5f * grime;
    constexpr int lugs = 18;
    for (const float side : {-1.0f, 1.0f})
        repeat_round_axle(model, lugs, side / 4, [&] {
            model.placed({side * 0.11f, 0, 0}, axis_angle({0, 1, 0}, side * radians(32.0f)), [&] {
                model.box({-0.125f, 0.88f, -0.075f}, {0.125f, 0.995f, 0.075f}, rubber, 0.015f);
            });
            model.placed({side * 0.285f, 0, -0.07f}, {},
                         [&] { model.box({-0.09f, 0.79f, -0.1f}, {0.09f, 0.98f, 0.1f}, rubber, 0.025f); });
        });
}

void add_rim(ModelBuilder& model, Finish rim, float grime) {
    rim.grime = 0.3f * grime;
    model.lathe({}, axle_direction,
                {{0.28f, 0.55f},
                 {0.33f, 0.55f},
                 {0.33f, 0.49f},
                 {0.17f, 0.45f},
                 {0.17f, 0.4f},
                 {0.22f, 0.24f},
                 {0.22f, 0}},
                rim, 24);
    model.lathe({}, axle_direction, {{0.2f, 0.12f}, {0.33f, 0.1f}, {0.34f, 0}}, finishes::black_steel, 12);
    repeat_round_axle(model, 8, 0, [&] {
        model.cylinder({0.15f, 0.325f, 0}, {0.205f, 0.342f, 0}, 0.062f, finishes::underside, 8);
        model.cylinder({0.2f, 0.175f, 0}, {0.255f, 0.175f, 0}, 0.024f, finishes::steel, 5);
    });
}

/// A drum of thin metal on springy spokes. The grousers' tips are at its radius.
Model rover_wheel(const Wheel& wheel) {
    Finish metal = finishes::aluminium;
    metal.grime = 0.3f;
    ModelBuilder model;
    model.stretched({wheel.width / 2, wheel.radius, wheel.radius}, [&] {
        model.lathe({}, axle_direction,
                    {{-1, 0.88f}, {-1, 0.92f}, {0, 0.94f}, {1, 0.92f}, {1, 0.88f}, {-1, 0.88f}}, metal, 32);
        repeat_round_axle(model, 20, 0,
                          [&] { model.box({-1, 0.91f, -0.022f}, {1, 0.999f, 0.022f}, metal, 0.005f); });
        repeat_round_axle(model, 6, 0, [&] {
            model.slab(
                {{0, 0.15f}, {0.2f, 0.5f}, {0.03f, 0.89f}, {-0.02f, 0.89f}, {0.15f, 0.5f}, {-0.05f, 0.15f}},
                0.25f, 0.55f, finishes::steel, 0.005f);
        });
        model.cylinder({-0.8f, 0, 0}, {0.8f, 0, 0}, 0.22f, finishes::black_steel, 14);
    });
    return model.finish();
}

} // namespace

void add_wheel(ModelBuilder& model, const Wheel& wheel, const Finish& rim, float grime) {
    model.stretched({wheel.width / 0.75f, wheel.radius, wheel.radius}, [&] {
        add_tyre(model, grime);
        model.mirrored([&] { add_rim(model, rim, grime); });
    });
}

Model wheel_model(const Wheel& wheel, BodyStyle style) {
    if (style == BodyStyle::rover)
        return rover_wheel(wheel);
    Finish rim = finishes::cream;
    if (style == BodyStyle::buggy)
        rim = finishes::steel;
    if (style == BodyStyle::lorry)
        rim = finishes::paint({0.25f, 0.26f, 0.24f});
    ModelBuilder model;
    add_wheel(model, wheel, rim, 1);
    return model.finish();
}

Model axle_model(const AxleDef& axle) {
    const float unit = std::min(axle.wheel.radius, axle.track / 3);
    const float hub = axle.track / 2;
    Finish iron = finishes::black_steel;
    iron.grime = 0.45f;
    ModelBuilder model;
    model.cylinder({-hub, 0, 0}, {hub, 0, 0}, 0.13f * unit, iron);
    if (axle.drive_share > 0) {
        model.ball({}, 0.36f * unit, iron, 12);
        model.cylinder({}, {0, 0.45f * unit, std::copysign(2.2f * unit, -axle.position)}, 0.09f * unit, iron);
    }
    model.mirrored([&] {
        const float x = std::max(0.3f * hub, hub - axle.wheel.width / 2 - 0.3f * unit);
        std::vector<LathePoint> coils;
        for (int i = 0; i <= 12; ++i)
            coils.push_back(
                {unit * (0.15f + 0.07f * static_cast<float>(i)), unit * (i % 2 == 0 ? 0.07f : 0.17f)});
        model.lathe({x, 0, 0}, normalized(Vec3{-0.15f, 1, 0}), coils, finishes::paint({0.8f, 0.6f, 0.1f}),
                    10);
        model.cylinder({x, -0.1f * unit, 0},
                       {0.8f * x, 0.35f * unit, std::copysign(2 * unit, -axle.position)}, 0.06f * unit, iron,
                       6);
    });
    return model.finish();
}

} // namespace scree
