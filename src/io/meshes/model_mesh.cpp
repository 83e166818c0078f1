#include "io/meshes/model_mesh.h"

#include "core/fail.h"
#include "io/meshes/srgb.h"
#include "repair/flat_fill.h"

namespace scree::meshes {
namespace {

/// Assimp flips v, and restates KHR_texture_transform as one about the image's centre. This undoes both.
class UvMap {
public:
    explicit UvMap(const aiUVTransform* given) {
        if (!given)
            return;
        const SinCos turn = sin_cos(-given->mRotation);
        sin_ = static_cast<float>(turn.sin);
        cos_ = static_cast<float>(turn.cos);
        scale_ = given->mScaling;
        offset_ = {given->mTranslation.x - scale_.x / 2 * (1 + sin_ - cos_),
                   scale_.y / 2 * (sin_ + cos_ - 1) + 1 - scale_.y - given->mTranslation.y};
    }

    void set(Vertex& vertex, float given_u, float given_v) const {
        const float u = given_u * scale_.x;
        const float v = (1 - given_v) * scale_.y;
        vertex.u = offset_.x + cos_ * u + sin_ * v;
        vertex.v = offset_.y - sin_ * u + cos_ * v;
        if (!std::isfinite(vertex.u + vertex.v))
            vertex.u = vertex.v = 0;
    }

private:
    aiVector2D scale_{1, 1}, offset_{0, 0};
    float sin_ = 0, cos_ = 1;
};

Tint tint_of(const aiColor4D& color, bool linear) {
    const auto byte = [&](float value) {
        const float srgb = linear ? to_srgb(value) : std::min(value, 1.0f);
        return static_cast<std::uint8_t>(srgb > 0 ? std::lround(255 * srgb) : 0);
    };
    return {byte(color.r), byte(color.g), byte(color.b)};
}

void add_vertices(const MeshSource& source, const UvMap& uvs, Mesh& mesh) {
    const aiMesh& from = source.mesh;
    aiMatrix3x3t<double> normal_transform(source.transform);
    normal_transform.Inverse().Transpose();
    mesh.vertices.reserve(from.mNumVertices);
    for (unsigned i = 0; i < from.mNumVertices; ++i) {
        Vertex vertex{to_float(placed(from, i, source.transform) - source.origin)};
        if (from.HasNormals()) {
            const auto n = normal_transform * static_cast<aiVector3t<double>>(from.mNormals[i]);
            const DVec3 normal = normalized(DVec3{n.x, n.y, n.z});
            vertex.normal = is_finite(normal) ? to_float(normal) : Vec3();
        }
        if (from.HasTextureCoords(source.uv_channel)) {
            const aiVector3D& uv = from.mTextureCoords[source.uv_channel][i];
            uvs.set(vertex, uv.x, uv.y);
        }
        mesh.vertices.push_back(vertex);
        if (from.HasVertexColors(0))
            mesh.tints.push_back(tint_of(from.mColors[0][i], source.linear_colors));
    }
}

std::uint32_t copy_vertex(Mesh& mesh, std::uint32_t index) {
    mesh.vertices.push_back(mesh.vertices[index]);
    if (!mesh.tints.empty())
        mesh.tints.push_back(mesh.tints[index]);
    return static_cast<std::uint32_t>(mesh.vertices.size() - 1);
}

/// Assimp's own triangulation drops corners that are in line, which opens seams. This keeps them all.
void add_polygon(std::span<const std::uint32_t> corners, Mesh& mesh) {
    if (corners.size() == 3) {
        mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
        return;
    }
    const DVec3 start = to_double(mesh.vertices[corners[0]].position);
    const auto at = [&](std::size_t k) { return to_double(mesh.vertices[corners[k]].position) - start; };
    if (corners.size() == 4) {
        const std::size_t first = dot(cross(at(1), at(2)), cross(at(2), at(3))) > 0 ? 0 : 1;
        for (const std::size_t k : {0, 1, 2, 0, 2, 3})
            mesh.indices.push_back(corners[(first + k) % 4]);
        return;
    }
    DVec3 area;
    double reach = 0;
    for (std::size_t k = 1; k + 1 < corners.size(); ++k) {
        area = area + cross(at(k), at(k + 1));
        reach = std::max(reach, length(at(k) + start));
    }
    const mending::Projection project({}, length(area) > 0 ? normalized(area) : DVec3{0, 1, 0});
    std::vector<DVec2> points(corners.size());
    for (std::size_t k = 0; k < corners.size(); ++k)
        points[k] = project(at(k));
    const std::array ends{static_cast<std::uint32_t>(corners.size())};
    for (const mending::Triple triangle : mending::fill_flat(points, ends, 0x1p-22 * reach))
        for (const std::uint32_t k : triangle)
            mesh.indices.push_back(corners[k]);
}

} // namespace

DVec3 placed(const aiMesh& mesh, unsigned vertex, const Transform& transform) {
    const auto p = transform * static_cast<aiVector3t<double>>(mesh.mVertices[vertex]);
    return {p.x, p.y, p.z};
}

Result<Mesh> convert(const MeshSource& source) {
    Mesh mesh;
    const UvMap uvs(source.uv_transform);
    add_vertices(source, uvs, mesh);
    std::vector<std::uint32_t> corners;
    std::size_t next_uv = 0;
    for (const aiFace& face : std::span(source.mesh.mFaces, source.mesh.mNumFaces)) {
        if (face.mNumIndices < 3)
            continue;
        corners.assign(face.mIndices, face.mIndices + face.mNumIndices);
        if (const std::uint32_t last = std::ranges::max(corners); last >= source.mesh.mNumVertices)
            return fail(ErrorCode::bad_format, "index {} is out of range: there are {} vertices", last,
                        source.mesh.mNumVertices);
        for (std::size_t k = 0; k < corners.size() && next_uv < source.corner_uvs.size(); ++k) {
            const auto [u, v] = source.corner_uvs[next_uv++];
            corners[k] = copy_vertex(mesh, corners[k]);
            uvs.set(mesh.vertices.back(), u, v);
        }
        add_polygon(corners, mesh);
    }
    if (source.transform.Determinant() < 0)
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
            std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
    return mesh;
}

void add_flat_normals(Mesh& mesh) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const std::span corners = std::span(mesh.indices).subspan(i, 3);
        if (std::ranges::none_of(corners, [&](std::uint32_t v) { return mesh.vertices[v].normal == Vec3(); }))
            continue;
        const auto at = [&](int k) { return mesh.vertices[corners[k]].position; };
        const Vec3 normal = normalized(cross(at(1) - at(0), at(2) - at(0)));
        for (std::uint32_t& corner : corners) {
            corner = copy_vertex(mesh, corner);
            mesh.vertices.back().normal = is_finite(normal) ? normal : Vec3{0, 1, 0};
        }
    }
}

} // namespace scree::meshes
