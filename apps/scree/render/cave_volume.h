// The caves round the eye as a field that any shader can read: how far a point is from a wall, and how much
// daylight reaches it. Each block has a slot in one volume, and a hash table says which.
#pragma once

#include "render/cave_light.h"
#include "render/viewpoint.h"

namespace scree {

class CaveVolume {
public:
    static constexpr std::size_t max_blocks = 2048;

    /// The ground must outlive it.
    explicit CaveVolume(const Ground& ground);

    /// It then holds the `wanted` blocks, of which it reads the new and the `changed`. Both are sorted.
    void update(std::span<const CaveId> wanted, std::span<const CaveId> changed);
    /// Sets the uniforms of shaders/caves.glsl, but for the lamps.
    void apply(const gl::Program& program, const Viewpoint& view) const;

private:
    /// False if daylight takes the same ways as it did, as after a rut at a mouth.
    bool load(CaveId block);
    void write_index() const;

    const Ground* ground_;
    std::map<CaveId, int> slots_;
    std::map<CaveId, CaveLight> light_;
    std::vector<int> free_slots_;
    int slabs_ = 1; ///< Of slots, in the volume.
    gl::Texture index_, volume_;
};

} // namespace scree
