#include <scree/soil.h>

#include "core/field_checker.h"

#include <scree/ground.h>

#include <fmt/format.h>

#include <numeric>

namespace scree {
namespace {

void check_layer(FieldChecker& check, const Layer& layer) {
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

} // namespace

Result<> validate(const Soil& soil) {
    FieldChecker check;
    check.count("layers", soil.layers.size(), 1, Ground::max_layers);
    check.range("standard_depth", soil.standard_depth, 0.001, 100, "m");
    check.graph("depth_multiplier", soil.depth_multiplier, 0, 4);
    for (std::size_t i = 0; i < soil.layers.size(); ++i) {
        check.set_prefix(fmt::format("layers[{}].", i));
        check_layer(check, soil.layers[i]);
    }
    check_pair(check, "normal_speed.", soil.normal_speed);
    check_pair(check, "longitudinal_slip.", soil.longitudinal_slip);
    check_pair(check, "lateral_slip.", soil.lateral_slip);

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
