#include "world/tract.h"

#include "core/fail.h"
#include "ground/memory_cap.h"
#include "ground/region_edits.h"

namespace scree {

TractSettings::TractSettings(const WorldDef& def)
    : soils(def.soils), executor(def.executor), memory_cap(def.memory_cap),
      teleport_speed(def.teleport_speed) {
    for (const Soil& soil : soils)
        tables.emplace_back(soil, def.ground.soil_cell);
}

std::vector<Strata> strata_of(std::span<const Soil> soils) {
    std::vector<Strata> all;
    all.reserve(soils.size());
    for (const Soil& soil : soils)
        all.emplace_back(soil.layers);
    return all;
}

Result<> Tract::add(const WheelImprint& imprint) {
    const auto quantized = QuantizedImprint::create(imprint, field_->grid);
    SCREE_TRY(quantized);
    queue_.push_back(*quantized);
    return {};
}

Events Tract::step(const TractSettings& settings, double dt) {
    if (dt > 0) {
        field_->hot_tiles.begin_step();
        strokes_.clear();
        for (const QuantizedImprint& imprint : queue_)
            plan_strokes(imprint, *field_,
                         {settings.soils, settings.tables, dt, settings.teleport_speed, imprints_applied_++},
                         strokes_);
        runner_.run(strokes_, settings.tables, *field_, settings.executor);
    }
    queue_.clear();
    earthworks_.step({settings.soils, settings.tables}, dt, settings.teleport_speed * dt);
    if (dt > 0 && settings.memory_cap != 0)
        keep_within(*field_, settings.memory_cap);

    Events events = field_->changes.publish();
    events.moved = earthworks_.moved();
    events.edit_count = earthworks_.edit_count();
    return events;
}

void Tract::reset() {
    reset_everything(*field_);
    queue_.clear();
    imprints_applied_ = 0;
    earthworks_.reset();
}

void Tract::drop_scratch() {
    runner_ = {};
}

} // namespace scree
