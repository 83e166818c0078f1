#include "ground/tile_prediction.h"

#include <cmath>

namespace scree {
namespace {

constexpr std::size_t unknowns = Predictor::taps.size();
constexpr int lanes = 8;
/// More would cost time and save next to nothing.
constexpr int max_samples = 96;

/// The taps of some samples, and in the last list what they are to predict.
struct Terms {
    std::array<std::array<float, max_samples>, unknowns + 1> lists;
    int count = 0; ///< Zeros make it a multiple of `lanes`.
};

/// Their last column is the right side.
using NormalEquations = std::array<std::array<double, unknowns + 1>, unknowns>;

/// An error costs about its logarithm, so samples count for less where the ground is rougher.
void add_sample(Terms& terms, const std::uint32_t* sample) {
    const auto rise = [&](int back) {
        return static_cast<float>(static_cast<std::int32_t>(sample[-back] - sample[-Predictor::up]));
    };
    const float roughness = std::abs(rise(0) - rise(1) + rise(Predictor::up + 1));
    const float share = 1 / std::sqrt(64 + roughness);
    for (std::size_t i = 0; i < unknowns; ++i)
        terms.lists[i][terms.count] = rise(Predictor::taps[i]) * share;
    terms.lists[unknowns][terms.count++] = rise(0) * share;
}

void gather(Terms& terms, const FramedTile& tile, const TileMask& mask) {
    std::array<const std::uint32_t*, tile_samples> samples;
    int count = 0;
    for (int z = 0; z < tile_cells; ++z)
        for (std::uint32_t left = mask[z]; left != 0; left &= left - 1)
            samples[count++] = tile.row(z) + std::countr_zero(left);
    for (int i = 0; i < std::min(count, max_samples); ++i)
        add_sample(terms, samples[i * std::max(count, max_samples) / max_samples]);
    for (; terms.count % lanes != 0; ++terms.count)
        for (auto& list : terms.lists)
            list[terms.count] = 0;
}

double dot(const Terms& terms, std::size_t a, std::size_t b) {
    std::array<float, lanes> sums{};
    for (int first = 0; first < terms.count; first += lanes)
        for (int i = 0; i < lanes; ++i)
            sums[i] += terms.lists[a][first + i] * terms.lists[b][first + i];
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

NormalEquations equations_of(const Terms& terms) {
    NormalEquations rows{};
    for (std::size_t i = 0; i < unknowns; ++i) {
        for (std::size_t k = i; k <= unknowns; ++k)
            rows[i][k] = dot(terms, i, k);
        rows[i][i] += 1 + rows[i][i] * 1e-6; // Along a straight rut, many taps are alike.
    }
    return rows;
}

/// They are symmetric, so only the upper triangle is used.
std::array<double, unknowns> solved(NormalEquations rows) {
    for (std::size_t i = 0; i < unknowns; ++i) {
        for (std::size_t below = i + 1; below < unknowns; ++below) {
            const double factor = rows[i][below] / rows[i][i];
            for (std::size_t k = below; k <= unknowns; ++k)
                rows[below][k] -= factor * rows[i][k];
        }
    }
    std::array<double, unknowns> weights{};
    for (std::size_t i = unknowns; i-- > 0;) {
        double rest = rows[i][unknowns];
        for (std::size_t k = i + 1; k < unknowns; ++k)
            rest -= rows[i][k] * weights[k];
        weights[i] = rest / rows[i][i];
    }
    return weights;
}

} // namespace

Predictor Predictor::fitted(const FramedTile& tile, const TileMask& mask) {
    Terms terms;
    gather(terms, tile, mask);
    Predictor predictor;
    for (std::size_t i = 0; const double weight : solved(equations_of(terms))) {
        if (!(std::abs(weight) < 64))
            return {};
        predictor.weights[i++] = static_cast<std::int32_t>(std::floor(weight * (1 << weight_shift) + 0.5));
    }
    return predictor;
}

} // namespace scree
