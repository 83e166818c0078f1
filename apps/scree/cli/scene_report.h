// The report of a scene that has run.
#pragma once

#include "cli/report.h"
#include "cli/step_times.h"
#include "scene/scene.h"

namespace scree {

/// `on_firm_base` is whether a wheel ever rested there.
Report scene_report(const Scene& scene, const StepTimes& times, int threads, bool on_firm_base);

} // namespace scree
