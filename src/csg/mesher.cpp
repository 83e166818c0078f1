#include "csg/mesher.h"

namespace scree::csg {
namespace {

/// For a face that an edit made: flat, with u level and v uphill, in metres.
class PlanarShader {
public:
    static constexpr bool shares_vertices = false;

    explicit PlanarShader(DVec3 normal) : normal_(to_float(normal)) {
        const float level = std::sqrt(normal_.x * normal_.x + normal_.z * normal_.z);
        u_ = level > 1e-3f ? Vec3{normal_.z, 0, -normal_.x} * (1 / level) : Vec3{1, 0, 0};
        v_ = cross(normal_, u_);
    }

    Vertex shade(Vec3 position, Tint& /*tint*/) const {
        return {position, normal_, dot(position, u_), dot(position, v_)};
    }

private:
    Vec3 normal_, u_, v_;
};

/// For a face that is some of a triangle: blends what its corners have.
class TriangleShader {
public:
    static constexpr bool shares_vertices = true;

    TriangleShader(const Source& source, Index triangle, DVec3 normal, double unit)
        : normal_(to_float(normal)), unit_(unit) {
        const Mesh& mesh = *source.mesh;
        for (int i = 0; i < 3; ++i) {
            const std::uint32_t index = mesh.indices[3 * triangle + i];
            corners_[i] = &mesh.vertices[index];
            at_[i] = to_double(corners_[i]->position) + source.offset;
            tints_[i] = mesh.tints.empty() ? Tint{} : mesh.tints[index];
        }
        const DVec3 area = cross(at_[1] - at_[0], at_[2] - at_[0]);
        facing_ = dot(area, normal) < 0 ? -1 : 1;
        const DVec3 inverse = area == DVec3{} ? area : area * (1 / dot(area, area));
        slopes_ = {cross(at_[2] - at_[0], inverse), cross(inverse, at_[1] - at_[0])};
    }

    Vertex shade(Vec3 position, Tint& tint) const {
        const DVec3 at = to_double(position);
        for (int i = 0; i < 3; ++i) {
            // A corner of the triangle itself has only been snapped to the grid.
            if (const DVec3 off = at - at_[i]; dot(off, off) <= unit_ * unit_) {
                tint = tints_[i];
                const Vec3 normal = corners_[i]->normal;
                return {position, usable(normal) ? normal * facing_ : normal_, corners_[i]->u,
                        corners_[i]->v};
            }
        }
        const auto weight = [&](DVec3 slope) {
            return static_cast<float>(std::min(std::max(dot(at - at_[0], slope), 0.0), 1.0));
        };
        const float b = weight(slopes_[0]);
        const float c = std::min(weight(slopes_[1]), 1 - b);
        const auto blend = [&](auto first, auto second, auto third) {
            return first + (second - first) * b + (third - first) * c;
        };
        const auto channel = [&](std::uint8_t Tint::* of) {
            const auto value = [&](int i) { return static_cast<float>(tints_[i].*of); };
            return static_cast<std::uint8_t>(std::min(blend(value(0), value(1), value(2)) + 0.501f, 255.0f));
        };
        if (tints_[0] == tints_[1] && tints_[0] == tints_[2])
            tint = tints_[0];
        else
            tint = {channel(&Tint::r), channel(&Tint::g), channel(&Tint::b), channel(&Tint::ambient)};
        const auto [p, q, r] = corners_;
        const Vec3 normal = blend(p->normal, q->normal, r->normal);
        return {position, usable(normal) ? normal * (facing_ / length(normal)) : normal_,
                blend(p->u, q->u, r->u), blend(p->v, q->v, r->v)};
    }

private:
    static bool usable(Vec3 normal) { return dot(normal, normal) > 1e-12f; }

    Vec3 normal_;
    double unit_;
    std::array<const Vertex*, 3> corners_{};
    std::array<DVec3, 3> at_;
    std::array<Tint, 3> tints_;
    std::array<DVec3, 2> slopes_; // Of the weights of the second corner and the third.
    float facing_;
};

bool look_alike(const Vertex& a, const Vertex& b) {
    return a.normal == b.normal && a.u == b.u && a.v == b.v;
}

} // namespace

template <class Shader>
void Mesher::append_face(const Brep& brep, Index index, const Shader& shader, LumpId lump, Mesh& out) {
    const Face& face = brep.faces[index];
    const auto vertex_of = [&](Latest& latest) {
        if (std::exchange(latest.face, index) == index)
            return latest.vertex;
        Tint tint;
        const Vertex vertex = shader.shade(latest.position, tint);
        if (Shader::shares_vertices && latest.vertex != none &&
            look_alike(vertex, out.vertices[latest.vertex]) && (!tinted_ || tint == out.tints[latest.vertex]))
            return latest.vertex;
        latest.vertex = size_of(out.vertices);
        out.vertices.push_back(vertex);
        if (tinted_)
            out.tints.push_back(tint);
        return latest.vertex;
    };
    for (const Triangle& triangle : brep.triangles_of(face)) {
        Latest& a = latest_[triangle[0]];
        Latest& b = latest_[triangle[1]];
        Latest& c = latest_[triangle[2]];
        // Its edges cancel one another, so the mesh stays closed without it.
        if (a.position == b.position || b.position == c.position || c.position == a.position)
            continue;
        out.indices.push_back(vertex_of(a));
        out.indices.push_back(vertex_of(b));
        out.indices.push_back(vertex_of(c));
        out.facets.push_back({face.skin.material, face.skin.broken, lump});
    }
}

void Mesher::append(const Brep& brep, const Grid& grid, std::span<const Source> sources, LumpId lump,
                    Mesh& out) {
    tinted_ = std::ranges::any_of(sources, [](const Source& source) { return !source.mesh->tints.empty(); });
    latest_.resize(brep.points.size());
    for (std::size_t i = 0; i < brep.points.size(); ++i)
        latest_[i] = {grid.rounded(brep.points[i])};
    for (Index index = 0; index < brep.faces.size(); ++index) {
        const Face& face = brep.faces[index];
        const DVec3 normal = brep.planes[face.plane].normal;
        if (face.skin.kind == Skin::Kind::made) {
            append_face(brep, index, PlanarShader(normal), lump, out);
        } else if (face.skin.kind == Skin::Kind::original) {
            const Source* source = sources.data();
            Index triangle = face.skin.source;
            for (; 3 * triangle >= source->mesh->indices.size(); ++source)
                triangle -= size_of(source->mesh->indices) / 3;
            append_face(brep, index, TriangleShader(*source, triangle, normal, grid.unit), lump, out);
        }
    }
}

} // namespace scree::csg
