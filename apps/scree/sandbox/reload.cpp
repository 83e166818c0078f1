#include "sandbox/reload.h"

#include "core/fail.h"

namespace scree {

Result<> apply_reload(const SceneDef& def, Scene& scene, SceneLook& look) {
    if (def.vehicles.size() != scene.def().vehicles.size() ||
        def.soils.size() != scene.world().soils().size())
        return fail(ErrorCode::invalid_value, "the scene now has a different number of vehicles or soils, "
                                              "which needs a restart");
    std::vector<VehicleLook> looks;
    for (const SceneVehicle& vehicle : def.vehicles) {
        SCREE_TRY(validate(vehicle.def));
        auto made = VehicleLook::create(vehicle.def);
        SCREE_TRY(made);
        looks.push_back(std::move(*made));
    }
    for (const Soil& soil : def.soils)
        SCREE_TRY(validate(soil));

    for (int i = 0; std::cmp_less(i, def.vehicles.size()); ++i) {
        SCREE_TRY(scene.replace_vehicle(i, def.vehicles[i].def));
        look.replace_vehicle(i, std::move(looks[i]));
    }
    for (int i = 0; std::cmp_less(i, def.soils.size()); ++i)
        SCREE_TRY(scene.set_soil(i, def.soils[i]));
    return {};
}

} // namespace scree
