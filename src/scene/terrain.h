// From a scene's terrain, painting and patches to the arrays that a world is made of.
#pragma once

#include "io/scene_def.h"

#include <scree/executor.h>

namespace scree {

struct Terrain {
    HeightMap map;
    std::vector<std::uint8_t> soils{}; ///< Empty if there is no painting and no patch.
    DVec2 origin{};                    ///< Where the first sample is.
};

Result<Terrain> make_terrain(const SceneDef& scene, Executor* executor);

} // namespace scree
