#include "field/radial/sounding.h"

#include "core/fail.h"

#include <numeric>

namespace scree::radial {
namespace {

constexpr int halvings = 10;

} // namespace

Result<std::vector<int>> sink(Panel& panel, Clearance clearance, float step, float floor) {
    // Each sample's answer lies between its radius, which is clear, and its probe.
    std::array<float, Panel::samples> probes = panel.radii;
    std::array<float, Panel::samples> gaps{};
    std::vector<Vec3> points;
    std::vector<float> values;
    const auto measure = [&](std::span<const int> samples, const auto& radii) -> Result<> {
        points.clear();
        for (const int s : samples)
            points.push_back(panel.directions[s] * radii[s]);
        values.resize(points.size());
        SCREE_TRY(clearance(points, values));
        for (std::size_t i = 0; i < samples.size(); ++i)
            gaps[samples[i]] = values[i];
        return {};
    };
    const auto landed = [&](int s) { return gaps[s] <= 0 || probes[s] <= floor; };

    std::vector<int> moved(Panel::samples);
    std::iota(moved.begin(), moved.end(), 0);
    SCREE_TRY(measure(moved, probes));
    std::erase_if(moved, landed);

    for (std::vector<int> falling = moved; !falling.empty(); std::erase_if(falling, landed)) {
        for (const int s : falling) {
            panel.radii[s] = probes[s];
            // A field is only about a distance, so half of it is trusted.
            probes[s] = std::max(probes[s] - std::max(gaps[s] / 2, step), floor);
        }
        SCREE_TRY(measure(falling, probes));
    }

    std::array<float, Panel::samples> middles{};
    for (int i = 0; i < halvings && !moved.empty(); ++i) {
        for (const int s : moved)
            middles[s] = (panel.radii[s] + probes[s]) / 2;
        SCREE_TRY(measure(moved, middles));
        for (const int s : moved)
            (gaps[s] > 0 ? panel.radii : probes)[s] = middles[s];
    }
    for (const int s : moved)
        panel.radii[s] = probes[s];
    return moved;
}

} // namespace scree::radial
