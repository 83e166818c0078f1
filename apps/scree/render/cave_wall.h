// The walls of one block of cave, on the GPU.
//
// The drawn terrain is not quite the world's surface, least of all from afar. So where a wall ends at that
// surface it has a hem, which shaders/cave_wall.glsl lets out in the wall's own plane to reach the terrain.
#pragma once

#include "render/gl.h"

#include <scree/world.h>

namespace scree {

class CaveWall {
public:
    CaveWall(const World& world, CaveId block, int level);

    int level() const { return level_; }
    bool has_rim() const { return has_rim_; }
    DVec3 origin() const { return origin_; }
    void draw() const;

private:
    int level_;
    bool has_rim_ = false;
    DVec3 origin_;
    GLsizei index_count_ = 0;
    gl::VertexArray array_;
    gl::Buffer vertices_, indices_;
};

} // namespace scree
