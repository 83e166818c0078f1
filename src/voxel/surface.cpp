// The whole surface, with no T-junctions: each rectangle gets a vertex wherever another has a corner on its
// rim.
#include "voxel/grid.h"
#include "voxel/occlusion.h"
#include "voxel/quad_mesh.h"

namespace scree::voxel {
namespace {

/// Points of the lattice between voxels.
class CornerSet {
public:
    void add(Int3 point) { chunks_[key_of(chunk_of(point))].set(spot_of(point)); }

    /// Nothing is added after the first call.
    bool has(Int3 point) {
        if (const std::uint64_t key = key_of(chunk_of(point)); key != last_key_) {
            const auto found = chunks_.find(key);
            last_ = found == chunks_.end() ? nullptr : &found->second;
            last_key_ = key;
        }
        return last_ != nullptr && last_->test(spot_of(point));
    }

private:
    std::unordered_map<std::uint64_t, Bits> chunks_;
    std::uint64_t last_key_ = 0;
    const Bits* last_ = nullptr;
};

struct Rectangle {
    Int3 low;
    Quad quad;
    LumpId lump;
    Tint tint;
    std::array<std::uint8_t, 4> ambient{255, 255, 255, 255};

    Int3 point(int u, int v) const {
        return low + step_toward(2 * u_axis(quad.side / 2) + 1) * u +
               step_toward(2 * v_axis(quad.side / 2) + 1) * v;
    }
};

std::vector<Rectangle> find_rectangles(const Grid& grid) {
    std::vector<Rectangle> rectangles;
    std::unique_ptr<Occlusion> occlusion;
    std::vector<Quad> quads;
    for (const PartId part : grid.parts_in(chunks_of(grid.extent()))) {
        const Chunk& chunk = grid.chunks()[part];
        const Exposure exposure = grid.exposure_of(part, occlusion);
        quads.clear();
        find_quads(exposure, false, quads);
        for (const Quad& quad : quads) {
            Rectangle rectangle{chunk.place * chunk_cells + offset_of(quad.spot), quad,
                                chunk.lumps.at(quad.spot), unpack_tint(chunk.block->tints.at(quad.spot))};
            along(rectangle.low, quad.side / 2) += quad.side % 2;
            for (int corner = 0; exposure.occlusion != nullptr && corner < 4; ++corner)
                rectangle.ambient[corner] = ambient_at(*exposure.occlusion, quad, corner);
            rectangles.push_back(rectangle);
        }
    }
    return rectangles;
}

/// `u` and `v` are in cells from the rectangle's low corner.
void add_vertex(Mesh& mesh, const Rectangle& rectangle, double u, double v, double cell) {
    const Quad& quad = rectangle.quad;
    DVec3 cells = to_real(rectangle.low);
    along(cells, u_axis(quad.side / 2)) += u;
    along(cells, v_axis(quad.side / 2)) += v;
    mesh.vertices.push_back(vertex_on(quad.side, to_float(cells * cell)));

    const auto mix = [](double a, double b, double share) { return a + (b - a) * share; };
    const auto [a, b, c, d] = rectangle.ambient;
    mesh.tints.push_back(rectangle.tint);
    mesh.tints.back().ambient =
        static_cast<std::uint8_t>(mix(mix(a, b, u / quad.width), mix(c, d, u / quad.width), v / quad.height));
}

void triangulate(Mesh& mesh, const Rectangle& rectangle, CornerSet& corners, double cell) {
    const Quad& quad = rectangle.quad;
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    int u = 0;
    int v = 0;
    for (const auto& [du, dv] : {std::pair(1, 0), {0, 1}, {-1, 0}, {0, -1}})
        for (int left = du != 0 ? quad.width : quad.height; left > 0; --left, u += du, v += dv)
            if (corners.has(rectangle.point(u, v)))
                add_vertex(mesh, rectangle, u, v, cell);

    const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (!winds_forward(quad.side))
            std::swap(b, c);
        mesh.indices.insert(mesh.indices.end(), {first + a, first + b, first + c});
        mesh.facets.push_back({quad.material, quad.broken, rectangle.lump});
    };
    const auto rim = static_cast<std::uint32_t>(mesh.vertices.size()) - first;
    if (rim == 4) {
        add_triangle(0, 1, 2);
        add_triangle(0, 2, 3);
        return;
    }
    // A fan from a point of the rim would have triangles with no area.
    add_vertex(mesh, rectangle, quad.width / 2.0, quad.height / 2.0, cell);
    for (std::uint32_t i = 0; i < rim; ++i)
        add_triangle(rim, i, (i + 1) % rim);
}

} // namespace

Mesh Grid::surface() const {
    const std::vector<Rectangle> rectangles = find_rectangles(*this);
    CornerSet corners;
    for (const Rectangle& rectangle : rectangles)
        for (int corner = 0; corner < 4; ++corner)
            corners.add(
                rectangle.point(corner % 2 * rectangle.quad.width, corner / 2 * rectangle.quad.height));
    Mesh mesh;
    for (const Rectangle& rectangle : rectangles)
        triangulate(mesh, rectangle, corners, cell());
    if (std::ranges::all_of(mesh.tints, [](Tint tint) { return tint == Tint{}; }))
        mesh.tints = {};
    return mesh;
}

} // namespace scree::voxel
