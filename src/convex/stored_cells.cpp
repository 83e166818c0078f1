#include "convex/stored_cells.h"

#include "convex/stored_geometry.h"

#include <numeric>

namespace scree::convex {
namespace {

using Index = Polytope::Index;

/// Four of the finest meshes' worth. Loading a cell costs its faces times its bytes.
constexpr std::size_t max_faces = 16'384;
constexpr int normal_bits = 55;

// What a plane, a face and a corner take in memory, with what is made from them.
constexpr std::size_t plane_memory = 2 * (sizeof(exact::Plane) + 2 * sizeof(RoughPlane));
constexpr std::size_t face_memory = 3 * (sizeof(DVec3) + sizeof(Polytope::Junction));
constexpr std::size_t corner_memory = sizeof(Corner) + 2 * sizeof(Vertex);

/// The vertices in an order that follows from the list of faces alone: by their latest face, then by the two
/// others. Each key's low bits are its vertex.
void sort_vertices(const Polytope& shape, std::vector<std::uint64_t>& keys) {
    keys.resize(shape.junctions.size());
    for (std::size_t vertex = 0; vertex < keys.size(); ++vertex) {
        const auto [right, cap, left] = shape.junctions[vertex].faces;
        keys[vertex] =
            std::uint64_t{cap} << 48 | std::uint64_t{right} << 32 | std::uint64_t{left} << 16 | vertex;
    }
    std::ranges::sort(keys);
}

/// Planes that coincide must get one id.
bool is_in_lowest_terms(const exact::Plane& plane) {
    const std::int64_t divisor = std::gcd(plane.normal.x, plane.normal.y);
    const std::int64_t all = divisor == 1 ? 1 : std::gcd(divisor, plane.normal.z);
    const auto offset = static_cast<std::int64_t>(plane.offset.limbs[0]);
    return all == 1 || (plane.offset == offset && std::gcd(all, offset % all) == 1);
}

std::size_t place_of(PlaneId plane, const Polytope& shape) {
    return std::ranges::find(shape.faces, plane) - shape.faces.begin();
}

class CellWriter {
public:
    CellWriter(ByteWriter& out, const Complex& complex, const Structure& structure)
        : out_(out), complex_(complex), structure_(structure), numbers_(complex.planes.size(), none),
          link_to_(structure.lump_end()) {}

    void write_shape(const Cell& cell) {
        out_(cell.stuff.group, cell.stuff.material, cell.stuff.painted, cell.shape.faces.size());
        for (const PlaneId face : cell.shape.faces)
            write_plane(face);
        sort_vertices(cell.shape, keys_);
        for (std::int64_t rank = 0; const std::uint64_t key : keys_)
            out_(static_cast<Index>(key) - rank++);
    }

    void write_patches(CellId id) {
        const Cell& cell = complex_.cell(id);
        for (std::uint32_t i = 0; const Link& link : structure_.links(cell.lump))
            link_to_[link.other] = i++;
        out_(cell.patches.size());
        for (const PatchId each : cell.patches) {
            const Patch& patch = complex_.patch(each);
            out_(patch.bare() ? 2 * patch.skin + 1 : 2 * link_to_[complex_.cell(patch.other(id)).lump]);
            if (patch.back == id)
                write_polygon(patch.shape, cell.shape);
        }
    }

private:
    /// How many planes ago it was new, and which way it faces. Its coefficients follow the first time.
    void write_plane(PlaneId id) {
        std::uint32_t& number = numbers_[id / 2];
        out_(2 * (number == none ? 0 : plane_count_ - number) + (id & 1));
        if (number == none) {
            number = plane_count_++;
            exact::save_plane(out_, complex_.planes.exact(id & ~1U));
        }
    }

    void write_polygon(const Polygon& polygon, const Polytope& on) {
        out_(place_of(polygon.plane, on), polygon.corners.size());
        for (const Corner& corner : polygon.corners) {
            const std::size_t face = place_of(corner.edge, on);
            out_(face < on.faces.size() ? face + 1 : 0);
            if (face == on.faces.size())
                write_plane(corner.edge);
        }
    }

