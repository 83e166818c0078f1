#include "render/models/prop_model.h"

#include "render/models/finishes.h"
#include "render/models/model_builder.h"

namespace scree {
namespace {

Finish wood(Color color, float tone) {
    return {.color = {color.r * tone, color.g * tone, color.b * tone}, .roughness = 0.9f, .grime = 0.15f};
}

/// Boards in a frame, drawn as a cube from -1 to 1.
void add_crate(ModelBuilder& model, Color color) {
    model.box({-0.88f, -0.88f, -0.88f}, {0.88f, 0.88f, 0.88f}, wood(color, 0.3f));
    for (int board = 0; board < 5; ++board) {
        const float from = -0.89f + 0.36f * static_cast<float>(board);
        const Finish finish = wood(color, 0.92f + 0.08f * std::sin(from * 17));
        model.box({-0.94f, from, -0.94f}, {0.94f, from + 0.34f, 0.94f}, finish);
        model.box({from, -0.94f, -0.9f}, {from + 0.34f, 0.94f, 0.9f}, finish);
    }
    const Finish batten = wood(color, 0.8f);
    for (int quarter = 0; quarter < 4; ++quarter)
        model.placed({}, axis_angle({0, 1, 0}, radians(90.0) * quarter), [&] {
            model.box({0.78f, -1, 0.78f}, {1, 1, 1}, batten, 0.02f);
            model.box({0.78f, 0.78f, -0.78f}, {1, 1, 0.78f}, batten, 0.02f);
            model.box({0.78f, -1, -0.78f}, {1, -0.78f, 0.78f}, batten, 0.02f);
            model.slab({{-0.8f, -0.8f}, {-0.55f, -0.8f}, {0.8f, 0.8f}, {0.55f, 0.8f}}, 0.9f, 0.99f, batten);
        });
}

/// A steel drum with rolled hoops, from -1 to 1.
void add_barrel(ModelBuilder& model, Color color) {
    std::vector<LathePoint> profile{{-0.96f, 0}, {-0.96f, 0.92f}, {-1, 0.92f},
                                    {-1, 1},     {-0.95f, 1},     {-0.95f, 0.95f}};
    for (const float hoop : {-0.33f, 0.33f})
        profile.insert(profile.end(), {{hoop - 0.05f, 0.95f},
                                       {hoop - 0.04f, 0.95f},
                                       {hoop, 1},
                                       {hoop + 0.04f, 0.95f},
                                       {hoop + 0.05f, 0.95f}});
    profile.insert(profile.end(),
                   {{0.95f, 0.95f}, {0.95f, 1}, {1, 1}, {1, 0.92f}, {0.96f, 0.92f}, {0.96f, 0}});
    model.lathe({}, {0, 1, 0}, profile, {.color = color, .roughness = 0.45f, .grime = 0.15f}, 24);
    model.cylinder({0.6f, 0.95f, 0}, {0.6f, 0.99f, 0}, 0.12f, finishes::steel);
}

/// A capsule, or with no waist a ball, with a pale band that shows it rolling.
void add_capsule(ModelBuilder& model, float radius, float half_waist, Color color) {
    constexpr int rings = 12;
    for (const float end : {-1.0f, 1.0f}) {
        std::vector<LathePoint> profile{{0, radius}};
        for (int ring = 0; ring <= rings; ++ring) {
            const float angle = radians(90.0f) * static_cast<float>(ring) / rings;
            profile.push_back(
                {half_waist + radius * std::sin(angle), radius * std::max(0.0f, std::cos(angle))});
        }
        model.lathe({}, {0, end, 0}, profile, finishes::paint(color), 28);
    }
    const float band = 0.13f * radius;
    model.lathe({}, {0, 1, 0}, {{-band, radius}, {0, 1.006f * radius}, {band, radius}}, finishes::cream, 28);
}

} // namespace

Model prop_model(const PropDef& prop) {
    const Vec3 half = prop.size / 2;
    const auto [thinnest, longest] = std::minmax({half.x, half.y, half.z});
    ModelBuilder model;
    switch (prop.shape) {
    case PropShape::box:
        if (thinnest < longest / 4)
            model.box(-half, half, wood(prop.color, 1), thinnest / 5);
        else
            model.stretched(half, [&] { add_crate(model, prop.color); });
        break;
    case PropShape::cylinder:
        model.stretched({half.x, half.y, half.x}, [&] { add_barrel(model, prop.color); });
        break;
    case PropShape::sphere: add_capsule(model, half.x, 0, prop.color); break;
    case PropShape::capsule: add_capsule(model, half.x, std::max(0.0f, half.y - half.x), prop.color); break;
    }
    return model.finish();
}

} // namespace scree
