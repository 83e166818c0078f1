#include "soil/input_checks.h"

#include "core/fail.h"
#include "ground/plot.h"
#include "soil/imprint.h"
#include "soil/quantized_shape.h"

namespace scree {

Result<> check(const WheelImprint& imprint, double soil_cell) {
    FieldChecker check;
    check_sweep(check, imprint.from, imprint.to);
    check.range("imprint.load", imprint.load, 0, max_wheel_load, "N");
    const auto speed = [&](std::string_view name, float value) {
        check.range(name, value, -max_wheel_speed, max_wheel_speed, "m/s");
    };
    speed("imprint.normal_speed", imprint.normal_speed);
    speed("imprint.longitudinal_slip", imprint.longitudinal_slip);
    speed("imprint.lateral_slip", imprint.lateral_slip);
    SCREE_TRY(check.result());
    return check_wheel(imprint.wheel, soil_cell);
}

Result<> check(const BodyImprint& imprint) {
    FieldChecker check;
    check_sweep(check, imprint.from, imprint.to);
    check.range("imprint.load", imprint.load, 0, max_body_load, "N");
    check.range("imprint.impact", imprint.impact, 0, max_body_impact, "J");
    return check.result();
}

Result<> check(const BladeImprint& imprint) {
    FieldChecker check;
    check.range("imprint.blade.width", imprint.blade.width, 0.01, 100, "m");
    check.range("imprint.blade.height", imprint.blade.height, 0.01, 20, "m");
    check_sweep(check, imprint.from, imprint.to);
    return check.result();
}

Result<> check(const Crater& crater) {
    FieldChecker check;
    check_position(check, "crater.center", crater.center);
    check.range("crater.radius", crater.radius, 0.001, 2000, "m");
    check.range("crater.depth", crater.depth, 0, max_edit_metres, "m");
    check.range("crater.rim", crater.rim, 0, 1);
    return check.result();
}

} // namespace scree
