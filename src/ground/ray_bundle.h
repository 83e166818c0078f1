// Casts bundles of rays at one height field's outer surface. It is several times as quick as casting each,
// for rays that start near one another, and agrees with that to about a tenth of a millimetre.
#pragma once

#include <scree/ground.h>

#include <memory>

namespace scree {

struct RayMarch;

/// It keeps what it has unpacked, so it serves one thread, and only while no ground changes.
class RayBundler {
public:
    static constexpr std::size_t max_rays = 1024;

    RayBundler();
    ~RayBundler();

    /// The ground is flat, or is one chart.
    void cast(const Ground& ground, std::span<const Ray> rays, std::span<std::optional<GroundRayHit>> hits);

private:
    std::unique_ptr<RayMarch> march_;
};

} // namespace scree
