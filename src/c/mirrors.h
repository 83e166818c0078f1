// Pairs each field of a C struct `c` with that of a C++ value `x`, once for both directions: `m` is a
// `Reader` or a `Writer`. So the C structs keep their layout, whatever becomes of the C++ ones.
#pragma once

#include "c/reader.h"

#define SCREE_MIRROR(Struct) void mirror(auto& m, scree::c::MaybeConst<Struct> auto& c, auto& x)
#define SCREE_SAME(field) m(#field, c.field, x.field)
#define SCREE_LIST(field, count) m.list(#field, c.field, c.count, x.field)

namespace scree::c {

template <class T, class Struct>
concept MaybeConst = std::is_same_v<std::remove_const_t<T>, Struct>;

// clang-format off

// Geometry

SCREE_MIRROR(ScreeVec3) { SCREE_SAME(x); SCREE_SAME(y); SCREE_SAME(z); }
SCREE_MIRROR(ScreeDVec3) { SCREE_SAME(x); SCREE_SAME(y); SCREE_SAME(z); }
SCREE_MIRROR(ScreeDVec2) { SCREE_SAME(x); SCREE_SAME(z); }
SCREE_MIRROR(ScreeQuat) { SCREE_SAME(x); SCREE_SAME(y); SCREE_SAME(z); SCREE_SAME(w); }
SCREE_MIRROR(ScreePose) { SCREE_SAME(position); SCREE_SAME(rotation); }
SCREE_MIRROR(ScreeBox) { SCREE_SAME(min); SCREE_SAME(max); }
SCREE_MIRROR(ScreeRay) { SCREE_SAME(origin); SCREE_SAME(direction); SCREE_SAME(max_distance); }
SCREE_MIRROR(ScreeFacet) { SCREE_SAME(material); SCREE_SAME(broken); SCREE_SAME(lump); }
SCREE_MIRROR(ScreeTint) { SCREE_SAME(r); SCREE_SAME(g); SCREE_SAME(b); SCREE_SAME(ambient); }
SCREE_MIRROR(ScreeSymmetric) {
    SCREE_SAME(xx); SCREE_SAME(yy); SCREE_SAME(zz); SCREE_SAME(xy); SCREE_SAME(xz); SCREE_SAME(yz);
}
SCREE_MIRROR(ScreeRepairOptions) { m.unless("weld", c.weld, x.weld, -1.0); SCREE_SAME(thickness); }

// Materials and soils

SCREE_MIRROR(ScreeColor) { SCREE_SAME(r); SCREE_SAME(g); SCREE_SAME(b); }
SCREE_MIRROR(ScreeStrength) { SCREE_SAME(compression); SCREE_SAME(tension); SCREE_SAME(shear); }
SCREE_MIRROR(ScreeMaterial) {
    SCREE_SAME(name); SCREE_SAME(color); SCREE_SAME(wetness); SCREE_SAME(grip);
    SCREE_SAME(rolling_resistance); SCREE_SAME(softness); SCREE_SAME(density); SCREE_SAME(toughness);
    SCREE_SAME(strength); SCREE_SAME(texture);
    m.flagged("inner_color", c.has_inner_color, c.inner_color, x.inner_color);
}
SCREE_MIRROR(ScreeSoilLayer) { SCREE_SAME(material); SCREE_SAME(thickness); }
SCREE_MIRROR(ScreeGraphPoint) { SCREE_SAME(x); SCREE_SAME(y); }
SCREE_MIRROR(ScreeGraph) { SCREE_LIST(points, point_count); }
SCREE_MIRROR(ScreeGraphPair) { SCREE_SAME(displacement); SCREE_SAME(load_multiplier); }
SCREE_MIRROR(ScreeBerm) {
    SCREE_LIST(profile, profile_count); SCREE_SAME(width); SCREE_SAME(max_height); SCREE_SAME(compaction);
}
SCREE_MIRROR(ScreeBekker) {
    SCREE_SAME(n); SCREE_SAME(kc); SCREE_SAME(kphi); SCREE_SAME(cohesion); SCREE_SAME(friction_angle);
    SCREE_SAME(shear_modulus); SCREE_SAME(density); SCREE_SAME(slip_sinkage); SCREE_SAME(ploughing);
}
SCREE_MIRROR(ScreeSoil) {
    SCREE_SAME(name); SCREE_LIST(layers, layer_count); SCREE_SAME(normal_speed);
    SCREE_SAME(longitudinal_slip); SCREE_SAME(lateral_slip); SCREE_SAME(standard_depth);
    SCREE_SAME(depth_multiplier); SCREE_SAME(berm); SCREE_SAME(repose_angle); SCREE_SAME(model);
    SCREE_SAME(bekker);
}

// Planets

SCREE_MIRROR(ScreeLatLon) { SCREE_SAME(latitude); SCREE_SAME(longitude); }
SCREE_MIRROR(ScreePatchId) { SCREE_SAME(level); SCREE_SAME(index); }
SCREE_MIRROR(ScreeRange) { SCREE_SAME(min); SCREE_SAME(max); }
SCREE_MIRROR(ScreeSoilZone) {
    SCREE_SAME(soil); SCREE_SAME(height); SCREE_SAME(slope); SCREE_SAME(temperature); SCREE_SAME(moisture);
}
SCREE_MIRROR(ScreeRoad) {
    SCREE_LIST(points, point_count); SCREE_SAME(width); SCREE_SAME(verge); SCREE_SAME(smoothing);
    SCREE_SAME(soil);
}
SCREE_MIRROR(ScreeLandmark) {
    SCREE_SAME(place); SCREE_SAME(radius); SCREE_SAME(bank); SCREE_SAME(flatten); SCREE_SAME(rise);
    SCREE_SAME(moisture);
}
SCREE_MIRROR(ScreeGlobalMap) { SCREE_SAME(columns); SCREE_SAME(rows); SCREE_LIST(heights, height_count); }
SCREE_MIRROR(ScreePlanetDef) {
    SCREE_SAME(inner_radius); SCREE_SAME(outer_radius); SCREE_SAME(datum); SCREE_SAME(landform);
    SCREE_SAME(seed); SCREE_SAME(map); SCREE_LIST(zones, zone_count); SCREE_LIST(roads, road_count);
    SCREE_LIST(landmarks, landmark_count);
}
SCREE_MIRROR(ScreeLand) {
    SCREE_SAME(height); SCREE_SAME(temperature); SCREE_SAME(moisture); SCREE_SAME(road);
}

// Wheels, bodies and blades

SCREE_MIRROR(ScreeWheel) { SCREE_SAME(radius); SCREE_SAME(width); }
SCREE_MIRROR(ScreeWheelImprint) {
    SCREE_SAME(wheel); SCREE_SAME(from); SCREE_SAME(to); SCREE_SAME(load); SCREE_SAME(normal_speed);
    SCREE_SAME(longitudinal_slip); SCREE_SAME(lateral_slip); SCREE_SAME(seated);
}
SCREE_MIRROR(ScreeBodyImprint) {
    SCREE_SAME(shape); SCREE_SAME(from); SCREE_SAME(to); SCREE_SAME(load); SCREE_SAME(impact);
}
SCREE_MIRROR(ScreeBlade) { SCREE_SAME(width); SCREE_SAME(height); }
SCREE_MIRROR(ScreeBladeImprint) { SCREE_SAME(blade); SCREE_SAME(from); SCREE_SAME(to); }
SCREE_MIRROR(ScreeWheelCast) {
    SCREE_SAME(wheel); SCREE_SAME(start); SCREE_SAME(direction); SCREE_SAME(max_distance);
}
SCREE_MIRROR(ScreeWheelHit) {
    SCREE_SAME(distance); SCREE_SAME(position); SCREE_SAME(normal); SCREE_SAME(rest_normal);
    SCREE_SAME(sinkage); SCREE_SAME(material);
}
SCREE_MIRROR(ScreeWheelContactQuery) {
    SCREE_SAME(wheel); SCREE_SAME(pose); SCREE_SAME(direction); SCREE_SAME(load); SCREE_SAME(stiffness);
    SCREE_SAME(velocity); SCREE_SAME(spin); SCREE_SAME(dt); SCREE_SAME(churn); SCREE_SAME(gravity);
}
SCREE_MIRROR(ScreeWheelContact) {
    SCREE_SAME(distance); SCREE_SAME(load); SCREE_SAME(sinkage); SCREE_SAME(normal); SCREE_SAME(rest_normal);
    SCREE_SAME(material); SCREE_SAME(on_firm_base); SCREE_SAME(traction); SCREE_SAME(free_traction);
    SCREE_SAME(max_traction); SCREE_SAME(resistance_ahead); SCREE_SAME(resistance_behind);
    SCREE_SAME(lateral_force); SCREE_SAME(max_lateral_force); SCREE_SAME(churn);
}
SCREE_MIRROR(ScreeBladeContact) {
    SCREE_SAME(force); SCREE_SAME(position); SCREE_SAME(cut_depth); SCREE_SAME(heap);
}

// Edits and damage

SCREE_MIRROR(ScreeSolidId) { SCREE_SAME(index); SCREE_SAME(generation); }
SCREE_MIRROR(ScreeEdit) {
    SCREE_SAME(shape); SCREE_SAME(pose); SCREE_SAME(operation); SCREE_SAME(material); SCREE_SAME(max_toughness);
    SCREE_SAME(target); SCREE_SAME(min_roof);
}
SCREE_MIRROR(ScreeCrater) { SCREE_SAME(center); SCREE_SAME(radius); SCREE_SAME(depth); SCREE_SAME(rim); }
SCREE_MIRROR(ScreeHit) {
    SCREE_SAME(position); SCREE_SAME(direction); SCREE_SAME(pattern); SCREE_SAME(energy); SCREE_SAME(radius);
    SCREE_SAME(depth); SCREE_SAME(max_toughness); SCREE_SAME(kick); SCREE_SAME(seed); SCREE_SAME(source);
    SCREE_SAME(target);
}
SCREE_MIRROR(ScreeBlast) {
    SCREE_SAME(center); SCREE_SAME(radius); SCREE_SAME(depth); SCREE_SAME(rim); SCREE_SAME(direction);
    SCREE_SAME(pattern); SCREE_SAME(max_toughness); SCREE_SAME(kick); SCREE_SAME(seed);
}

// Solids

SCREE_MIRROR(ScreeBlob) { SCREE_SAME(center); SCREE_SAME(radius); }
SCREE_MIRROR(ScreeFieldNoise) {
    SCREE_SAME(amplitude); SCREE_SAME(wavelength); SCREE_SAME(octaves); SCREE_SAME(seed);
}
SCREE_MIRROR(ScreeFieldLayer) { SCREE_SAME(material); SCREE_SAME(thickness); }
SCREE_MIRROR(ScreeConvexBlock) {
    SCREE_SAME(shape); SCREE_SAME(pose); SCREE_SAME(material); SCREE_SAME(cell);
}
SCREE_MIRROR(ScreeConvexDef) { SCREE_LIST(blocks, block_count); }
SCREE_MIRROR(ScreeCsgDef) {
    SCREE_SAME(mesh); SCREE_SAME(material); SCREE_SAME(part_size);
    m.unless("interior", c.interior, x.interior, MaterialId{SCREE_NO_MATERIAL});
}
SCREE_MIRROR(ScreeVoxel) {
    m("x", c.x, x.index.x); m("y", c.y, x.index.y); m("z", c.z, x.index.z); SCREE_SAME(material);
    SCREE_SAME(tint);
}
SCREE_MIRROR(ScreeMassProperties) {
    SCREE_SAME(volume); SCREE_SAME(mass); SCREE_SAME(center); SCREE_SAME(inertia);
}
SCREE_MIRROR(ScreeSolidDef) {
    SCREE_SAME(solid); SCREE_SAME(pose); SCREE_LIST(anchors, anchor_count);
    SCREE_LIST(bonded_to, bonded_to_count); SCREE_SAME(on_ground); SCREE_SAME(stress); SCREE_SAME(breakup);
    SCREE_SAME(user_data);
}
SCREE_MIRROR(ScreeSolidState) { SCREE_SAME(pose); SCREE_SAME(loose); SCREE_SAME(user_data); }
SCREE_MIRROR(ScreeSolidTotals) {
    SCREE_SAME(removed); SCREE_SAME(added); SCREE_SAME(retired); SCREE_SAME(pieces_detached);
    SCREE_SAME(pieces_retired); SCREE_SAME(bonds_broken); SCREE_SAME(loose); SCREE_SAME(hits_waiting);
    SCREE_SAME(settling);
}

// The ground

SCREE_MIRROR(ScreeTileId) { SCREE_SAME(level); SCREE_SAME(x); SCREE_SAME(z); }
SCREE_MIRROR(ScreeCaveId) { SCREE_SAME(x); SCREE_SAME(y); SCREE_SAME(z); }
SCREE_MIRROR(ScreeRegion) {
    SCREE_SAME(level); SCREE_SAME(x); SCREE_SAME(z); SCREE_SAME(columns); SCREE_SAME(rows);
}
SCREE_MIRROR(ScreeLattice) { SCREE_SAME(origin); SCREE_SAME(column_step); SCREE_SAME(row_step); }
SCREE_MIRROR(ScreeSurface) {
    SCREE_SAME(position); SCREE_SAME(normal); SCREE_SAME(material); SCREE_SAME(change); SCREE_SAME(floor);
}
SCREE_MIRROR(ScreeRayHit) {
    SCREE_SAME(distance); SCREE_SAME(position); SCREE_SAME(normal); SCREE_SAME(material); SCREE_SAME(solid);
}
SCREE_MIRROR(ScreeSoilVolumes) {
    SCREE_SAME(removed); SCREE_SAME(added); SCREE_SAME(heaped); SCREE_SAME(compacted); SCREE_SAME(carried);
}

// Events

SCREE_MIRROR(ScreeGroundChange) { SCREE_SAME(bounds); SCREE_SAME(map); SCREE_SAME(rise); }
SCREE_MIRROR(ScreePatchTile) { SCREE_SAME(patch); SCREE_SAME(tile); }
SCREE_MIRROR(ScreeMovedVolume) {
    SCREE_SAME(edit); SCREE_SAME(material); SCREE_SAME(removed); SCREE_SAME(added);
}
SCREE_MIRROR(ScreePiece) { SCREE_SAME(solid); SCREE_SAME(parent); SCREE_SAME(kick); }
SCREE_MIRROR(ScreePartChange) { SCREE_SAME(solid); SCREE_SAME(part); }
SCREE_MIRROR(ScreeImpact) {
    SCREE_SAME(solid); SCREE_SAME(position); SCREE_SAME(direction); SCREE_SAME(radius); SCREE_SAME(material);
    SCREE_SAME(removed); SCREE_SAME(added);
}
SCREE_MIRROR(ScreeCrumb) {
    SCREE_SAME(position); SCREE_SAME(velocity); SCREE_SAME(size); SCREE_SAME(material); SCREE_SAME(tint);
}
SCREE_MIRROR(ScreeError) { SCREE_SAME(message); m("status", c.status, x.code); }

// The stream

SCREE_MIRROR(ScreeStreamDef) {
    SCREE_SAME(max_packet); SCREE_SAME(history); SCREE_SAME(packets_per_flush); SCREE_SAME(check_interval);
    SCREE_SAME(snapshot_interval);
}
SCREE_MIRROR(ScreePacket) { SCREE_SAME(peer); SCREE_SAME(bytes); }
SCREE_MIRROR(ScreeStreamLimits) {
    SCREE_SAME(max_inputs); SCREE_SAME(max_patches); SCREE_SAME(max_work); SCREE_SAME(max_reach);
    SCREE_SAME(max_memory); SCREE_SAME(max_snapshot); SCREE_SAME(max_waiting); SCREE_SAME(max_request);
}
SCREE_MIRROR(ScreeStreamStatus) {
    SCREE_SAME(following); SCREE_SAME(packets_waiting); SCREE_SAME(steps); SCREE_SAME(snapshots);
    SCREE_SAME(checks_passed); SCREE_SAME(repairs);
}

// clang-format on

} // namespace scree::c
