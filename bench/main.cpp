// Runs the benchmarks whose names hold the first argument, and ends with each one's ratio to its peers.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <map>

namespace {

/// Project Chrono 10's SCM on the same wheel, in µs, on one core of an AMD EPYC. It is in no package, so
/// unlike the other peers it is not timed in the same run.
double chrono_scm(const std::string& work) {
    return work.ends_with("/5cm") ? 500 : 1980;
}

/// A benchmark named "work/peer" is a peer of "work/scree".
class Reporter final : public benchmark::ConsoleReporter {
public:
    Reporter() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override { // NOLINT(readability-identifier-naming)
        ConsoleReporter::ReportRuns(runs);
        for (const Run& run : runs) {
            const std::string& name = run.run_name.function_name;
            const std::size_t slash = name.rfind('/');
            if (run.run_type != Run::RT_Iteration || run.skipped != 0U || slash == std::string::npos)
                continue;
            const double time =
                run.run_name.time_type.empty() ? run.GetAdjustedCPUTime() : run.GetAdjustedRealTime();
            times_[name.substr(0, slash)][name.substr(slash + 1)] =
                time / benchmark::GetTimeUnitMultiplier(run.time_unit) * 1e6;
        }
    }

    void print_ratios() const {
        for (const auto& [work, peers] : times_) {
            if (!peers.contains("scree") || peers.size() == 1)
                continue;
            const double own = peers.at("scree");
            fmt::print("\n{}: {:.2f} µs\n", work, own);
            for (const auto& [peer, time] : peers)
                if (peer != "scree")
                    fmt::print("  {:6.1f} x {}, in this run\n", time / own, peer);
            if (work.starts_with("wheel/"))
                fmt::print("  {:6.1f} x Chrono SCM, as measured elsewhere\n", chrono_scm(work) / own);
        }
    }

private:
    std::map<std::string, std::map<std::string, double>> times_; // µs
};

} // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    Reporter reporter;
    if (benchmark::RunSpecifiedBenchmarks(&reporter, argc > 1 ? argv[1] : benchmark::GetBenchmarkFilter()) ==
        0)
        return 2;
    reporter.print_ratios();
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
