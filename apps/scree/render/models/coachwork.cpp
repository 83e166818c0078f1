#include "render/models/coachwork.h"

#include <scree/graph.h>

namespace scree {
namespace {

/// An arch from the sill, over the wheel, to the sill again: back to front.
Outline arch(const WheelSpace& wheel, float sill, float margin) {
    const float top = std::max(wheel.top, sill) + margin;
    const float shoulder = sill + 0.6f * (top - sill);
    const float foot = wheel.half_length + margin;
    return {{wheel.z - foot, sill},        {wheel.z - 0.88f * foot, shoulder}, {wheel.z - 0.52f * foot, top},
            {wheel.z + 0.52f * foot, top}, {wheel.z + 0.88f * foot, shoulder}, {wheel.z + foot, sill}};
}

SidePoint between(SidePoint a, SidePoint b, float share) {
    return {std::lerp(a.z, b.z, share), std::lerp(a.y, b.y, share)};
}

} // namespace

Coachwork::Coachwork(const VehicleDef& vehicle, Vec3 size, float ceiling)
    : size_(size), scale_{vehicle.chassis.size.x / size.x, vehicle.chassis.size.y / size.y,
                          vehicle.chassis.size.z / size.z},
      clearance_(vehicle.chassis.clearance), dirt_line_(clearance_ + 2.3f * vehicle.axles[0].wheel.radius),
      paint_(finishes::paint(vehicle.appearance.color)) {
    for (const AxleDef& axle : vehicle.axles) {
        const Wheel& wheel = axle.wheel;
        const float top = 2 * wheel.radius + 0.45f * axle.suspension.travel;
        wheels_.push_back({.z = axle.position / scale_.z,
                           .half_length = 1.3f * wheel.radius / scale_.z,
                           .hub = (wheel.radius - clearance_) / scale_.y,
                           .top = std::min((top - clearance_) / scale_.y, ceiling),
                           .inner = (axle.track - wheel.width) / 2 / scale_.x,
                           .outer = (axle.track + wheel.width) / 2 / scale_.x});
    }
}

Model Coachwork::fit(const Steps& steps) {
    placed({0, clearance_, 0}, {}, [&] { stretched(scale_, steps); });
    return finish(dirt_line_);
}

Outline Coachwork::over_wheels(Outline top, float sill) const {
    const float front = top.front().z;
    const float back = top.back().z;
    std::vector<float> stations{back, front};
    std::vector<Graph> arches;
    for (const WheelSpace& wheel : wheels_) {
        Graph& graph = arches.emplace_back();
        for (const SidePoint point : arch(wheel, sill, 0)) {
            graph.points.push_back({point.z, point.y});
            if (point.z > back + 0.02f && point.z < front - 0.02f)
                stations.push_back(point.z);
        }
    }
    std::ranges::sort(stations);
    for (const float z : stations) {
        float y = sill;
        for (const Graph& graph : arches)
            y = std::max(y, graph(z));
        top.push_back({z, y});
    }
    return top;
}

void Coachwork::wing(const WheelSpace& wheel, float x, float sill, const Finish& finish) {
    if (wheel.top <= sill || std::abs(wheel.z) + wheel.half_length > size_.z / 2)
        return;
    Outline band = arch(wheel, sill, 0.065f);
    const Outline inside = arch(wheel, sill, -0.01f);
    band.insert(band.end(), inside.rbegin(), inside.rend());
    const float edge = std::clamp(wheel.outer - 0.02f, x + 0.08f, x + 0.5f);
    slab(band, x, edge, finish, 0.02f);
    const float flap = wheel.z - wheel.half_length;
    box({std::max(x - 0.2f, wheel.inner), sill - 0.2f, flap - 0.035f},
        {edge - 0.01f, sill + 0.05f, flap - 0.015f}, finishes::rubber, 0.005f);
}

void Coachwork::underbody(float height) {
    float inner = 0.3f * size_.x;
    for (const WheelSpace& wheel : wheels_)
        inner = std::clamp(wheel.inner - 0.14f, 0.1f * size_.x, inner);
    const float end = 0.46f * size_.z;
    box({-inner, 0.12f, -end}, {inner, height, end}, finishes::underside);
    mirrored([&] {
        box({inner - 0.1f, 0.02f, -end - 0.05f}, {inner + 0.01f, 0.17f, end + 0.05f}, finishes::underside);
    });
    box({-0.6f * inner, 0, -0.35f}, {0.6f * inner, 0.15f, 0.55f}, finishes::underside, 0.04f);
}

// The panes are slabs that stand just proud of the shell.
void Coachwork::cabin(const Outline& corners, float half_width, const std::vector<float>& pillars,
                      const Finish& roof) {
    const float belt = corners[0].y;
    const auto front = [&](float share) { return between(corners[0], corners[1], share); };
    const auto back = [&](float share) { return between(corners[3], corners[2], share); };
    const auto shifted = [](SidePoint point, float dz) { return SidePoint{point.z + dz, point.y}; };
    const auto side_panes = [&](float low, float high, float border, float proud, const Finish& finish) {
        std::vector<Outline> posts{{shifted(front(low), -0.04f), shifted(front(high), -0.04f)}};
        for (const float z : pillars)
            posts.push_back({{z, front(low).y}, {z, front(high).y}});
        posts.push_back({shifted(back(low), 0.07f), shifted(back(high), 0.07f)});
        for (std::size_t i = 1; i < posts.size(); ++i)
            slab({shifted(posts[i - 1][0], -border), shifted(posts[i - 1][1], -border),
                  shifted(posts[i][1], border), shifted(posts[i][0], border)},
                 -half_width - proud, half_width + proud, finish, 0.006f);
    };
    const auto end_panes = [&](float low, float high, float border, float proud, const Finish& finish) {
        slab({shifted(front(low), proud), shifted(front(high), proud), shifted(back(high), -proud),
              shifted(back(low), -proud)},
             border - half_width, half_width - border, finish, 0.006f);
    };
    tapered(belt, 0.2f, [&] {
        slab(corners, -half_width, half_width, paint_, 0.04f);
        side_panes(0.13f, 0.87f, 0.025f, 0.004f, finishes::black_steel);
        side_panes(0.17f, 0.83f, 0.048f, 0.008f, finishes::glass);
        end_panes(0.13f, 0.89f, 0.075f, 0.005f, finishes::black_steel);
        end_panes(0.17f, 0.85f, 0.1f, 0.01f, finishes::glass);
        slab({shifted(front(0.93f), 0.035f), shifted(front(1.06f), -0.03f), shifted(back(1.06f), 0.02f),
              shifted(back(0.93f), -0.02f)},
             -half_width - 0.015f, half_width + 0.015f, roof, 0.035f);
    });
}

void Coachwork::lamp(Vec3 center, float radius, const Finish& lens) {
    lathe(center, {0, 0, 1},
          {{-0.9f * radius, 0},
           {-0.6f * radius, 0.8f * radius},
           {0, 1.15f * radius},
           {0.2f * radius, 1.15f * radius},
           {0.2f * radius, 0}},
          finishes::black_steel);
    lathe(center, {0, 0, 1},
          {{0.2f * radius, 0.95f * radius}, {0.35f * radius, 0.6f * radius}, {0.4f * radius, 0}}, lens);
}

void Coachwork::grille(float half_width, float bottom, float top, float z, int bars) {
    box({-half_width, bottom, z - 0.05f}, {half_width, top, z + 0.012f}, finishes::underside);
    for (int bar = 0; bar < bars; ++bar) {
        const float y = std::lerp(bottom, top, (static_cast<float>(bar) + 0.5f) / static_cast<float>(bars));
        box({0.03f - half_width, y - 0.011f, z}, {half_width - 0.03f, y + 0.011f, z + 0.03f}, finishes::steel,
            0.006f);
    }
}

void Coachwork::door(float x, SidePoint min, SidePoint max) {
    const auto seam = [&](SidePoint a, SidePoint b) {
        box({x - 0.02f, a.y - 0.005f, a.z - 0.005f}, {x + 0.002f, b.y + 0.005f, b.z + 0.005f},
            finishes::underside, 0.001f);
    };
    seam(min, {min.z, max.y});
    seam(min, {max.z, min.y});
    seam({max.z, min.y}, max);
    box({x, max.y - 0.1f, min.z + 0.07f}, {x + 0.028f, max.y - 0.06f, min.z + 0.22f}, finishes::black_steel);
}

void Coachwork::side_mirror(Vec3 mount, float height) {
    pipe({mount, mount + Vec3{0.12f, 0.02f, 0}, mount + Vec3{0.12f, 0.08f, 0}}, 0.013f,
         finishes::black_steel);
    box(mount + Vec3{0.06f, 0.05f, -0.03f}, mount + Vec3{0.21f, 0.05f + height, 0.035f}, finishes::plastic,
        0.02f);
    box(mount + Vec3{0.075f, 0.065f, -0.034f}, mount + Vec3{0.195f, 0.035f + height, 0}, finishes::steel,
        0.003f);
}

void Coachwork::jerrycan(Vec3 base, const Finish& finish) {
    placed(base, {}, [&] {
        slab({{-0.17f, 0}, {0.17f, 0}, {0.17f, 0.33f}, {0.08f, 0.41f}, {-0.17f, 0.41f}}, -0.08f, 0.08f,
             finish, 0.025f);
        pipe({{0, 0.4f, -0.14f}, {0, 0.46f, -0.12f}, {0, 0.46f, 0.03f}, {0, 0.4f, 0.06f}}, 0.012f, finish);
        cylinder({0, 0.35f, 0.11f}, {0, 0.41f, 0.16f}, 0.03f, finishes::steel);
    });
}

} // namespace scree
