#include "cli/scene_report.h"

namespace scree {
namespace {

double rounded(double value, double per_unit) {
    return std::round(value * per_unit) / per_unit;
}

void report_soil(Report& report, const Ground& ground) {
    const SoilVolumes volumes = ground.volumes();
    report.number("soil.removed_m3", volumes.removed);
    report.number("soil.added_m3", volumes.added);
    report.number("soil.heaped_m3", volumes.heaped);
    report.number("soil.compacted_m3", volumes.compacted);
    report.number("soil.carried_m3", volumes.carried);
    report.number("soil.max_depth_m", ground.deepest_cut());
    report.count("soil.bytes", ground.bytes());
}

void report_solids(Report& report, const SolidTotals& totals) {
    report.number("solids.removed_m3", totals.removed);
    report.number("solids.retired_m3", totals.retired);
    report.count("solids.pieces_retired", totals.pieces_retired);
    report.count("solids.bonds_broken", totals.bonds_broken);
    report.count("solids.loose", totals.loose);
    report.count("solids.hits_waiting", totals.hits_waiting);
}

void report_player(Report& report, const Scene& scene) {
    const DVec3 position = scene.vehicle(0).pose.position;
    report.number("distance_m", scene.distance(0));
    report.flag("arrived", scene.arrived(0));
    report.number("position.x", position.x);
    report.number("position.y", position.y);
    report.number("position.z", position.z);
    if (const Planet* planet = scene.world().planet()) {
        const LatLon place = lat_lon_of(position);
        report.number("position.latitude", place.latitude / radians(1.0));
        report.number("position.longitude", place.longitude / radians(1.0));
        report.number("position.height_m", length(position) - planet->radius());
        report.count("recoveries", scene.recoveries(0));
    }
}

} // namespace

Report scene_report(const Scene& scene, const StepTimes& times, int threads, bool on_firm_base) {
    const World& world = scene.world();
    Report report;
    report.number("simulated_s", rounded(scene.time(), 1e6));
    report.word("simd", world.simd());
    report.count("threads", threads);
    report.count("edits", scene.edits());
    report.count("pieces_detached", world.solid_totals().pieces_detached);
    report.number("step_ms.mean", rounded(times.mean(), 1e6));
    report.number("step_ms.p99", rounded(times.p99(), 1e6));
    report.number("step_ms.max", rounded(times.max(), 1e6));
    report.hash("hash", world.hash());
    report.hash("physics_hash", scene.physics_hash());
    report.count("bodies_lost", scene.bodies_lost());
    report.flag("on_firm_base", on_firm_base);
    report_soil(report, world.ground());
    report_solids(report, world.solid_totals());
    if (!scene.def().vehicles.empty())
        report_player(report, scene);
    if (world.planet())
        report.count("origin_shifts", scene.origin_shifts());
    return report;
}

} // namespace scree
