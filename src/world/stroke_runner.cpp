#include "world/stroke_runner.h"

#include "ground/region_edits.h"

#include <atomic>
#include <numeric>

namespace scree {
namespace {

constexpr int none = -1;
/// About 20 µs of work, which is what waking a thread costs.
constexpr std::int64_t samples_per_task = 6000;

int task_count(std::span<const Stroke> strokes, std::size_t groups, const Executor* executor) {
    if (!executor)
        return 1;
    std::int64_t samples = 0;
    for (const Stroke& stroke : strokes)
        samples += stroke.samples.size();
    const auto useful = std::min({samples / samples_per_task, static_cast<std::int64_t>(groups),
                                  std::int64_t{executor->thread_count()}});
    return std::max(static_cast<int>(useful), 1);
}

} // namespace

int StrokeRunner::first_of_group(int stroke) {
    while (earlier_[stroke] != stroke)
        stroke = earlier_[stroke] = earlier_[earlier_[stroke]];
    return stroke;
}

void StrokeRunner::form_groups(std::span<const Stroke> strokes, HeightField& field) {
    const int count = static_cast<int>(strokes.size());
    earlier_.resize(count);
    std::iota(earlier_.begin(), earlier_.end(), 0);
    for (int i = 0; i < count; ++i) {
        field.hot_tiles.warm(strokes[i].samples, i, [&](int other) {
            const int a = first_of_group(i);
            const int b = first_of_group(other);
            earlier_[std::max(a, b)] = std::min(a, b);
        });
    }

    // Going backward and linking each stroke in behind its group's first leaves every group in order.
    next_.assign(count, none);
    groups_.clear();
    for (int i = count - 1; i >= 0; --i) {
        if (const int first = first_of_group(i); first == i)
            groups_.push_back(i);
        else
            next_[i] = std::exchange(next_[first], i);
    }
}

void StrokeRunner::run(std::span<const Stroke> strokes, std::span<const SoilTable> soils, HeightField& field,
                       Executor* executor) {
    form_groups(strokes, field);
    results_.resize(strokes.size());
    const int tasks = task_count(strokes, groups_.size(), executor);
    if (std::cmp_less(workspaces_.size(), tasks))
        workspaces_.resize(tasks);

    std::atomic<std::size_t> claimed = 0;
    auto apply_groups = [&](int task) {
        for (std::size_t group = claimed++; group < groups_.size(); group = claimed++)
            for (int i = groups_[group]; i != none; i = next_[i])
                results_[i] = apply_stroke(strokes[i], soils, field, workspaces_[task]);
    };
    if (tasks == 1)
        apply_groups(0);
    else
        executor->run(
            tasks, [](void* context, int task) { (*static_cast<decltype(apply_groups)*>(context))(task); },
            &apply_groups);

    for (std::size_t i = 0; i < strokes.size(); ++i) {
        if (results_[i].removed == 0)
            continue;
        field.ledger.displace(results_[i].removed, results_[i].heaped);
        note_fine_change(field, strokes[i].samples, results_[i].offsets);
    }
}

} // namespace scree
