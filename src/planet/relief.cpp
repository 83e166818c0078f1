#include "planet/relief.h"

#include "core/hash.h"
#include "planet/global_map.h"

namespace scree::planet {
namespace {

constexpr double finest_wavelength = 26; // m
constexpr double finest_ridges = 60;
constexpr double finest_crater_cell = 110;
constexpr double ridge_rounding = 22; // m

// On Earth, in m.
constexpr double mountain_wavelength = 11'000;
constexpr float mountain_height = 3000, land_height = 7000, sea_depth = 4000;

/// From a wavelength down to another, each about half the last.
std::vector<Octave> octaves(double from, double to, Hasher& seeds) {
    std::vector<Octave> all;
    for (double wavelength = from; wavelength >= to;
         wavelength /= 2.02) // NOLINT(bugprone-float-loop-counter)
        all.emplace_back(wavelength, seeds.add(1).value());
    return all;
}

/// Like `std::max(value, 0)`, but rounded over about `width`.
float soft_positive(float value, float width) {
    return (value + std::sqrt(value * value + width * width)) / 2;
}

/// A crater's height over its depth, from its middle at 0 to the end of its apron at 1. The lip is rounded
/// over `softness` of that.
float crater_profile(float out, float softness) {
    constexpr float lip = 0.55f, rim = 0.28f; // NOLINT(readability-isolate-declaration)
    const float bowl = out * out / (lip * lip) - 1 + rim;
    const float apron = rim * (1 - out) * (1 - out) / ((1 - lip) * (1 - lip));
    const float width = 5 * softness;
    const float near = std::max(1 - std::abs(bowl - apron) / width, 0.0f);
    // The rounding is flat at the middle, so that the apron's point does not show through it.
    const float inner = std::min(bowl, apron) - near * near * near * width / 6;
    return inner * smooth_step(1, 0.8f, out);
}

} // namespace

Relief::Relief(const PlanetDef& def)
    : def_(&def), radius_(def.inner_radius + def.datum),
      land_scale_(std::min(static_cast<float>(def.outer_radius - radius_) / land_height, 1.5f)),
      sea_scale_(static_cast<float>(def.datum) / sea_depth), landmarks_(def, radius_) {
    Hasher seeds;
    seeds.add(def.seed);
    if (!def.map.heights.empty())
        land_scale_ = std::min(static_cast<float>(radius_ / 6e6), 1.0f);
    const double longest =
        std::clamp(mountain_wavelength * std::sqrt(land_scale_), finest_wavelength, radius_);
    continents_ = octaves(radius_ * 0.6, std::max(radius_ / 200, longest), seeds);
    belts_ = octaves(std::max(radius_ / 3.5, longest), std::max(radius_ / 60, longest), seeds);
    mountains_ = octaves(longest, finest_wavelength, seeds);
    if (def.landform == Landform::moon)
        craters_ = octaves(def.map.heights.empty() ? radius_ / 2 : 2 * cell_of(def.map) * radius_,
                           finest_crater_cell, seeds);
    for (const Landmark& landmark : def.landmarks) {
        Land there;
        sample(std::array{direction_of(landmark.place)}, 0, {&there, 1});
        landmarks_.add(landmark, there.height);
    }
}

float Relief::visibility(const Octave& octave, double spacing) {
    return octave.wavelength >= 3 * spacing
               ? 1
               : static_cast<float>(std::max(octave.wavelength / spacing / 1.5 - 1, 0.0));
}

/// Takes as many points as floats can place well enough.
void Relief::gather(std::span<const DVec3> directions, Work& work) const {
    const double reach = std::max(2000.0, 2000 * work.spacing);
    PointBlock& points = work.points;
    points.origin = directions[0] * radius_;
    for (points.count = 0; points.count < block_size && std::cmp_less(points.count, directions.size());
         ++points.count) {
        const DVec3 offset = directions[points.count] * radius_ - points.origin;
        if (dot(offset, offset) > reach * reach)
            break;
        points.x[points.count] = static_cast<float>(offset.x);
        points.y[points.count] = static_cast<float>(offset.y);
        points.z[points.count] = static_cast<float>(offset.z);
    }
    for (int i = points.count; i % 8 != 0; ++i)
        points.x[i] = points.y[i] = points.z[i] = 0;
    work.directions = directions.first(points.count);
}

void Relief::lay_continents(Work& work) const {
    const int count = work.points.count;
    Values land;
    Values belt;
    for (Values* values : {&land, &belt, &work.moisture, &work.hilliness})
        std::fill_n(values->begin(), count, 0.0f);

    // The climate and the hills take the same octaves with other weights, which hides the likeness.
    float weight = 1;
    for (std::size_t k = 0; k < continents_.size(); ++k, weight *= 0.56f) {
        noise(work.points, continents_[k], def_->scalar, work.noise);
        const float shown = visibility(continents_[k], work.spacing);
        const float wet = (k % 2 == 0 ? -0.3f : 0.3f) * std::sqrt(weight) * shown;
        const float hilly = k >= 3 ? (k % 3 == 0 ? -0.4f : 0.4f) * shown : 0;
        for (int i = 0; i < count; ++i) {
            land[i] += work.noise[i] * weight * shown;
            work.moisture[i] += work.noise[i] * wet;
            work.hilliness[i] += work.noise[i] * hilly;
        }
    }
    weight = 1;
    for (const Octave& octave : belts_) {
        noise(work.points, octave, def_->scalar, work.noise);
        for (int i = 0; i < count; ++i)
            belt[i] += work.noise[i] * weight;
        weight *= 0.5f;
    }

    const bool moon = def_->landform == Landform::moon;
    for (int i = 0; i < count; ++i) {
        const float inland = land[i] + 0.05f;
        // Ranges run in belts, along the lines where their noise is near one value.
        const float in_belt = smooth_step(0.3f, 0.04f, std::abs(belt[i] - 0.4f));
        work.ranges[i] = in_belt * smooth_step(0.01f, 0.16f, inland) * (moon ? 0.25f : 1);
        work.hilliness[i] = 0.3f + smooth_step(-0.3f, 0.4f, work.hilliness[i]);
        const float shore =
            inland * 900 * land_scale_ - smooth_step(-0.02f, -0.45f, inland) * 3000 * sea_scale_;
        work.height[i] = moon ? inland * 2500 * std::min(land_scale_, sea_scale_)
                              : shore + work.ranges[i] * 500 * land_scale_;
    }
}

void Relief::lay_map(Work& work) const {
    const bool sea = def_->landform == Landform::earth;
    for (int i = 0; i < work.points.count; ++i) {
        const float height = height_on(def_->map, work.directions[i]);
        const float inland = sea ? smooth_step(0, 40, height) : 1;
        work.ranges[i] = sea ? 0.8f * smooth_step(500, 3000, height) : 0;
        work.hilliness[i] *= sea ? smooth_step(0, 300, height) : 1;
        // Many maps have zero for all the sea.
        work.height[i] = height - 25 * (1 - inland) * land_scale_;
    }
}

/// Mountains are ridged noise in which each octave is as strong as the ground is high so far, so valleys are
/// smooth enough to drive. Hills are the plain sum of the same octaves.
void Relief::raise_mountains(Work& work) const {
    const int count = work.points.count;
    Values rise;
    std::fill_n(rise.begin(), count, 0.45f);
    const bool mapped = !def_->map.heights.empty();
    float weight = 1;
    for (const Octave& octave : mountains_) {
        const float shown = visibility(octave, work.spacing);
        if (shown == 0)
            break;
        const float amplitude =
            std::exchange(weight, weight * 0.46f) * (octave.wavelength > finest_ridges ? shown : 0);
        if (mapped && octave.wavelength > 2 * cell_of(def_->map) * radius_)
            continue;
        noise(work.points, octave, def_->scalar, work.noise);
        const auto rounding = static_cast<float>(ridge_rounding / octave.wavelength);
        const float usual = std::sqrt(0.06f + rounding * rounding);
        const auto hill = static_cast<float>(std::min(0.042 * octave.wavelength, 75.0 * land_scale_)) * shown;
        for (int i = 0; i < count; ++i) {
            const float n = work.noise[i];
            const float ridge = 1.7f * (usual - std::sqrt(n * n + rounding * rounding));
            rise[i] += ridge * amplitude * (0.08f + 1.15f * soft_positive(rise[i] - 0.08f, 0.1f));
            work.height[i] += n * hill * work.hilliness[i];
            work.moisture[i] -= n * 0.07f * shown;
        }
    }
    for (int i = 0; i < count; ++i)
        work.height[i] += (soft_positive(rise[i] - 0.2f, 0.12f) - (mapped ? 0.27f : 0)) * work.ranges[i] *
                          mountain_height * land_scale_;
}

/// Each cell of a lattice in space holds a ball. Where the ground passes through one, it has a crater as
/// wide as the slice.
void Relief::dig_craters(Work& work) const {
    const float deepest = 0.45f * static_cast<float>(def_->datum);
    for (const Octave& octave : craters_) {
        const float shown = visibility(octave, 3 * work.spacing);
        const Octave::Start start = octave.start_of(work.points.origin);
        const auto cell = static_cast<float>(octave.wavelength);
        for (int i = 0; i < work.points.count && shown > 0; ++i) {
            const Vec3 offset{work.points.x[i], work.points.y[i], work.points.z[i]};
            std::array<float, 3> within{};
            std::uint64_t key = octave.salt;
            for (int axis = 0; axis < 3; ++axis) {
                const float at = dot(offset, to_float(octave.axes[axis])) + start.within[axis];
                const int whole = static_cast<int>(at + 0x1p16f) - (1 << 16);
                within[axis] = at - static_cast<float>(whole) - 0.5f;
                key = key * 0x9e3779b97f4a7c15 + (start.cell[axis] + static_cast<std::uint32_t>(whole));
            }
            key = scramble(key);
            const auto share = [&](int byte) { return static_cast<float>(key >> (8 * byte) & 255) / 255; };
            const float size = 0.22f + 0.25f * share(0);
            const Vec3 from_center =
                Vec3{within[0], within[1], within[2]} -
                Vec3{share(1) - 0.5f, share(2) - 0.5f, share(3) - 0.5f} * (0.96f - 2 * size);
            if (dot(from_center, from_center) >= size * size)
                continue;
            const DVec3 up = work.directions[i] * octave.wavelength;
            const float above =
                dot(from_center,
                    to_float({dot(up, octave.axes[0]), dot(up, octave.axes[1]), dot(up, octave.axes[2])}));
            const float slice = std::max(size * size - above * above, 1e-6f);
            const float radius = std::sqrt(slice) * cell;
            const float out =
                std::sqrt(std::max(dot(from_center, from_center) - above * above, 0.0f) / slice);
            const float depth = radius * (0.03f + 0.12f * share(4) * share(4)) * smooth_step(18, 60, radius);
            work.height[i] += shown * depth / (1 + depth / deepest) *
                              crater_profile(out, std::clamp(18 / radius, 0.03f, 0.22f));
        }
    }
}

void Relief::finish(const Work& work, std::span<Land> out) const {
    const auto lowest = static_cast<float>(-def_->datum);
    const auto highest = static_cast<float>(def_->outer_radius - radius_);
    for (int i = 0; i < work.points.count; ++i) {
        const float height = std::clamp(work.height[i], lowest, highest);
        const auto polar = static_cast<float>(work.directions[i].y * work.directions[i].y);
        const float lapse = 0.0065f * std::max(height, 0.0f) / std::max(land_scale_, 0.01f);
        const float desert = smooth_step(0.02f, 0.15f, polar) * smooth_step(0.42f, 0.2f, polar);
        out[i] = {height, 28 - 22 * polar - 28 * polar * polar * polar - lapse - 8 * work.moisture[i],
                  0.6f + 1.3f * work.moisture[i] - 0.35f * desert};
    }
    landmarks_.apply(work.points, work.spacing, out);
    for (Land& land : out.first(work.points.count))
        land.height = std::clamp(land.height, lowest, highest);
}

void Relief::sample(std::span<const DVec3> directions, double spacing, std::span<Land> out) const {
    Work work;
    work.spacing = spacing;
    for (std::size_t done = 0; done < directions.size(); done += work.points.count) {
        gather(directions.subspan(done), work);
        lay_continents(work);
        if (!def_->map.heights.empty())
            lay_map(work);
        raise_mountains(work);
        dig_craters(work);
        finish(work, out.subspan(done));
    }
}

} // namespace scree::planet
