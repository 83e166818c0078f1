// A planetary rover: a box in gold foil under a deck, with a camera mast, a dish, solar cells and an arm.
#include "render/models/coachwork.h"

namespace scree {
namespace {

constexpr Vec3 size{0.95f, 0.4f, 1.4f};
constexpr Finish foil{.color = {0.83f, 0.62f, 0.22f}, .roughness = 0.35f, .metallic = 0.7f, .grime = -0.4f};
constexpr Finish solar_cell{
    .color = {0.1f, 0.14f, 0.32f}, .roughness = 0.15f, .metallic = 0.5f, .grime = -0.5f};

void add_mast(Coachwork& body) {
    const Vec3 neck{-0.25f, 1.02f, 0.52f};
    body.cylinder({neck.x, 0.38f, neck.z}, {neck.x, 0.5f, neck.z}, 0.07f, finishes::aluminium, 14);
    body.cylinder({neck.x, 0.5f, neck.z}, neck, 0.033f, body.paint(), 12);
    body.placed(neck, axis_angle({1, 0, 0}, radians(10.0)), [&] {
        body.box({-0.17f, 0, -0.07f}, {0.17f, 0.13f, 0.08f}, body.paint(), 0.02f);
        body.mirrored([&] {
            body.cylinder({0.1f, 0.065f, 0.05f}, {0.1f, 0.065f, 0.12f}, 0.042f, finishes::plastic, 12);
            body.ball({0.1f, 0.065f, 0.105f}, 0.032f, finishes::glass);
        });
    });
}

void add_deck(Coachwork& body) {
    body.box({-0.48f, 0.34f, -0.7f}, {0.48f, 0.39f, 0.7f}, body.paint());
    for (int row = 0; row < 4; ++row)
        for (int column = 0; column < 5; ++column) {
            const Vec3 corner{-0.445f + 0.18f * static_cast<float>(column), 0.385f,
                              -0.67f + 0.18f * static_cast<float>(row)};
            body.box(corner, corner + Vec3{0.17f, 0.015f, 0.17f}, solar_cell, 0.003f);
        }
    body.box({-0.1f, 0.39f, 0.12f}, {0.1f, 0.47f, 0.36f}, finishes::aluminium);
    body.cylinder({-0.4f, 0.39f, 0.15f}, {-0.4f, 0.85f, 0.15f}, 0.007f, finishes::steel, 6);
    const Vec3 dish{0.28f, 0.6f, 0.35f};
    body.cylinder({dish.x, 0.39f, dish.z}, dish, 0.022f, finishes::aluminium);
    body.lathe(dish, normalized(Vec3{0.3f, 1, -0.6f}),
               {{0, 0},
                {0.015f, 0.09f},
                {0.06f, 0.18f},
                {0.066f, 0.175f},
                {0.025f, 0.09f},
                {0.012f, 0.01f},
                {0.14f, 0.01f},
                {0.14f, 0}},
               body.paint(), 20);
}

} // namespace

Model rover_body(const VehicleDef& vehicle) {
    Coachwork body(vehicle, size, 0.3f);
    return body.fit([&] {
        body.slab({{-0.66f, 0.35f}, {-0.66f, 0.1f}, {-0.55f, 0}, {0.5f, 0}, {0.64f, 0.14f}, {0.64f, 0.35f}},
                  -0.44f, 0.44f, foil, 0.025f);
        body.mirrored([&] {
            for (const float z : {-0.5f, -0.2f, 0.2f, 0.45f})
                body.box({0.43f, 0.02f, z - 0.012f}, {0.452f, 0.35f, z + 0.012f}, body.paint(), 0.004f);
        });
        for (int fin = -3; fin <= 3; ++fin) {
            const float x = 0.08f * static_cast<float>(fin);
            body.box({x - 0.008f, 0.12f, -0.72f}, {x + 0.008f, 0.32f, -0.65f}, finishes::aluminium, 0.003f);
        }
        add_deck(body);
        add_mast(body);
        body.pipe({{0.33f, 0.2f, 0.62f}, {0.33f, 0.2f, 0.69f}, {-0.3f, 0.14f, 0.69f}, {0.05f, 0.27f, 0.7f}},
                  0.025f, finishes::aluminium);
        body.cylinder({0.08f, 0.2f, 0.69f}, {0.08f, 0.33f, 0.69f}, 0.05f, finishes::plastic);
    });
}

} // namespace scree
