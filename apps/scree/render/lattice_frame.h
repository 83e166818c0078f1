// Between the world and the samples of one lattice.
#pragma once

#include "render/gl.h"

#include <scree/ground.h>

#include <glm/matrix.hpp>

namespace scree {

struct LatticeFrame {
    explicit LatticeFrame(const Lattice& lattice)
        : origin(lattice.origin), to_metres(gl::to_glm(lattice.column_step), gl::to_glm(lattice.row_step)),
          to_cells(glm::inverse(to_metres)), cell(length(lattice.column_step)) {}

    glm::dvec2 cells(DVec3 point) const { return to_cells * gl::to_glm(horizontal(point - origin)); }
    DVec3 point(glm::dvec2 cells, double height) const {
        const glm::dvec2 offset = to_metres * cells;
        return origin + DVec3{offset.x, height, offset.y};
    }

    DVec3 origin;
    glm::dmat2 to_metres, to_cells;
    double cell; ///< m from one column to the next.
};

} // namespace scree
