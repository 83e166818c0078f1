// An open-wheeled desert racer: a tub, a roll cage and a rear engine.
#include "render/models/coachwork.h"

namespace scree {
namespace {

using namespace finishes;

constexpr float roof = 1.07f;

void add_tub(Coachwork& body) {
    body.box({-0.42f, 0, -1.5f}, {0.42f, 0.12f, 1.45f}, underside, 0.04f);
    body.tapered(0.1f, 0.55f, [&] {
        body.slab(
            {{1.68f, 0.14f}, {1.64f, 0.27f}, {1.1f, 0.47f}, {0.5f, 0.57f}, {0.45f, 0.08f}, {1.4f, 0.05f}},
            -0.5f, 0.5f, body.paint(), 0.05f);
        body.slab({{1.63f, 0.279f}, {1.1f, 0.476f}, {0.55f, 0.568f}, {0.55f, 0.3f}}, -0.13f, 0.13f, cream,
                  0.003f);
    });
    body.box({-0.55f, 0.4f, 0.38f}, {0.55f, 0.55f, 0.56f}, plastic, 0.04f);
    body.box({-0.56f, 0.08f, -0.72f}, {0.56f, 0.6f, -0.66f}, plastic);
    body.mirrored([&] {
        body.slab(
            {{0.72f, 0.05f}, {0.6f, 0.53f}, {0.3f, 0.4f}, {-0.35f, 0.4f}, {-0.72f, 0.64f}, {-0.62f, 0.05f}},
            0.4f, 0.64f, body.paint(), 0.05f);
        body.cylinder({0.6f, 0.225f, 0}, {0.643f, 0.225f, 0}, 0.12f, cream, 20);
        body.pipe(
            {{0.55f, 0.06f, 0.55f}, {0.79f, 0.09f, 0.35f}, {0.79f, 0.09f, -0.4f}, {0.55f, 0.06f, -0.55f}},
            0.024f, black_steel);
        body.pipe({{0.3f, 0.05f, 1.4f}, {0.4f, 0.16f, 1.72f}, {0, 0.16f, 1.76f}}, 0.026f, black_steel);
        body.lamp({0.33f, 0.42f, 1.45f}, 0.08f);
    });
}

void add_cage(Coachwork& body) {
    body.mirrored([&] {
        body.pipe({{0.58f, 0.45f, 0.62f},
                   {0.46f, roof, 0.14f},
                   {0.46f, roof, -0.62f},
                   {0.36f, 0.55f, -1.55f},
                   {0.36f, 0.1f, -1.62f},
                   {0, 0.1f, -1.68f}},
                  0.027f, black_steel);
        body.pipe({{0.58f, 0.5f, -0.66f}, {0.46f, roof, -0.62f}, {0, roof, -0.62f}}, 0.027f, black_steel);
        body.pipe({{0.46f, roof, -0.62f}, {-0.55f, 0.55f, -0.68f}}, 0.02f, black_steel);
        body.pipe({{0.46f, roof, 0.14f}, {0, roof, 0.14f}}, 0.027f, black_steel);
        body.pipe({{0.36f, 0.55f, -1.55f}, {0, 0.55f, -1.55f}}, 0.027f, black_steel);
        for (const float x : {0.12f, 0.34f})
            body.lamp({x, roof + 0.075f, 0.2f}, 0.065f, amber_lamp);
        body.box({0.25f, 0.42f, -1.62f}, {0.42f, 0.49f, -1.55f}, tail_lamp);

        body.pipe({{0.39f, 0.68f, -1.3f}, {0.39f, 0.94f, -1.45f}}, 0.018f, black_steel);
        body.slab({{-1.22f, 0.86f}, {-1.3f, 1}, {-1.7f, 1.08f}, {-1.68f, 0.88f}}, 0.66f, 0.68f, cream,
                  0.006f);
    });
    body.box({-0.48f, roof + 0.01f, -0.64f}, {0.48f, roof + 0.045f, 0.12f}, body.paint(), 0.02f);
    body.slab({{-1.26f, 0.91f}, {-1.36f, 0.95f}, {-1.66f, 1.02f}, {-1.45f, 0.92f}}, -0.66f, 0.66f,
              body.paint(), 0.008f);
}

void add_crew(Coachwork& body) {
    body.mirrored([&] {
        body.slab(
            {{0.1f, 0.12f}, {0.1f, 0.24f}, {-0.36f, 0.22f}, {-0.5f, 0.88f}, {-0.6f, 0.86f}, {-0.5f, 0.12f}},
            0.05f, 0.4f, plastic, 0.04f);
    });
    constexpr Finish overalls{{0.15f, 0.2f, 0.33f}, 0.9f};
    body.slab({{-0.14f, 0.22f}, {-0.24f, 0.68f}, {-0.45f, 0.68f}, {-0.38f, 0.22f}}, 0.05f, 0.4f, overalls,
              0.07f);
    body.ball({0.225f, 0.81f, -0.31f}, 0.13f, cream, 16);
    body.ball({0.225f, 0.815f, -0.265f}, 0.102f, glass, 12);
    body.placed({0.225f, 0, 0}, {}, [&] {
        body.mirrored([&] {
            body.pipe({{0.16f, 0.61f, -0.33f}, {0.19f, 0.47f, -0.07f}, {0.12f, 0.57f, 0.17f}}, 0.042f,
                      overalls);
        });
        body.cylinder({0, 0.57f, 0.17f}, {0, 0.56f, 0.195f}, 0.135f, black_steel, 14);
    });
}

void add_engine(Coachwork& body) {
    body.box({-0.24f, 0.1f, -1.42f}, {0.24f, 0.46f, -0.8f}, steel, 0.05f);
    body.cylinder({0, 0.46f, -1.05f}, {0, 0.6f, -1.05f}, 0.15f, red, 16);
    body.mirrored([&] {
        for (const float z : {-1.28f, -1.12f, -0.96f})
            body.cylinder({0.1f, 0.3f, z}, {0.34f, 0.46f, z}, 0.07f, black_steel);
        body.pipe({{0.3f, 0.33f, -1}, {0.32f, 0.27f, -1.42f}, {0.13f, 0.3f, -1.55f}, {0.13f, 0.42f, -1.74f}},
                  0.035f, steel);
    });
}

} // namespace

Model buggy_body(const VehicleDef& vehicle) {
    Coachwork body(vehicle, {1.6f, 1.1f, 3.5f}, 0.7f);
    return body.fit([&] {
        add_tub(body);
        add_cage(body);
        add_crew(body);
        add_engine(body);
        // Towers for the springs, which stand clear of the tub.
        for (const WheelSpace& wheel : body.wheels()) {
            const float z = std::clamp(wheel.z, -1.6f, 1.6f);
            const Vec3 seat{std::clamp(wheel.inner - 0.16f, 0.3f, 0.8f),
                            std::clamp(wheel.hub + 0.38f, 0.2f, 0.7f), z};
            body.mirrored([&] {
                body.pipe({{0.3f, 0.1f, z - 0.25f}, seat, {0.3f, 0.1f, z + 0.25f}}, 0.022f, black_steel);
            });
        }
    });
}

} // namespace scree
