// A patch's height field. The relief is smooth, so it is sampled on every fourth column and row, and
// polynomials fill in the rest. Roads, which are sharper, are graded on every sample.
#include "core/fail.h"
#include "planet/patch_layout.h"
#include "planet/planet_state.h"

namespace scree {
namespace {

constexpr int max_size = 1024;
constexpr int stride = 4;
/// The polynomials pass through six samples: this many before the cell, and one more after it.
constexpr int taps = 6, lead = 2;
/// m of ground past the patch on every side, in which what crosses its border carries on.
constexpr double apron = 48;

/// Lagrange's weights, for each place between two coarse samples.
constexpr auto weights = [] {
    std::array<std::array<float, taps>, stride> all{};
    for (int phase = 0; phase < stride; ++phase) {
        for (int tap = 0; tap < taps; ++tap) {
            double weight = 1;
            for (int other = 0; other < taps; ++other)
                if (other != tap)
                    weight *= (lead + static_cast<double>(phase) / stride - other) / (tap - other);
            all[phase][tap] = static_cast<float>(weight);
        }
    }
    return all;
}();

std::array<DVec2, 3> corners_in(const Pose& frame, const Planet& planet, PatchId patch) {
    std::array<DVec2, 3> corners;
    for (std::size_t i = 0; const DVec3 corner : corners_of(patch))
        corners[i++] = horizontal(to_local(frame, planet.ground_at(corner)));
    return corners;
}

class FieldBuilder {
public:
    FieldBuilder(const Planet& planet, const planet::Relief& relief, PatchId patch)
        : planet_(planet), relief_(relief), field_(layout_of(planet, patch)),
          corners_(corners_in(field_.frame, planet, patch)), coarse_size_(field_.size / stride + taps - 1) {}

    PatchMap build(const planet::Roads& roads) {
        sample_relief();
        fill_heights();
        lay_soils();
        grade_roads(roads);
        mark_holes();
        return std::move(field_);
    }

private:
    std::size_t index(int x, int z) const { return static_cast<std::size_t>(z) * field_.size + x; }
    DVec2 place(double x, double z) const { return field_.first + DVec2{x, z} * field_.cell; }
    DVec3 point(double x, double z, double y) const {
        return from_local(field_.frame, DVec3{place(x, z).x, y, place(x, z).z});
    }

    /// The frame's Y is not quite the way up, so which land lies over a sample depends on its height. Each
    /// row starts from the heights of the last, which on a large planet is close enough at once.
    void sample_relief() {
        const DVec3 up = rotate(field_.frame.rotation, DVec3{0, 1, 0});
        const std::size_t size = coarse_size_;
        land_.resize(size * size);
        coarse_.resize(size * size);
        std::vector<DVec3> directions(size);
        std::vector<double> guesses(size);
        std::vector<double> distances(size);
        for (std::size_t row = 0; row < size; ++row) {
            const double z = (static_cast<double>(row) - lead) * stride;
            const DVec3 start = point(-lead * stride, z, 0);
            const DVec3 step = point((1 - lead) * stride, z, 0) - start;
            const std::span<Land> land(&land_[row * size], size);
            for (int pass = row == 0 || planet_.radius() < 2e5 ? 3 : 1; pass > 0; --pass) {
                for (std::size_t i = 0; i < size; ++i) {
                    const DVec3 at = start + step * static_cast<double>(i) + up * guesses[i];
                    distances[i] = length(at);
                    directions[i] = at * (1 / distances[i]);
                }
                relief_.sample(directions, 0, land);
                for (std::size_t i = 0; i < size; ++i)
                    guesses[i] += (planet_.radius() + land[i].height - distances[i]) / dot(directions[i], up);
            }
            std::ranges::transform(guesses, &coarse_[row * size],
                                   [](double y) { return static_cast<float>(y); });
        }
    }

    /// Widens one coarse row.
    void widen(const float* coarse, float* out) const {
        for (int cell = 0; cell < field_.size / stride; ++cell) {
            std::array<float, stride> sums{};
            for (int tap = 0; tap < taps; ++tap)
                for (int phase = 0; phase < stride; ++phase)
                    sums[phase] += coarse[cell + tap] * weights[phase][tap];
            std::ranges::copy(sums, out + cell * stride);
        }
    }

    void fill_heights() {
        const std::size_t size = field_.size;
        std::vector<float> rows(coarse_size_ * size);
        for (int row = 0; row < coarse_size_; ++row)
            widen(&coarse_[static_cast<std::size_t>(row) * coarse_size_], &rows[row * size]);
        field_.heights.resize(size * size);
        for (int z = 0; z < field_.size; ++z) {
            const std::array<float, taps> w = weights[z % stride];
            const float* in = &rows[z / stride * size];
            float* out = &field_.heights[index(0, z)];
            for (std::size_t x = 0; x < size; ++x)
                out[x] = in[x] * w[0] + in[x + size] * w[1] + in[x + 2 * size] * w[2] +
                         in[x + 3 * size] * w[3] + in[x + 4 * size] * w[4] + in[x + 5 * size] * w[5];
        }
    }

