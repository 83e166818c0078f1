// What lies behind the public `Ground`.
#pragma once

#include <scree/ground.h>

namespace scree {

struct GroundAccess {
    static Ground make(const HeightField& field, const Atlas* atlas) { return {&field, atlas}; }
    static const HeightField& field(const Ground& ground) { return *ground.field_; }
    static const Atlas* atlas(const Ground& ground) { return ground.atlas_; }
};

inline Ground ground_of(const HeightField& field, const Atlas* atlas = nullptr) {
    return GroundAccess::make(field, atlas);
}
inline const HeightField& field_of(const Ground& ground) {
    return GroundAccess::field(ground);
}
/// Null for flat ground.
inline const Atlas* atlas_of(const Ground& ground) {
    return GroundAccess::atlas(ground);
}

} // namespace scree
