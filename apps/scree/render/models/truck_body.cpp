// A double-cab pickup, kitted out for an expedition.
#include "render/models/coachwork.h"
#include "render/models/running_gear.h"

namespace scree {
namespace {

using namespace finishes;

constexpr float side = 0.9f;
constexpr float sill = 0.09f;
constexpr float belt = 0.79f;
constexpr float nose = 2.16f;
constexpr float cab_back = -0.72f;
constexpr float tail = -2.22f;

void add_cab(Coachwork& body) {
    body.slab(
        body.over_wheels({{nose, 0.68f}, {nose - 0.12f, 0.745f}, {1.05f, belt}, {cab_back, belt}}, sill),
        -side, side, body.paint(), 0.05f);
    body.slab({{2.08f, 0.7f}, {2.02f, 0.775f}, {1.08f, 0.83f}, {1.02f, 0.76f}}, -0.62f, 0.62f, body.paint(),
              0.035f);
    body.slab({{1.72f, 0.78f}, {1.7f, 0.83f}, {1.25f, 0.835f}, {1.2f, 0.78f}}, -0.26f, 0.26f, plastic, 0.02f);
    body.cabin(
        {{1.04f, belt - 0.03f}, {0.66f, 1.33f}, {cab_back + 0.08f, 1.33f}, {cab_back + 0.01f, belt - 0.03f}},
        side - 0.035f, {-0.02f}, cream);
    body.mirrored([&] {
        body.door(side, {-0.02f, 0.19f}, {0.8f, belt - 0.04f});
        body.door(side, {cab_back + 0.08f, 0.19f}, {-0.02f, belt - 0.04f});
        body.box({side - 0.02f, 0.585f, cab_back + 0.04f}, {side + 0.001f, 0.635f, 0.95f}, cream, 0.001f);
        body.side_mirror({side - 0.05f, belt + 0.02f, 0.8f}, 0.17f);
        body.pipe({{0.7f, 0.05f, 0.78f}, {1, 0.05f, 0.66f}, {1, 0.05f, -0.62f}, {0.7f, 0.05f, -0.74f}},
                  0.032f, black_steel);
        body.pipe({{0.5f, 0.84f, 1.02f}, {0.12f, 0.88f, 0.985f}}, 0.008f, black_steel);
    });
    // The snorkel.
    body.pipe({{-0.9f, 0.71f, 1.45f}, {-0.92f, 0.74f, 1.06f}, {-0.83f, 1.32f, 0.68f}}, 0.04f, plastic);
    body.box({-0.89f, 1.3f, 0.62f}, {-0.77f, 1.41f, 0.8f}, plastic, 0.025f);
}

void add_front(Coachwork& body) {
    body.box({-0.83f, 0.36f, nose - 0.05f}, {0.83f, 0.655f, nose + 0.008f}, plastic, 0.02f);
    body.grille(0.42f, 0.38f, 0.635f, nose + 0.01f, 4);
    body.slab({{nose - 0.06f, 0.08f}, {2.26f, 0.1f}, {2.35f, 0.19f}, {2.35f, 0.3f}, {nose - 0.06f, 0.3f}},
              -0.92f, 0.92f, black_steel, 0.035f);
    body.slab({{2.3f, 0.13f}, {2.05f, -0.03f}, {1.8f, -0.03f}, {1.8f, 0.1f}}, -0.38f, 0.38f, steel);
    body.cylinder({-0.2f, 0.33f, 2.27f}, {0.2f, 0.33f, 2.27f}, 0.06f, steel);
    body.pipe({{-0.4f, 0.28f, 2.31f},
               {-0.4f, 0.64f, 2.34f},
               {-0.3f, 0.73f, 2.32f},
               {0.3f, 0.73f, 2.32f},
               {0.4f, 0.64f, 2.34f},
               {0.4f, 0.28f, 2.31f}},
              0.028f, black_steel);
    body.mirrored([&] {
        body.lamp({0.585f, 0.51f, nose + 0.01f}, 0.1f);
        body.box({0.73f, 0.44f, nose - 0.02f}, {0.81f, 0.58f, nose + 0.025f}, amber_lamp);
        body.pipe({{0.4f, 0.66f, 2.33f}, {0.78f, 0.65f, 2.27f}, {0.86f, 0.56f, 2.25f}, {0.86f, 0.28f, 2.26f}},
                  0.02f, black_steel);
        body.box({0.48f, 0.14f, 2.33f}, {0.52f, 0.23f, 2.4f}, red, 0.018f);
    });
}

void add_bed(Coachwork& body) {
    constexpr float front = cab_back - 0.035f;
    constexpr float floor = 0.5f;
    body.box({-0.66f, 0.2f, tail + 0.03f}, {0.66f, floor, front}, underside);
    body.box({-0.8f, 0.2f, front - 0.06f}, {0.8f, belt, front}, body.paint(), 0.02f);
    body.box({-0.73f, 0.27f, tail}, {0.73f, belt - 0.01f, tail + 0.07f}, body.paint(), 0.025f);
    body.box({-0.6f, 0.5f, tail - 0.006f}, {0.6f, 0.64f, tail + 0.02f}, cream, 0.005f);
    body.box({-0.1f, 0.68f, tail - 0.02f}, {0.1f, 0.725f, tail + 0.02f}, black_steel);
    body.box({-0.92f, 0.1f, -2.35f}, {0.92f, 0.25f, tail + 0.05f}, black_steel, 0.035f);
    body.box({-0.2f, 0.125f, -2.356f}, {0.2f, 0.225f, -2.3f}, cream, 0.004f);
    body.cylinder({-0.55f, 0.04f, -1.9f}, {-0.6f, 0.03f, -2.33f}, 0.04f, steel);
    body.mirrored([&] {
        body.slab(body.over_wheels({{front, belt}, {tail, belt}}, sill + 0.03f), 0.66f, side, body.paint(),
                  0.04f);
        body.box({0.63f, floor - 0.02f, tail + 0.06f}, {0.665f, belt - 0.02f, front - 0.05f}, plastic);
        body.box({0.64f, belt - 0.02f, tail + 0.01f}, {side - 0.015f, belt + 0.018f, front - 0.01f}, plastic);
        body.box({0.755f, 0.4f, tail - 0.012f}, {side + 0.006f, 0.6f, tail + 0.07f}, tail_lamp, 0.02f);
        body.box({0.755f, 0.605f, tail - 0.012f}, {side + 0.006f, 0.69f, tail + 0.07f}, amber_lamp, 0.02f);
        body.pipe({{0, 1.3f, -0.86f}, {0.62f, 1.3f, -0.86f}, {0.72f, 1.2f, -0.86f}, {0.78f, belt, -0.86f}},
                  0.034f, black_steel);
        body.pipe({{0.66f, 1.26f, -0.86f}, {0.78f, belt, -1.6f}}, 0.03f, black_steel);
    });

    const Quat leaning = axis_angle({1, 0, 0}, radians(48.0)) * axis_angle({0, 1, 0}, radians(90.0));
    body.placed({0.17f, floor + 0.3f, -1.28f}, leaning, [&] { add_wheel(body, {0.4f, 0.27f}, cream, 0); });
    body.jerrycan({-0.53f, floor, -1.05f}, red);
    body.jerrycan({-0.36f, floor, -1.05f}, canvas);
    body.box({-0.6f, floor, -2.08f}, {-0.02f, floor + 0.33f, -1.68f}, steel, 0.025f);
}

void add_roof_rack(Coachwork& body) {
    constexpr float deck = 1.42f;
    body.mirrored([&] {
        for (const float y : {deck, deck + 0.1f})
            body.pipe({{0, y, 0.52f},
                       {0.6f, y, 0.52f},
                       {0.67f, y, 0.45f},
                       {0.67f, y, -0.55f},
                       {0.6f, y, -0.62f},
                       {0, y, -0.62f}},
                      0.015f, black_steel);
        for (const float z : {-0.5f, -0.2f, 0.1f, 0.4f})
            body.pipe({{0, deck, z}, {0.67f, deck, z}, {0.67f, deck + 0.1f, z}, {0.69f, 1.34f, z}}, 0.013f,
                      black_steel);
        for (const float x : {0.16f, 0.47f})
            body.lamp({x, deck + 0.04f, 0.6f}, 0.068f);
    });
    body.box({0.02f, deck, -0.52f}, {0.58f, deck + 0.17f, 0.25f}, canvas, 0.06f);
    body.cylinder({-0.42f, deck + 0.1f, -0.5f}, {-0.42f, deck + 0.1f, 0.35f}, 0.095f,
                  {{0.2f, 0.29f, 0.4f}, 0.9f}, 12);
    for (const float z : {-0.33f, 0.06f})
        body.box({0.012f, deck, z - 0.015f}, {0.588f, deck + 0.176f, z + 0.015f}, plastic, 0.06f);
}

} // namespace

Model truck_body(const VehicleDef& vehicle) {
    Coachwork body(vehicle, {1.85f, 1.35f, 4.7f}, 0.62f);
    return body.fit([&] {
        body.underbody(0.5f);
        add_cab(body);
        add_front(body);
        add_bed(body);
        add_roof_rack(body);
        for (const WheelSpace& wheel : body.wheels())
            body.mirrored([&] { body.wing(wheel, side - 0.04f, sill, plastic); });
    });
}

} // namespace scree
