#include "csg/stored_body.h"

#include "convex/stored_geometry.h"
#include "solid/stored_measures.h"

namespace scree::csg {
namespace {

/// A type of its own, so that a mesh which something else has read, and not checked, cannot stand for one.
struct SourceMesh : Mesh {};

bool is_whole(const Share& share, const Body& body) {
    using Bits = std::array<std::uint64_t, sizeof(Moments) / 8>;
    return std::bit_cast<Bits>(share.volume) == std::bit_cast<Bits>(body.volume);
}

/// Sums over a body's history give its moments, so they are stored, and can only be held to its box.
bool could_lie_in(const Moments& volume, const Box& box) {
    const double side = length(box.max - box.min);
    const double distance = length(box.max) + side;
    // A sliver's moments are mostly rounding.
    const double most = volume.size + 1e-9 * side * side * side;
    const auto [xx, yy, zz, xy, xz, yz] = volume.second;
    return volume.size > 0 && volume.size <= side * side * side &&
           length(volume.first) <= 2 * most * distance &&
           std::ranges::all_of(std::array{xx, yy, zz, xy, xz, yz}, [&](double value) {
               return std::abs(value) <= 2 * most * distance * distance;
           });
}

BodyPtr read_body(ByteReader& in, BrepStore& store) {
    auto body = std::make_shared<Body>(Body{store.load(in), in.read<Moments>()});
    body->shares.resize(in.count(sizeof(Share)));
    for (Share& share : body->shares) {
        in(share.material);
        share.volume = in.read<bool>() ? body->volume : in.read<Moments>();
    }
    if (!in.require(!body->shares.empty(), "a lump is of no material"))
        return nullptr;
    body->find_rims();
    in.claim(body->rims.capacity(), sizeof(Rim));
    return body;
}

} // namespace

void save_body(ByteWriter& out, const BodyPtr& body, BrepStore& store) {
    out.shared(body, [&](const Body& each) {
        store.save(out, each.brep);
        out(each.volume, each.shares.size());
        for (const Share& share : each.shares) {
            out(share.material, is_whole(share, each));
            if (!is_whole(share, each))
                out(share.volume);
        }
    });
}

BodyPtr load_body(ByteReader& in, const Grid& grid, const Mesh& source, BrepStore& store) {
    BodyPtr body;
    in.shared(body, [&] { return read_body(in, store); });
    // Each holder checks it and meshes it again, and pays for that here.
    if (!in.require(body != nullptr, "a lump has no body") || !in.claim(body->shares.size(), sizeof(Share)) ||
        !in.claim(body->brep.uses.size(), sizeof(Vertex)) ||
        !in.claim(body->brep.points.size(), sizeof(Vec3)) ||
        !in.claim(body->brep.triangles.size(), sizeof(Triangle) + sizeof(Facet)))
        return nullptr;
    const Box box = grid.metres(body->brep.bounds);
    const auto fits = [&](const Moments& volume) { return could_lie_in(volume, box); };
    const auto has_source = [&](const Face& face) {
        return face.skin.kind != Skin::Kind::original || face.skin.source < source.indices.size() / 3;
    };
    in.require(body->volume.size >= grid.unit * grid.unit * grid.unit / 2 && fits(body->volume) &&
                   std::ranges::all_of(body->shares, fits, &Share::volume),
               "a lump has an impossible volume");
    in.require(std::ranges::all_of(body->brep.faces, has_source),
               "a face shows a triangle that is not there");
    return in.ok() ? body : nullptr;
}

void save_source(ByteWriter& out, const std::shared_ptr<const Mesh>& source) {
    out.shared(source, [&](const Mesh& mesh) {
        out(mesh.origin, mesh.vertices.size());
        for (const Vertex& vertex : mesh.vertices)
            transfer_given_vertex(out, vertex);
        out(mesh.tints, mesh.indices.size());
        for (std::int64_t last = 0; const std::uint32_t index : mesh.indices)
            out(index - std::exchange(last, index));
    });
}

std::shared_ptr<const Mesh> load_source(ByteReader& in) {
    std::shared_ptr<const SourceMesh> source;
    in.shared(source, [&] {
        auto mesh = std::make_shared<SourceMesh>();
        in(mesh->origin);
        mesh->vertices.resize(in.count(sizeof(Vertex)));
        for (Vertex& vertex : mesh->vertices)
            transfer_given_vertex(in, vertex);
        in(mesh->tints);
        mesh->indices.resize(in.count(sizeof(std::uint32_t)));
        for (std::uint32_t last = 0; std::uint32_t& index : mesh->indices) {
            index = last += static_cast<std::uint32_t>(in.read<std::int32_t>());
            in.require(index < mesh->vertices.size(), "a mesh's arrays do not agree");
        }
        in.require(mesh->indices.size() % 3 == 0 &&
                       (mesh->tints.empty() || mesh->tints.size() == mesh->vertices.size()),
                   "a mesh's arrays do not agree");
        in.require(length(mesh->origin) <= 2.0 * std::numeric_limits<float>::max(), "a mesh is out of reach");
        return mesh;
    });
    return in.require(source != nullptr, "a CSG solid has no mesh") ? source : nullptr;
}

} // namespace scree::csg
