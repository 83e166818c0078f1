// A bonneted timber lorry with its load.
#include "render/models/coachwork.h"

namespace scree {
namespace {

using namespace finishes;

constexpr float side = 1.12f;
constexpr float deck = 0.86f;
constexpr float belt = 1.32f;
constexpr float nose = 3.42f;
constexpr float cab_front = 2.1f;
constexpr float cab_back = 0.72f;
constexpr float tail = -3.55f;

void add_cab(Coachwork& body) {
    body.slab(body.over_wheels({{cab_front, belt}, {cab_back, belt}}, 0.42f), -side, side, body.paint(),
              0.06f);
    body.cabin({{cab_front - 0.01f, belt - 0.05f},
                {cab_front - 0.22f, 2.08f},
                {cab_back + 0.05f, 2.08f},
                {cab_back, belt - 0.05f}},
               side - 0.02f, {1.1f}, cream);
    body.pipe({{0, 1.37f, cab_front - 0.025f}, {0, 1.99f, cab_front - 0.19f}}, 0.025f, body.paint());
    body.tapered(0.4f, 0.16f, [&] {
        body.slab({{nose, 0.35f},
                   {nose, 1.1f},
                   {nose - 0.16f, 1.24f},
                   {cab_front - 0.1f, 1.33f},
                   {cab_front - 0.1f, 0.35f}},
                  -0.7f, 0.7f, body.paint(), 0.08f);
        body.grille(0.52f, 0.46f, 1.04f, nose, 8);
        for (const float z : {2.45f, 2.6f, 2.75f, 2.9f})
            body.box({-0.706f, 1, z}, {0.706f, 1.14f, z + 0.06f}, underside, 0.004f);
    });
    body.box({-1.18f, 0.14f, 3.4f}, {1.18f, 0.4f, 3.6f}, black_steel, 0.04f);
    body.mirrored([&] {
        body.slab(body.over_wheels({{3.34f, 0.8f}, {3.12f, deck + 0.06f}, {cab_front - 0.05f, deck + 0.06f}},
                                   0.42f),
                  0.55f, side + 0.06f, body.paint(), 0.05f);
        body.lamp({0.9f, 0.66f, 3.37f}, 0.115f);
        body.lamp({1.02f, deck + 0.12f, 3.05f}, 0.05f, amber_lamp);
        body.lamp({0.55f, 2.17f, 1.82f}, 0.05f, amber_lamp);
        body.door(side, {1.08f, 0.62f}, {1.88f, belt - 0.06f});
        body.side_mirror({side - 0.03f, belt + 0.08f, 1.95f}, 0.34f);
        body.box({0.6f, 0.1f, 0.95f}, {side + 0.06f, 0.15f, 1.55f}, steel);
        body.box({0.56f, 0.18f, 3.58f}, {0.62f, 0.32f, 3.68f}, red, 0.025f);
    });
    body.pipe({{-0.95f, 0.4f, 0.58f}, {-0.95f, 2.15f, 0.58f}, {-0.95f, 2.27f, 0.45f}}, 0.05f, black_steel);
    body.cylinder({-0.95f, 1, 0.58f}, {-0.95f, 1.75f, 0.58f}, 0.1f, steel, 12);
    body.cylinder({0.5f, 2.1f, 1.1f}, {0.5f, 2.26f, 1.1f}, 0.08f, amber_lamp, 12);
}

void add_deck(Coachwork& body) {
    body.box({-1.17f, deck - 0.05f, tail}, {1.17f, deck + 0.08f, 0.45f}, body.paint(), 0.025f);
    body.box({-1.1f, 0.25f, tail - 0.03f}, {1.1f, 0.45f, tail + 0.3f}, black_steel, 0.03f);
    for (const float y : {1.15f, 1.45f, 1.75f, 2.05f})
        body.box({-1.05f, y - 0.04f, 0.36f}, {1.05f, y + 0.04f, 0.42f}, black_steel);
    body.mirrored([&] {
        for (const float z : {0.39f, -0.75f, -1.9f, -3.05f})
            body.box({1.03f, deck, z - 0.05f}, {1.13f, z > 0 ? 2.1f : 1.95f, z + 0.05f}, black_steel, 0.02f);
        body.box({0.72f, 0.29f, tail - 0.045f}, {0.92f, 0.41f, tail}, tail_lamp);
        body.box({0.93f, 0.29f, tail - 0.045f}, {1.04f, 0.41f, tail}, amber_lamp);
        body.cylinder({0.85f, 0.42f, -0.35f}, {0.85f, 0.42f, 0.55f}, 0.27f, steel, 18);
        for (const float z : {-0.17f, 0.33f})
            body.cylinder({0.85f, 0.42f, z}, {0.85f, 0.42f, z + 0.05f}, 0.278f, black_steel, 18);
        const WheelSpace& last = body.wheels().back();
        const float flap = std::max(tail, last.z - last.half_length);
        body.box({0.68f, -0.12f, flap - 0.03f}, {1.16f, deck, flap}, rubber);
    });
}

void add_logs(Coachwork& body) {
    constexpr Finish sawn{{0.72f, 0.57f, 0.37f}, 0.9f, 0, 0, -1};
    constexpr Finish heart{{0.6f, 0.42f, 0.24f}, 0.9f, 0, 0, -1};
    float log = 0;
    for (int row = 0; row < 3; ++row)
        for (int i = 0; i < 5 - row; ++i, ++log) {
            const float wobble = std::sin(log * 12.9f);
            const float radius = 0.2f + 0.018f * wobble;
            const Vec3 end{0.41f * static_cast<float>(i) - 0.205f * static_cast<float>(4 - row),
                           deck + 0.28f + 0.345f * static_cast<float>(row),
                           tail + 0.14f * std::sin(log * 7.1f)};
            const float tone = 1 + 0.16f * std::sin(log * 4.3f);
            body.cylinder(end, {end.x, end.y, 0.3f}, radius, {{0.33f * tone, 0.245f * tone, 0.17f * tone}, 1},
                          11);
            body.cylinder(end - Vec3{0, 0, 0.004f}, {end.x, end.y, 0.304f}, 0.88f * radius, sawn, 11);
            body.cylinder(end - Vec3{0, 0, 0.008f}, end, 0.45f * radius, heart, 11);
        }
}

} // namespace

Model lorry_body(const VehicleDef& vehicle) {
    Coachwork body(vehicle, {2.4f, 2.1f, 7.2f}, 0.76f);
    return body.fit([&] {
        body.underbody(0.5f);
        for (const float z : {0.2f, -0.75f, -1.9f, -3.05f})
            body.box({-0.55f, 0.45f, z - 0.08f}, {0.55f, deck, z + 0.08f}, underside);
        add_cab(body);
        add_deck(body);
        add_logs(body);
    });
}

} // namespace scree