    /// Only a coarse cell whose corners have different soils is decided sample by sample.
    void lay_soils() {
        field_.soil_map.resize(field_.heights.size());
        if (planet_.def().zones.empty())
            return;
        const std::size_t size = coarse_size_;
        std::vector<float> slopes(land_.size());
        std::vector<std::uint8_t> soils(land_.size());
        for (std::size_t i = size + 1; i + size + 1 < land_.size(); ++i) {
            const DVec2 rise{land_[i + 1].height - land_[i - 1].height,
                             land_[i + size].height - land_[i - size].height};
            slopes[i] = static_cast<float>(length(rise) / (2 * stride * field_.cell));
            soils[i] = planet_.soil_of(land_[i], slopes[i]);
        }
        for (int z = 0; z < field_.size; ++z) {
            const auto down = static_cast<float>(z % stride * (1.0 / stride));
            for (int x = 0; x < field_.size; x += stride) {
                const std::size_t i = (z / stride + lead) * size + x / stride + lead;
                std::uint8_t* out = &field_.soil_map[index(x, z)];
                std::fill_n(out, stride, soils[i]);
                if (soils[i] == soils[i + 1] && soils[i] == soils[i + size] &&
                    soils[i] == soils[i + size + 1])
                    continue;
                for (int phase = 0; phase < stride; ++phase) {
                    const auto between = [&](const auto& value) {
                        return std::lerp(
                            std::lerp(value(i), value(i + 1), static_cast<float>(phase) / stride),
                            std::lerp(value(i + size), value(i + size + 1),
                                      static_cast<float>(phase) / stride),
                            down);
                    };
                    out[phase] =
                        planet_.soil_of({between([&](std::size_t k) { return land_[k].height; }),
                                         between([&](std::size_t k) { return land_[k].temperature; }),
                                         between([&](std::size_t k) { return land_[k].moisture; })},
                                        between([&](std::size_t k) { return slopes[k]; }));
                }
            }
        }
    }

    void grade_block(const planet::Roads& roads, std::span<const planet::Roads::Stretch* const> near, int x0,
                     int z0, int block) {
        const DVec3 up = rotate(field_.frame.rotation, DVec3{0, 1, 0});
        for (int z = z0; z < std::min(z0 + block, field_.size); ++z) {
            for (int x = x0; x < std::min(x0 + block, field_.size); ++x) {
                float& y = field_.heights[index(x, z)];
                const DVec3 at = point(x, z, y);
                const planet::Roads::Grade grade = roads.grade_at(normalized(at), near);
                y += static_cast<float>((planet_.radius() + grade.height - length(at)) * grade.cover /
                                        dot(normalized(at), up));
                if (grade.cover > 0.99f)
                    field_.soil_map[index(x, z)] = grade.soil;
            }
        }
    }

    void grade_roads(const planet::Roads& roads) {
        constexpr int block = 16;
        std::vector<const planet::Roads::Stretch*> near;
        roads.find_near(normalized(field_.frame.position), field_.size * field_.cell, near);
        if (near.empty())
            return;
        for (int z = 0; z < field_.size; z += block) {
            for (int x = 0; x < field_.size; x += block) {
                const DVec3 middle = point(x + block / 2.0, z + block / 2.0, field_.heights[index(x, z)]);
                roads.find_near(normalized(middle), block * field_.cell, near);
                if (!near.empty())
                    grade_block(roads, near, x, z, block);
            }
        }
    }

    /// A triangle is a hole if it lies wholly past one of the patch's edges, which are straight in the frame
    /// but for how far the ground rises and falls along them.
    void mark_holes() {
        const auto [low, high] = std::ranges::minmax(coarse_);
        const double slack = double{high - low} * field_.size * field_.cell / planet_.radius();
        field_.holes.assign(field_.heights.size(), 3);
        for (int z = 0; z + 1 < field_.size; ++z) {
            for (const int second : {0, 1}) {
                double from = 0;
                double to = field_.size - 2;
                for (int edge = 0; edge < 3; ++edge) {
                    // Seen from above, with x east and z south, the inside is on this side of each edge.
                    const DVec2 way = corners_[edge] - corners_[(edge + 1) % 3];
                    const auto inside = [&](int dx, int dz) {
                        return cross(way, place(dx, z + dz) - corners_[edge]) / length(way);
                    };
                    const double at_first =
                        std::max({inside(1, 0), inside(0, 1), inside(second, second)}) + slack;
                    const double per_column = inside(1, 0) - inside(0, 0);
                    if (per_column > 0)
                        from = std::max(from, -at_first / per_column);
                    else if (per_column < 0)
                        to = std::min(to, -at_first / per_column);
                    else if (at_first < 0)
                        to = -1;
                }
                if (from > to)
                    continue;
                const std::span<std::uint8_t> row(&field_.holes[index(0, z)],
                                                  static_cast<std::size_t>(to) + 1);
                for (std::uint8_t& bits : row.subspan(static_cast<std::size_t>(std::ceil(from))))
                    bits &= second == 0 ? 2 : 1;
            }
        }
    }

    const Planet& planet_;
    const planet::Relief& relief_;
    PatchMap field_;
    std::array<DVec2, 3> corners_;
    int coarse_size_;
    std::vector<Land> land_;
    std::vector<float> coarse_;
};

} // namespace

PatchMap layout_of(const Planet& planet, PatchId patch) {
    PatchMap field{planet.frame_of(patch)};
    const std::array<DVec2, 3> corners = corners_in(field.frame, planet, patch);
    const auto [west, east] = std::minmax({corners[0].x, corners[1].x, corners[2].x});
    const auto [north, south] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
    const double width = std::max(east - west, south - north);
    const double side = width + 2 * std::min(apron, width / 2);
    field.size = side > max_size / 2.0 ? max_size : static_cast<int>(side / stride + 1) * stride;
    field.cell = side / (field.size - 1);
    field.first = {(west + east - side) / 2, (north + south - side) / 2};
    return field;
}

Result<PatchMap> Planet::map_of(PatchId patch) const {
    if (patch.level != physics_level() || patch.index >= patch_count(patch.level))
        return fail(ErrorCode::not_found,
                    "patch {} of level {} has no map: those of level {} have, and there are {}", patch.index,
                    patch.level, physics_level(), patch_count(physics_level()));
    return FieldBuilder(*this, state_->relief, patch).build(state_->roads);
}

} // namespace scree
