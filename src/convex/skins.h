// How bare patches look.
#pragma once

#include "convex/complex.h"
#include "convex/frame.h"
#include "core/archive.h"

#include <scree/shape.h>

#include <memory>

namespace scree::convex {

/// The triangles of the meshes that a solid was made from. Its pieces and copies share them.
class Skins {
public:
    /// One for each triangle. None if the mesh has nothing but positions.
    std::vector<SkinId> add(const MeshShape& shape, const Frame& frame);
    /// All of another solid's. Returns what to add to its ids, from `first_mesh_skin` on.
    SkinId add(const Skins& other, const Frame& frame);

    /// Appends a patch's polygon. `center` makes the triangles fan out from the first position to all the
    /// rest, which run right round it.
    void draw(const Complex& complex, const Cell& cell, const Patch& patch, std::span<const Vec3> positions,
              bool center, Mesh& mesh) const;

    std::size_t size() const { return triangles_ ? triangles_->size() : 0; }
    bool empty() const { return size() == 0; }
    /// Takes back the latest.
    void truncate(std::size_t count) { own_triangles().resize(count); }
    std::size_t bytes() const { return triangles_ ? triangles_->capacity() * sizeof(Triangle) : 0; }

    void save(ByteWriter& out) const;
    void load(ByteReader& in);

private:
    struct Triangle {
        std::array<Vertex, 3> corners;
        Facet facet;
        bool has_facet = false, has_uv = false;
    };

    static void transfer_triangle(auto& io, Is<Triangle> auto& triangle);
    static void blend(const Triangle& triangle, std::span<Vertex> vertices);
    std::vector<Triangle>& own_triangles();

    std::shared_ptr<std::vector<Triangle>> triangles_;
};

} // namespace scree::convex
