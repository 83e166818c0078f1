// A crawler: a long bonnet, a tall glazed cab, a fuel tank and a ripper.
#include "render/models/coachwork.h"

namespace scree {
namespace {

constexpr Vec3 size{1.25f, 1.7f, 3.2f};

void add_bonnet(Coachwork& body) {
    body.slab({{-0.05f, 0.2f}, {1.55f, 0.2f}, {1.58f, 0.82f}, {1.45f, 0.92f}, {-0.05f, 1}}, -0.43f, 0.43f,
              body.paint(), 0.05f);
    body.grille(0.33f, 0.3f, 0.78f, 1.58f, 7);
    body.mirrored([&] {
        body.box({0.42f, 0.45f, 0.35f}, {0.436f, 0.82f, 1.05f}, finishes::underside);
        for (int louvre = 0; louvre < 6; ++louvre) {
            const float z = 0.42f + 0.11f * static_cast<float>(louvre);
            body.box({0.42f, 0.45f, z}, {0.45f, 0.82f, z + 0.035f}, body.paint(), 0.006f);
        }
        body.box({0.36f, 0.7f, 1.08f}, {0.46f, 1.1f, 1.22f}, body.paint());
        body.lamp({0.3f, 0.97f, 1.44f}, 0.06f);
    });
    body.cylinder({-0.2f, 0.9f, 0.75f}, {-0.2f, 1.3f, 0.75f}, 0.085f, finishes::black_steel, 12);
    body.pipe({{-0.2f, 1.3f, 0.75f}, {-0.2f, 1.7f, 0.75f}, {-0.2f, 1.8f, 0.65f}}, 0.045f,
              finishes::black_steel);
    body.lathe({0.18f, 0.95f, 0.45f}, {0, 1, 0},
               {{0, 0.04f}, {0.14f, 0.04f}, {0.14f, 0.1f}, {0.24f, 0.1f}, {0.27f, 0}}, finishes::plastic);
}

void add_cab(Coachwork& body) {
    body.box({-0.6f, 0.25f, -1.15f}, {0.6f, 0.92f, 0.08f}, body.paint(), 0.04f);
    body.slab({{0.05f, 0.9f}, {-0.05f, 1.74f}, {-1.05f, 1.74f}, {-1.12f, 0.9f}}, -0.56f, 0.56f,
              finishes::glass);
    body.box({-0.64f, 1.73f, -1.15f}, {0.64f, 1.83f, 0.1f}, body.paint(), 0.04f);
    body.mirrored([&] {
        for (const auto& [foot, top] : {std::pair{0.05f, -0.05f}, {-0.6f, -0.6f}, {-1.12f, -1.05f}})
            body.cylinder({0.56f, 0.9f, foot}, {0.56f, 1.75f, top}, 0.04f, finishes::black_steel, 6);
        body.door(0.6f, {-0.6f, 0.4f}, {0, 0.9f});
        body.lamp({0.45f, 1.77f, 0.11f}, 0.045f);
        body.box({0.55f, 0.33f, -1.4f}, {0.7f, 0.38f, 0.3f}, finishes::black_steel);
    });
    body.cylinder({0.4f, 1.83f, -0.9f}, {0.4f, 1.95f, -0.9f}, 0.055f, finishes::amber_lamp);
}

void add_tail(Coachwork& body) {
    body.slab({{-1.13f, 0.25f}, {-1.13f, 0.98f}, {-1.42f, 0.92f}, {-1.52f, 0.7f}, {-1.52f, 0.25f}}, -0.55f,
              0.55f, body.paint(), 0.04f);
    body.cylinder({0.3f, 0.9f, -1.3f}, {0.3f, 1.02f, -1.3f}, 0.05f, finishes::plastic);
    body.mirrored([&] { body.box({0.38f, 0.58f, -1.535f}, {0.5f, 0.66f, -1.5f}, finishes::tail_lamp); });
    body.box({-0.6f, 0.1f, -1.66f}, {0.6f, 0.26f, -1.5f}, finishes::black_steel, 0.02f);
    for (const float x : {-0.45f, 0.0f, 0.45f})
        body.slab({{-1.56f, 0.34f},
                   {-1.7f, 0.34f},
                   {-1.71f, 0},
                   {-1.62f, -0.13f},
                   {-1.46f, -0.16f},
                   {-1.58f, -0.02f}},
                  x - 0.03f, x + 0.03f, finishes::black_steel);
}

} // namespace

Model dozer_body(const VehicleDef& vehicle) {
    Coachwork body(vehicle, size, 0.3f);
    return body.fit([&] {
        body.slab({{-1.5f, 0.26f}, {-1.5f, 0}, {-1.3f, -0.1f}, {1.3f, -0.1f}, {1.55f, 0.1f}, {1.55f, 0.26f}},
                  -0.55f, 0.55f, finishes::black_steel, 0.03f);
        add_bonnet(body);
        add_cab(body);
        add_tail(body);
    });
}

} // namespace scree
