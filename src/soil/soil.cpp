#include <scree/soil.h>

#include "core/field_checker.h"

#include <scree/ground.h>

#include <fmt/format.h>

#include <numeric>

namespace scree {
namespace {

void check_layer(FieldChecker& check, const SoilLayer& layer) {
    check.range("thickness", layer.thickness, 0, 100, "m");
    check.color("color", layer.material.color);
    check.range("wetness", layer.material.wetness, 0, 1);
    check.range("grip", layer.material.grip, 0, 5);
    check.range("rolling_resistance", layer.material.rolling_resistance, 0, 1);
    check.range("softness", layer.material.softness, 0, 4);
}

void check_pair(FieldChecker& check, const char* prefix, const GraphPair& pair) {
    check.set_prefix(prefix);
    check.graph("displacement", pair.displacement, 1, 2);
    check.graph("load_multiplier", pair.load_multiplier, 1, 100);
}

void check_bekker(FieldChecker& check, const Bekker& bekker) {
    check.set_prefix("bekker.");
    check.range("n", bekker.n, 0.01, 3);
    check.range("kc", bekker.kc, 0, 1e10, "N/m^(n+1)");
    check.range("kphi", bekker.kphi, 0, 1e11, "N/m^(n+2)");
    check.require(bekker.kc + bekker.kphi > 0, "kphi", "must be above 0 if kc is 0");
    check.range("cohesion", bekker.cohesion, 0, 1e7, "Pa");
    check.range("friction_angle", bekker.friction_angle / radians(1.0), 0, 70, "degrees");
    check.range("shear_modulus", bekker.shear_modulus, 1e-4, 1, "m");
    check.range("density", bekker.density, 1, 2e4, "kg/m³");
    check.range("slip_sinkage", bekker.slip_sinkage, 0, 10);
    check.range("ploughing", bekker.ploughing, 0, 10);
}

} // namespace

std::vector<std::string> warnings(const Soil& soil) {
    std::vector<std::string> found;
    if (!soil.bekker)
        return found;
    const auto warn = [&](const char* name, double value, const char* unit, const char* mistaken) {
        found.push_back(fmt::format("soil \"{}\": bekker.{} is {:g} {}, which looks like {}", soil.name, name,
                                    value, unit, mistaken));
    };
    // Tables of soils are usually printed in kN and kPa. The softest in them, fresh snow, has a kphi of some
    // 10^5.
    const Bekker& bekker = *soil.bekker;
    if (bekker.kphi < 2e4f && bekker.kc < 2e3f)
        warn("kphi", bekker.kphi, "N/m^(n+2)", "kN: multiply it, and kc, by 1000");
    else if (bekker.kc > 0 && bekker.kc < 100)
        warn("kc", bekker.kc, "N/m^(n+1)", "kN: multiply it by 1000");
    else if (bekker.kphi > 0 && bekker.kphi < 1e4f)
        warn("kphi", bekker.kphi, "N/m^(n+2)", "kN: multiply it by 1000");
    if (bekker.cohesion > 0 && bekker.cohesion < 70)
        warn("cohesion", bekker.cohesion, "Pa", "kPa: multiply it by 1000");
    if (bekker.friction_angle > 0 && bekker.friction_angle < radians(1.3f))
        warn("friction_angle", bekker.friction_angle / radians(1.0), "degrees", "radians");
    return found;
}

Result<> validate(const Soil& soil) {
    FieldChecker check;
    check.count("layers", soil.layers.size(), 1, Ground::max_layers);
    check.range("repose_angle", soil.repose_angle / radians(1.0), 5, 90, "degrees");
    check.require(soil.bekker || soil.model != SoilModel::bekker, "bekker",
                  "is missing, and the bekker model needs it");
    check.range("standard_depth", soil.standard_depth, 0.001, 100, "m");
    check.graph("depth_multiplier", soil.depth_multiplier, 0, 4);
    for (std::size_t i = 0; i < soil.layers.size(); ++i) {
        check.set_prefix(fmt::format("layers[{}].", i));
        check_layer(check, soil.layers[i]);
    }
    check_pair(check, "normal_speed.", soil.normal_speed);
    check_pair(check, "longitudinal_slip.", soil.longitudinal_slip);
    check_pair(check, "lateral_slip.", soil.lateral_slip);

    if (soil.bekker)
        check_bekker(check, *soil.bekker);

    const Berm& berm = soil.berm;
    check.set_prefix("berm.");
    check.count("profile", berm.profile.size(), 1, Berm::max_rings);
    for (const float share : berm.profile)
        check.range("profile", share, 0, 1000);
    check.require(std::accumulate(berm.profile.begin(), berm.profile.end(), 0.0f) >= 1e-6f, "profile",
                  "must have a share above 0; for no berm, set compaction to 1");
    check.range("width", berm.width, 0.001, 1, "m");
    check.range("max_height", berm.max_height, 0.001, 10, "m");
    check.range("compaction", berm.compaction, 0, 1);
    return check.result();
}

} // namespace scree
