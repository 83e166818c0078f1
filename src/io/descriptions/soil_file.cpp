// The keys of a soil file.
#include <scree/descriptions.h>

#include "io/descriptions/description.h"

namespace scree {
namespace {

Fields layer_fields(SoilLayer& layer) {
    Material& material = layer.material;
    return {field("name", material.name),        field("thickness", layer.thickness),
            field("color", material.color),      field("wetness", material.wetness),
            field("grip", material.grip),        field("rolling_resistance", material.rolling_resistance),
            field("softness", material.softness)};
}

Fields pair_fields(GraphPair& pair) {
    return {field("displacement", pair.displacement.points),
            field("load_multiplier", pair.load_multiplier.points)};
}

Fields berm_fields(Berm& berm) {
    return {field("profile", berm.profile), field("width", berm.width), field("max_height", berm.max_height),
            field("compaction", berm.compaction)};
}

Fields bekker_fields(Bekker& b) {
    return {field("n", b.n),
            field("kc", b.kc),
            field("kphi", b.kphi),
            field("cohesion", b.cohesion),
            angle("friction_angle", b.friction_angle),
            field("shear_modulus", b.shear_modulus),
            field("density", b.density),
            field("slip_sinkage", b.slip_sinkage),
            field("ploughing", b.ploughing)};
}

/// Measured values have no default, so a soil that does not inherit them must give all six.
FieldRule bekker_field(std::optional<Bekker>& target) {
    const auto read_bekker = [&target](const Node& node) -> Result<> {
        const bool inherited = target.has_value();
        SCREE_TRY(read_fields(node, bekker_fields(inherited ? *target : target.emplace())));
        for (const char* key : {"n", "kc", "kphi", "cohesion", "friction_angle", "shear_modulus"})
            if (!inherited && !node.json.find(key))
                return fail(ErrorCode::invalid_value, "{}.{} is missing", node.path, key);
        return {};
    };
    Bekker sample;
    return {"bekker", read_bekker, paths_of(bekker_fields(sample), ".")};
}

Fields soil_fields(Soil& soil) {
    // A table takes precedence, so one that came from the base would leave the new depth without effect.
    const auto read_standard_depth = [&soil](const Node& node) {
        soil.depth_multiplier = {};
        return read(node, soil.standard_depth);
    };
    return {list("layers", soil.layers, Entries::inherited, layer_fields),
            group("normal_speed", pair_fields(soil.normal_speed)),
            group("longitudinal_slip", pair_fields(soil.longitudinal_slip)),
            group("lateral_slip", pair_fields(soil.lateral_slip)),
            {"standard_depth", read_standard_depth},
            field("depth_multiplier", soil.depth_multiplier.points),
            group("berm", berm_fields(soil.berm)),
            angle("repose_angle", soil.repose_angle),
            choice<SoilModel>("model", soil.model, {"graphs", "bekker"}),
            bekker_field(soil.bekker)};
}

} // namespace

const Format<Soil> soil_format{"soil", soil_fields};

Result<Soil> read_soil(const std::filesystem::path& name_or_file) {
    return load(soil_format, name_or_file);
}

} // namespace scree