    ByteWriter& out_;
    const Complex& complex_;
    const Structure& structure_;
    std::vector<std::uint32_t> numbers_; // By plane.
    std::uint32_t plane_count_ = 0;
    std::vector<std::uint32_t> link_to_; // By lump: its place among the links of the one in hand.
    std::vector<std::uint64_t> keys_;
};

/// Whether the polygon is on this face of the shape.
bool lies_on(const PlaneTable& planes, const Polygon& polygon, const Polytope& shape, PlaneId face) {
    for (const PlaneId other : shape.faces) {
        // It is behind its own edges, and well behind most other faces. Neither can be predicted.
        const RoughPlane plane = planes[other];
        bool own = other == face;
        double height = std::numeric_limits<double>::lowest();
        for (const Corner& corner : polygon.corners) {
            own |= corner.edge == other;
            height = std::max(height, plane.distance(corner.position));
        }
        if (static_cast<int>(height >= -planes.tolerance()) <= static_cast<int>(own))
            continue;
        for (std::size_t i = 0; i < polygon.corners.size(); ++i)
            if (planes.side(other, polygon.triple(i), polygon.corners[i].position) > 0)
                return false;
    }
    return place_of(face, shape) < shape.faces.size();
}

} // namespace

class CellReader {
public:
    CellReader(ByteReader& in, Complex& complex, Structure& structure, std::size_t mesh_skins)
        : cell_ids(structure.lump_end(), none), in_(in), complex_(complex), planes_(complex.planes),
          structure_(structure), skin_end_(first_mesh_skin + mesh_skins),
          patch_of_bond_(structure.bond_end(), none) {
        complex.cells_.reserve(structure.lump_count());
        complex.patches_.reserve(6 * structure.lump_count());
        planes_.reserve(8 + 2 * structure.lump_count());
    }

    void read_shape(LumpId lump) {
        const CellId id = cell_ids[lump] = complex_.cells_.take();
        Cell& cell = complex_.cell(id);
        cell.alive = true;
        cell.lump = lump;
        in_(cell.stuff.group, cell.stuff.material, cell.stuff.painted);
        const std::size_t faces = in_.count(face_memory);
        if (!in_.require(faces <= max_faces, "a convex cell has too many faces"))
            return;
        Polytope& shape = complex_.polytope_;
        shape.fill(planes_);
        faces_.clear();
        while (faces_.size() < faces && in_.ok())
            in_.require(complex_.knife.clip(planes_, shape, faces_.emplace_back(read_plane())),
                        "a convex cell has no volume");
        if (in_.require(std::ranges::equal(faces_, shape.faces), "a convex cell is not what its faces bound"))
            read_order(shape, cell.shape);
    }

    void read_patches(LumpId lump) {
        const CellId id = cell_ids[lump];
        const std::span<const Link> links = structure_.links(lump);
        seen_.assign(links.size(), 0);
        for (std::size_t left = in_.count(sizeof(Patch)); left > 0 && in_.ok(); --left) {
            const auto code = in_.read<std::uint32_t>();
            const bool bare = (code & 1) != 0;
            const std::uint32_t index = code / 2;
            if (!in_.require(bare ? index < skin_end_ : index < links.size() && seen_[index]++ == 0,
                             "a patch has a skin or a bond that is not there"))
                return;
            const PatchId each = bare ? complex_.new_patch(id, none, index) : patch_of(links[index].bond);
            complex_.cell(id).patches.push_back(each);
            Patch& patch = complex_.patch(each);
            if (patch.back == id && read_polygon(patch) && !bare)
                structure_.update(links[index].bond, patch.shape.joint(planes_));
        }
        in_.require(std::ranges::count(seen_, 0) == 0, "a bond has no patch");
    }

    std::vector<CellId> cell_ids;

private:
    PlaneId read_plane() {
        const std::uint64_t code = in_.varint();
        if (code >= 2 && in_.require(code / 2 <= ids_.size(), "a plane is not there"))
            return ids_[ids_.size() - code / 2] ^ (code & 1);
        const exact::Plane plane = exact::load_plane(in_, normal_bits);
        in_.require(is_in_lowest_terms(plane), "a plane is not in its lowest terms");
        in_.claim(1, plane_memory);
        return ids_.emplace_back(planes_.add(plane)) ^ (code & 1);
    }

