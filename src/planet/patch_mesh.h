// A patch's triangles for drawing. Each vertex has two states: its own, and the one that the parent's mesh
// has at that place. See patch_lod.h.
#pragma once

#include "planet/patch_lod.h"

namespace scree::planet {

struct VertexState {
    Vec3 position{};  ///< From the mesh's origin.
    float height = 0; ///< m above the datum.

    // Each of these is in units of 1 / `unit`.
    std::array<std::int16_t, 3> downhill{}; ///< Level, and as long as the slope is steep.
    std::int16_t hollow = 0;                ///< How far the land rises all round, as a slope.
    std::int16_t warmth = 0;                ///< Hundreds of °C.
    std::int16_t moisture = 0, road = 0;    ///< As in `Land`.
    std::int16_t sun = 0;                   ///< The share that no hill hides.

    static constexpr float unit = 8192;
};

struct PatchVertex {
    VertexState own, coarse;
};

struct PatchMesh {
    PatchId patch{};
    DVec3 origin{};
    Quarters quarters{};
    /// In the order of `lattice_of`, and then those of the skirts.
    std::vector<PatchVertex> vertices{};
};

/// What all the meshes of one size share.
struct PatchTopology {
    explicit PatchTopology(int splits);

    /// For each quarter in turn, and as many for each: its triangles, counter-clockwise from above, and then
    /// a skirt. That hangs from its border, and hides the gap beside a patch that stands in for a finer one.
    std::vector<std::uint16_t> triangles;
    /// For each quarter in turn, and as many for each: one vertex for every two triangles, to stand plants
    /// on.
    std::vector<std::uint16_t> sites;
    /// The vertex that each vertex of the skirts hangs from.
    std::vector<std::uint16_t> hems;
};

/// The topology must be of `lod.splits`. `to_sun` has unit length.
PatchMesh mesh_of(const Planet& planet, const Lod& lod, const PatchTopology& topology, PatchId patch,
                  DVec3 to_sun);

/// For some points on or above the ground, the share of the sun that no hill hides. It leaves out what is
/// finer than `spacing` metres.
std::vector<float> sunlight_at(const Planet& planet, std::span<const DVec3> points, double spacing,
                               DVec3 to_sun);

} // namespace scree::planet
