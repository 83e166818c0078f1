#include "io/maps/voids.h"

#include "io/maps/raster.h"

#include <algorithm>
#include <array>

namespace scree {
namespace {

constexpr std::array<float, 9> usual_marks{-999,    -9999,    -9999.9f,   -32767,        -32768,
                                           -99'999, -999'999, -9'999'999, -2147483648.0f};
constexpr float near_mark = 300;
constexpr int sweeps = 16;

struct Grid {
    std::span<float> samples;
    int columns, rows;

    float& at(int x, int z) const { return samples[static_cast<std::size_t>(z) * columns + x]; }
    float clamped(int x, int z) const {
        return at(std::clamp(x, 0, columns - 1), std::clamp(z, 0, rows - 1));
    }
};

/// Voids side by side in a row.
struct Run {
    int z, begin, end;
};

std::vector<Run> find_runs(const Grid& grid) {
    std::vector<Run> runs;
    for (int z = 0; z < grid.rows; ++z) {
        for (int x = 0; x < grid.columns; ++x) {
            if (!std::isnan(grid.at(x, z)))
                continue;
            if (runs.empty() || runs.back().z != z || runs.back().end != x)
                runs.push_back({z, x, x});
            ++runs.back().end;
        }
    }
    return runs;
}

/// Each coarse sample is the mean of those of its four that are not voids.
void halve(const Grid& fine, const Grid& coarse) {
    for (int z = 0; z < coarse.rows; ++z) {
        for (int x = 0; x < coarse.columns; ++x) {
            float sum = 0;
            float count = 0;
            for (int corner = 0; corner < 4; ++corner) {
                const float sample = fine.clamped(2 * x + corner % 2, 2 * z + corner / 2);
                sum += std::isnan(sample) ? 0 : sample;
                count += std::isnan(sample) ? 0.0f : 1.0f;
            }
            coarse.at(x, z) = count > 0 ? sum / count : void_sample;
        }
    }
}

/// Bilinear: a fine sample lies a quarter of a coarse cell from the nearest coarse one.
float interpolate(const Grid& coarse, int x, int z) {
    const int other_x = x / 2 + (x % 2 == 0 ? -1 : 1);
    const int other_z = z / 2 + (z % 2 == 0 ? -1 : 1);
    const auto along_row = [&](int row) {
        return coarse.clamped(x / 2, row) + (coarse.clamped(other_x, row) - coarse.clamped(x / 2, row)) / 4;
    };
    return along_row(z / 2) + (along_row(other_z) - along_row(z / 2)) / 4;
}

/// A red-black Gauss-Seidel sweep of Laplace's equation.
void relax(const Grid& grid, std::span<const Run> runs) {
    for (int colour = 0; colour < 2; ++colour) {
        for (const auto [z, begin, end] : runs) {
            const float* north = &grid.at(0, std::max(z - 1, 0));
            const float* south = &grid.at(0, std::min(z + 1, grid.rows - 1));
            float* row = &grid.at(0, z);
            for (int x = begin + (begin + z + colour) % 2; x < end; x += 2) {
                const float beside = row[std::max(x - 1, 0)] + row[std::min(x + 1, grid.columns - 1)];
                row[x] = (beside + (north[x] + south[x])) / 4;
            }
        }
    }
}

} // namespace

void mark_undeclared_voids(std::span<float> samples) {
    std::array<bool, usual_marks.size()> is_height{};
    const auto mark_of = [](float sample) {
        return static_cast<std::size_t>(std::ranges::find(usual_marks, sample) - usual_marks.begin());
    };
    for (const float sample : samples)
        if (sample < usual_marks[0] + near_mark && mark_of(sample) == usual_marks.size())
            for (std::size_t i = 0; i < usual_marks.size(); ++i)
                is_height[i] |= std::abs(sample - usual_marks[i]) < near_mark;
    for (float& sample : samples)
        if (sample <= usual_marks[0] && mark_of(sample) < usual_marks.size() && !is_height[mark_of(sample)])
            sample = void_sample;
}

void mark_undeclared_high_voids(std::span<float> samples) {
    constexpr float above_everest = 9000;
    const auto is_mark = [](float sample) { return sample == 32767 || sample == 65535; };
    if (std::ranges::none_of(samples,
                             [&](float sample) { return sample > above_everest && !is_mark(sample); }))
        std::ranges::replace_if(samples, is_mark, void_sample);
}

// Multigrid: the same map at half the size, filled, is a first guess whose errors a few sweeps smooth out.
void fill_voids(std::span<float> samples, int columns, int rows) {
    const Grid grid{samples, columns, rows};
    const std::vector<Run> runs = find_runs(grid);
    if (runs.empty() || samples.size() == 1)
        return;

    std::vector<float> halved(static_cast<std::size_t>((columns + 1) / 2) * ((rows + 1) / 2));
    const Grid coarse{halved, (columns + 1) / 2, (rows + 1) / 2};
    halve(grid, coarse);
    fill_voids(halved, coarse.columns, coarse.rows);

    for (const Run& run : runs)
        for (int x = run.begin; x < run.end; ++x)
            grid.at(x, run.z) = interpolate(coarse, x, run.z);
    for (int sweep = 0; sweep < sweeps; ++sweep)
        relax(grid, runs);
}

} // namespace scree
