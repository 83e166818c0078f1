#include "render/models/figure_model.h"

#include "render/models/finishes.h"
#include "render/models/model_builder.h"

namespace scree {
namespace {

// Each limb is drawn from -1 to 1, and then stretched to its size.

constexpr Vec3 up{0, 1, 0};
constexpr Finish leather{.color = {0.27f, 0.18f, 0.11f}, .roughness = 0.6f};

struct Outfit {
    Color skin, hair, shirt, trousers;
};

constexpr std::array<Outfit, 4> outfits{{
    {{0.76f, 0.56f, 0.44f}, {0.2f, 0.13f, 0.08f}, {0.68f, 0.17f, 0.12f}, {0.17f, 0.23f, 0.34f}},
    {{0.5f, 0.34f, 0.24f}, {0.08f, 0.07f, 0.07f}, {0.8f, 0.62f, 0.14f}, {0.2f, 0.36f, 0.5f}},
    {{0.8f, 0.62f, 0.52f}, {0.55f, 0.4f, 0.18f}, {0.16f, 0.45f, 0.48f}, {0.42f, 0.38f, 0.28f}},
    {{0.62f, 0.44f, 0.31f}, {0.35f, 0.35f, 0.36f}, {0.72f, 0.72f, 0.7f}, {0.2f, 0.2f, 0.22f}},
}};

Finish matt(Color color) {
    return {.color = color, .roughness = 0.85f};
}

void add_oval(ModelBuilder& model, Vec3 center, Vec3 half_size, const Finish& finish) {
    model.placed(center, {}, [&] { model.stretched(half_size, [&] { model.ball({}, 1, finish, 14); }); });
}

/// Rounded at both ends, and `lower` times as thick at the bottom as at the top.
void add_tapered(ModelBuilder& model, float bottom, float lower, const Finish& finish) {
    model.lathe({}, up,
                {{bottom, 0},
                 {bottom + 0.05f, 0.65f * lower},
                 {bottom + 0.18f, lower},
                 {0.4f, 1},
                 {0.76f, 0.96f},
                 {0.93f, 0.66f},
                 {1, 0}},
                finish, 14);
}

void add_head(ModelBuilder& model, const Outfit& outfit) {
    const Finish skin = matt(outfit.skin);
    model.cylinder({0, -1.25f, -0.15f}, {0, -0.3f, -0.1f}, 0.52f, skin);
    add_oval(model, {0, 0.03f, 0.04f}, {0.86f, 0.88f, 1}, skin);
    add_oval(model, {0, 0.3f, -0.13f}, {0.93f, 0.7f, 1.02f}, matt(outfit.hair));
    add_oval(model, {0, -0.1f, 1}, {0.14f, 0.18f, 0.2f}, skin);
    model.mirrored([&] {
        add_oval(model, {0.85f, -0.05f, 0}, {0.1f, 0.2f, 0.18f}, skin);
        add_oval(model, {0.33f, 0.1f, 0.92f}, {0.12f, 0.05f, 0.06f}, finishes::underside);
    });
}

void add_torso(ModelBuilder& model, const Finish& shirt) {
    model.lathe({}, up,
                {{-1.15f, 0},
                 {-1.1f, 0.86f},
                 {-0.5f, 0.86f},
                 {0.3f, 1.03f},
                 {0.7f, 1},
                 {0.95f, 0.66f},
                 {1.06f, 0.3f},
                 {1.06f, 0}},
                shirt, 18);
    model.mirrored([&] { add_oval(model, {0.8f, 0.7f, 0}, {0.62f, 0.28f, 0.6f}, shirt); });
}

void add_boot(ModelBuilder& model) {
    model.box({-1, -1, -1}, {1, -0.5f, 1}, finishes::rubber, 0.2f);
    add_oval(model, {0, -0.35f, 0.25f}, {1, 1, 0.74f}, leather);
    add_oval(model, {0, 0.5f, -0.48f}, {1.05f, 1.5f, 0.5f}, leather);
}

void add_limb(ModelBuilder& model, LimbRole role, const Outfit& outfit) {
    const Finish trousers = matt(outfit.trousers);
    switch (role) {
    case LimbRole::pelvis:
        model.lathe({}, up, {{-1.3f, 0}, {-1, 0.75f}, {-0.3f, 1.05f}, {0.6f, 0.98f}, {1, 0.9f}, {1, 0}},
                    trousers, 18);
        model.cylinder({0, 0.4f, 0}, {0, 0.8f, 0}, 1.01f, leather, 18);
        break;
    case LimbRole::torso: add_torso(model, matt(outfit.shirt)); break;
    case LimbRole::head: add_head(model, outfit); break;
    case LimbRole::upper_arm: add_tapered(model, -1, 0.85f, matt(outfit.shirt)); break;
    case LimbRole::lower_arm:
        add_tapered(model, -0.65f, 0.6f, matt(outfit.skin));
        add_oval(model, {0, -0.72f, 0}, {0.55f, 0.3f, 1}, matt(outfit.skin));
        break;
    case LimbRole::thigh:
    case LimbRole::shin: add_tapered(model, -1, 0.8f, trousers); break;
    case LimbRole::foot: add_boot(model); break;
    }
}

} // namespace

Model limb_model(const Limb& limb, int number) {
    ModelBuilder model;
    model.stretched(limb.size / 2, [&] { add_limb(model, limb.role, outfits[number % outfits.size()]); });
    return model.finish();
}

} // namespace scree
