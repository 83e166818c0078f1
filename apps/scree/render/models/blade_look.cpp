#include "render/models/blade_look.h"

#include "render/models/finishes.h"
#include "render/models/model_builder.h"

namespace scree {
namespace {

/// Its face curves back from the cutting edge, which is at the origin.
Model plate_model(const BladeDef& blade, const Finish& paint) {
    const Outline face{{0, 0},         {-0.13f, 0.18f}, {-0.19f, 0.38f},
                       {-0.19f, 0.6f}, {-0.13f, 0.82f}, {-0.02f, 1}};
    const auto behind_face = [&](float from, float to) {
        Outline outline;
        for (const SidePoint point : face)
            outline.push_back({point.z - from, point.y});
        std::ranges::reverse(outline);
        for (const SidePoint point : face)
            outline.push_back({point.z - to, point.y});
        return outline;
    };
    Finish worn = finishes::aluminium;
    worn.color = {0.42f, 0.41f, 0.4f};
    const float half = blade.width / 2 / blade.height;
    ModelBuilder model;
    model.stretched(Vec3{1, 1, 1} * blade.height, [&] {
        model.slab(behind_face(0, 0.02f), -half + 0.03f, half - 0.03f, worn, 0.004f);
        model.slab(behind_face(0.02f, 0.07f), -half + 0.03f, half - 0.03f, paint, 0.004f);
        for (const float y : {0.22f, 0.66f})
            model.box({-half + 0.03f, y, -0.36f}, {half - 0.03f, y + 0.16f, -0.21f}, paint, 0.025f);
        model.mirrored([&] {
            model.slab({{0.03f, 0}, {0.03f, 1}, {-0.12f, 1}, {-0.37f, 0.82f}, {-0.37f, 0.2f}, {-0.1f, 0}},
                       half - 0.04f, half, paint);
            model.slab(behind_face(0.06f, 0.16f), 0.42f * half, 0.42f * half + 0.04f, paint);
        });
    });
    return model.finish(0.8f * blade.height);
}

} // namespace

BladeLook::BladeLook(const VehicleDef& vehicle, const BladeDef& blade) {
    const Finish paint = finishes::paint(vehicle.appearance.color);
    const ChassisDef& chassis = vehicle.chassis;
    const AxleDef& axle = vehicle.axles.front();
    const float unit = blade.height;
    plate_ = shared(plate_model(blade, paint));

    // Each strut is a pair of tubes, the inner sliding in the outer.
    const auto strut = [](Vec3 on_body, Vec3 on_blade, float x, float radius, const Finish& outer,
                          const Finish& inner, int sides) {
        const float span = length(on_blade - on_body);
        const auto tubes = [&](float reach, float thickness, const Finish& finish) {
            ModelBuilder model;
            model.mirrored([&] {
                model.cylinder({x, 0, 0}, {x, 0, reach}, thickness, finish, sides);
                model.cylinder({x - 2 * radius, 0, 0}, {x + radius, 0, 0}, 1.2f * radius,
                               finishes::black_steel);
            });
            return shared(model.finish());
        };
        return Strut{on_body, on_blade, tubes(0.62f * span, radius, outer),
                     tubes(-0.7f * span, 0.7f * radius, inner)};
    };
    const Vec3 edge{0, 0, blade.position};
    const float outside = std::min((axle.track + axle.wheel.width) / 2 + 0.11f * unit, blade.width / 2);
    arms_ = strut({0, axle.wheel.radius, 0}, edge + Vec3{0, 0.3f, -0.34f} * unit, outside, 0.1f * unit, paint,
                  paint, 8);
    rams_ = strut({0, chassis.clearance + 0.62f * chassis.size.y, 0.36f * chassis.size.z},
                  edge + Vec3{0, 0.5f, -0.3f} * unit, 0.42f * chassis.size.x, 0.06f * unit, paint,
                  finishes::steel, 12);
    for (Strut* each : {&arms_, &rams_})
        each->on_blade = each->on_blade - edge;
}

void BladeLook::place(const Pose& body, const Pose& blade, std::vector<Instance>& instances) const {
    instances.push_back({plate_, blade});
    for (const Strut* strut : {&arms_, &rams_}) {
        const DVec3 from = body.position + to_double(rotate(body.rotation, strut->on_body));
        const DVec3 to = blade.position + to_double(rotate(blade.rotation, strut->on_blade));
        const DVec3 along = rotate(inverse(body.rotation), to - from);
        const Quat aim = body.rotation * axis_angle({1, 0, 0}, -std::atan2(along.y, along.z));
        instances.push_back({strut->outer, {from, aim}});
        instances.push_back({strut->inner, {to, aim}});
    }
}

} // namespace scree