    /// The order of the vertices is the cell's history, which sums and hulls follow.
    void read_order(const Polytope& shape, Polytope& out) {
        constexpr Index unset = 0xffff;
        const auto count = std::ssize(shape.junctions);
        sort_vertices(shape, keys_);
        places_.assign(count, unset);
        seen_.assign(count, 0);
        for (std::int64_t rank = 0; rank < count; ++rank) {
            const std::int64_t place = rank + in_.read<std::int32_t>();
            if (!in_.require(place >= 0 && place < count && seen_[place]++ == 0,
                             "a convex cell's vertices are in no order"))
                return;
            places_[static_cast<Index>(keys_[rank])] = static_cast<Index>(place);
        }
        out = shape;
        for (std::int64_t vertex = 0; vertex < count; ++vertex) {
            const auto [faces, next] = shape.junctions[vertex];
            out.positions[places_[vertex]] = shape.positions[vertex];
            out.junctions[places_[vertex]] = {faces, {places_[next[0]], places_[next[1]], places_[next[2]]}};
        }
    }

    PatchId patch_of(BondId id) {
        const Bond& bond = structure_.bond(id);
        if (patch_of_bond_[id] == none)
            patch_of_bond_[id] = complex_.new_patch(cell_ids[bond.first], cell_ids[bond.second], broken_skin);
        return patch_of_bond_[id];
    }

    bool read_polygon(Patch& patch) {
        const Polytope& back = complex_.cell(patch.back).shape;
        const auto face = [&](std::uint64_t place) {
            return back.faces[in_.require(place < back.faces.size(), "a face is not there") ? place : 0];
        };
        Polygon& polygon = patch.shape;
        polygon.plane = face(in_.varint());
        polygon.corners.resize(in_.count(corner_memory));
        for (Corner& corner : polygon.corners) {
            const std::uint64_t code = in_.varint();
            corner.edge = code == 0 ? read_plane() : face(code - 1);
        }
        if (!in_.ok() || !in_.require(polygon.locate(planes_), "a patch is not convex"))
            return false;
        return in_.require(lies_on(planes_, polygon, back, polygon.plane) &&
                               (patch.bare() || lies_on(planes_, polygon, complex_.cell(patch.front).shape,
                                                        flipped(polygon.plane))),
                           "a patch is not on its cell");
    }

    ByteReader& in_;
    Complex& complex_;
    PlaneTable& planes_;
    Structure& structure_;
    std::size_t skin_end_;
    std::vector<PlaneId> ids_; // In the order in which they came.
    std::vector<PatchId> patch_of_bond_;

    std::vector<PlaneId> faces_;
    std::vector<std::uint64_t> keys_;
    std::vector<Index> places_;
    std::vector<std::uint8_t> seen_;
};

void save_cells(ByteWriter& out, const Complex& complex, const Structure& structure,
                std::span<const CellId> cell_ids) {
    CellWriter writer(out, complex, structure);
    for (LumpId lump = 0; lump < structure.lump_end(); ++lump)
        if (structure.alive(lump))
            writer.write_shape(complex.cell(cell_ids[lump]));
    for (LumpId lump = 0; lump < structure.lump_end(); ++lump)
        if (structure.alive(lump))
            writer.write_patches(cell_ids[lump]);
}

std::vector<CellId> load_cells(ByteReader& in, Complex& complex, Structure& structure,
                               std::size_t mesh_skins) {
    if (!in.claim(structure.lump_count(), sizeof(Cell) + 2 * plane_memory))
        return {};
    CellReader reader(in, complex, structure, mesh_skins);
    for (LumpId lump = 0; lump < structure.lump_end() && in.ok(); ++lump)
        if (structure.alive(lump))
            reader.read_shape(lump);
    for (LumpId lump = 0; lump < structure.lump_end() && in.ok(); ++lump)
        if (structure.alive(lump))
            reader.read_patches(lump);
    return std::move(reader.cell_ids);
}

} // namespace scree::convex
