// How a soil is stored. What is read must still be validated.
#pragma once

#include "core/stored_types.h"

#include <scree/soil.h>

namespace scree {

void transfer(auto& io, Is<Graph::Point> auto& point) {
    io(point.x, point.y);
}
void transfer(auto& io, Is<Graph> auto& graph) {
    io(graph.points);
}
void transfer(auto& io, Is<GraphPair> auto& pair) {
    io(pair.displacement, pair.load_multiplier);
}
void transfer(auto& io, Is<SoilLayer> auto& layer) {
    io(layer.material, layer.thickness);
}
void transfer(auto& io, Is<Berm> auto& berm) {
    io(berm.profile, berm.width, berm.max_height, berm.compaction);
}
void transfer(auto& io, Is<Bekker> auto& b) {
    io(b.n, b.kc, b.kphi, b.cohesion, b.friction_angle, b.shear_modulus, b.density, b.slip_sinkage,
       b.ploughing);
}
void transfer(auto& io, Is<Soil> auto& s) {
    io(s.name, s.layers, s.normal_speed, s.longitudinal_slip, s.lateral_slip, s.standard_depth,
       s.depth_multiplier, s.berm, s.repose_angle, s.model, s.bekker);
    io.require(s.model <= SoilModel::bekker, "a soil has an unknown model");
}

} // namespace scree
