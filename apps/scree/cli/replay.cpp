#include "cli/outputs.h"
#include "cli/scene_report.h"
#include "cli/simulation.h"
#include "core/fail.h"
#include "sandbox/replay_window.h"
#include "sandbox/sandbox.h"
#include "sandbox/stopwatch.h"

namespace scree {
namespace {

/// What is kept of the steps that are played with no window.
struct Tally {
    StepTimes times;
    bool on_firm_base = false;
};

Result<> play_headless(Replay& replay, std::optional<double> seconds, Tally& tally) {
    const auto end = seconds ? replay.recording().position_at(*seconds) : replay.recording().length();
    SCREE_TRY(end);
    Progress progress("Replaying");
    if (seconds)
        SCREE_TRY(replay.leap_toward(*end));
    while (replay.position() < *end) {
        const Stopwatch step;
        SCREE_TRY(replay.advance());
        tally.times.add(1000 * step.seconds());
        progress.set(static_cast<double>(replay.position()), static_cast<double>(*end));
        std::ranges::for_each(replay.take_warnings(), warn);
        for (int i = 0; std::cmp_less(i, replay.scene().def().vehicles.size()); ++i)
            tally.on_firm_base = tally.on_firm_base || std::ranges::any_of(replay.scene().vehicle(i).wheels,
                                                                           &WheelState::on_firm_base);
    }
    return {};
}

void report_replay(Report& report, const Replay& replay) {
    const auto rounded = [](double seconds) { return std::round(seconds * 1e6) / 1e6; };
    report.count("replay.step", replay.position());
    report.number("replay.time_s", rounded(replay.time()));
    report.count("replay.steps", replay.recording().length());
    report.number("replay.length_s", rounded(replay.recording().seconds()));
    report.count("replay.keyframes", replay.recording().keyframes().size());
    report.count("replay.differences", replay.drifts().size());
}

} // namespace

Result<Report> replay_command(const ReplayArguments& what, const SimulationArguments& arguments) {
    auto recording = Recording::open(what.recording);
    SCREE_TRY(recording);
    if (!what.headless && !has_display())
        return fail(ErrorCode::system,
                    "there is no display for a window; add --headless to replay without one");
    auto replay =
        Replay::create(std::move(*recording), {.threads = arguments.threads, .keep_changes = !what.headless},
                       what.headless ? 0 : Replay::default_waypoint_memory);
    SCREE_TRY(replay);
    SCREE_TRY(check_outputs(arguments, replay->scene().def()));

    Tally tally;
    if (what.headless)
        SCREE_TRY(play_headless(*replay, arguments.seconds, tally));
    else
        SCREE_TRY(watch(*replay, {.view = view_settings(arguments.picture),
                                  .seconds = arguments.seconds,
                                  .on_step = [&](double ms) { tally.times.add(ms); }}));
    SCREE_TRY(write_outputs(arguments, replay->scene()));
    Report report = scene_report(replay->scene(), tally.times, arguments.threads, tally.on_firm_base);
    report_replay(report, *replay);
    return report;
}

} // namespace scree
