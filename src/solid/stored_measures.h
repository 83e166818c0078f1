// How the integrals of measures.h are stored.
#pragma once

#include "core/stored_types.h"
#include "solid/measures.h"

namespace scree {

void transfer(auto& io, Is<Moments> auto& moments) {
    io(moments.size, moments.first, moments.second);
    io.require(std::isfinite(moments.size), "a volume is infinite");
}

void transfer(auto& io, Is<Joint> auto& joint) {
    io(joint.area, joint.center, joint.normal, joint.spread);
    io.require(joint.area >= 0 && std::isfinite(joint.area), "a joint has an impossible area");
}

} // namespace scree
