// The ruts and craters on a planet: a clipmap for each of the nearest charts that have any. A patch that is
// drawn lies within one chart, so each side of a border shows what its own chart holds.
#pragma once

#include "render/rut_clipmap.h"
#include "render/viewpoint.h"

#include <scree/world.h>

namespace scree {

class ChartRuts {
public:
    /// The world must outlive it. `texels` is `Quality::rut_texels`.
    ChartRuts(const World& world, int texels);

    /// Takes note of changed tiles.
    void notice(std::span<const PatchTile> tiles);
    /// Follows the charts within `range` m. Unless it is `thorough`, it takes on only one more in each call.
    void update(DVec3 eye, double range, bool thorough);
    /// m: no chart in range has a greater change in height, up or down.
    float greatest_change() const;
    /// The chart that holds a patch, if it has ruts to show.
    std::optional<PatchId> chart_under(PatchId patch) const;
    /// Sets the uniforms of shaders/ruts.glsl, for one of those charts or for untouched ground.
    void apply(const gl::Program& program, const Viewpoint& view, std::optional<PatchId> chart) const;

private:
    struct Followed {
        Chart chart; ///< The clipmap points to its ground.
        int texels = 0;
        DVec3 focus{}; ///< In the chart's frame: where the clipmap is finest.
        std::optional<RutClipmap> clipmap{};
        std::vector<TileId> changed{};
    };
    using Corners = std::array<DVec3, 3>;

    void follow(PatchId patch, DVec3 eye, double distance, bool& may_build);

    const World* world_;
    int texels_;
    std::map<PatchId, Corners> rutted_; ///< Every chart that has ever changed.
    std::map<PatchId, Followed> followed_;
    /// For untouched ground. Some drivers compile a shader afresh when a texture first appears.
    std::array<gl::Texture, 3> blanks_;
};

} // namespace scree
