#include "field/mesher.h"

#include "field/cell_cases.h"
#include "field/faces.h"

namespace scree::field {
namespace {

constexpr int max_edges = 3 * chunk_samples;
constexpr int max_case_indices = 15, usual_case_indices = 9;
constexpr int words = std::tuple_size_v<Bits>, words_per_slice = words / chunk_side;

/// A case's edges, as what to add to a cell's first sample to have their ids.
struct Case {
    std::array<EdgeId, max_case_indices> edges;
    std::uint16_t count;
};

const std::array<Case, 256>& cases() {
    static const std::array<Case, 256> all = [] {
        std::array<Case, 256> table{};
        for (std::size_t inside = 0; inside < table.size(); ++inside)
            for (const auto [from, to] : cell_cases(CellShape::cubes)[inside])
                table[inside].edges.at(table[inside].count++) = static_cast<EdgeId>(
                    sample_at(from & 1, from >> 1 & 1, from >> 2) + (from ^ to) / 2 * chunk_samples);
        return table;
    }();
    return all;
}

// Each moves the bit of a sample's neighbour along one axis to the sample's place.

std::uint64_t next_y(const Bits& bits, int word) {
    return bits[word] >> chunk_side | bits[(word + 1) % words] << 3 * chunk_side;
}
std::uint64_t next_z(const Bits& bits, int word) {
    return bits[(word + words_per_slice) % words];
}

// Each masks the samples that have such a neighbour.

constexpr std::uint64_t has_next_x = 0x7fff7fff7fff7fff;
constexpr std::uint64_t has_next_y(int word) {
    return ~std::uint64_t{0} >> (word % words_per_slice == words_per_slice - 1 ? chunk_side : 0);
}
constexpr std::uint64_t has_next_z(int word) {
    return word < words - words_per_slice ? ~std::uint64_t{0} : 0;
}

std::array<std::uint64_t, 3> crossed_edges(const Bits& inside, int word) {
    const std::uint64_t here = inside[word];
    return {(here ^ here >> 1) & has_next_x, (here ^ next_y(inside, word)) & has_next_y(word),
            (here ^ next_z(inside, word)) & has_next_z(word)};
}

/// By face, whether any of its samples is inside.
std::array<bool, 6> faces_touched(const Bits& inside) {
    std::array<std::uint64_t, words_per_slice> any_slice{};
    for (int word = 0; word < words; word += words_per_slice)
        for (int i = 0; i < words_per_slice; ++i)
            any_slice[i] |= inside[word + i];
    const auto merged = [](const std::uint64_t* slice) { return slice[0] | slice[1] | slice[2] | slice[3]; };
    const std::uint64_t all = merged(any_slice.data());
    return {(all & ~(has_next_x << 1)) != 0,   (all & ~has_next_x) != 0,
            (any_slice.front() & 0xffff) != 0, any_slice.back() >> 3 * chunk_side != 0,
            merged(inside.data()) != 0,        merged(&inside[words - words_per_slice]) != 0};
}

void append_cap(const Chunk& chunk, int face, const Tile& tile, float cell, bool with_facets, Mesh& mesh) {
    const int axis = face / 2;
    const Int3 origin = chunk.first_sample();
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    std::array<float, 3> normal{};
    normal[axis] = face % 2 == 0 ? -1 : 1;
    for (int i = 0; i < tile.count; ++i) {
        const LayerPoint& point = tile.points[face % 2 == 0 ? tile.count - 1 - i : i];
        std::array<float, 3> position{};
        position[axis] = coordinate_of(origin[axis] + face % 2 * chunk_cells, cell);
        position[(axis + 1) % 3] = coordinate_of(origin[(axis + 1) % 3] + point.u, cell, point.share_u);
        position[(axis + 2) % 3] = coordinate_of(origin[(axis + 2) % 3] + point.v, cell, point.share_v);
        mesh.vertices.push_back({{position[0], position[1], position[2]}, {normal[0], normal[1], normal[2]}});
    }
    const int sample = sample_on(face, tile.inside);
    for (std::uint32_t i = first + 2; i < mesh.vertices.size(); ++i) {
        mesh.indices.insert(mesh.indices.end(), {first, i - 1, i});
        if (with_facets)
            mesh.facets.push_back(
                {chunk.material_at(sample), true, static_cast<LumpId>(chunk.label_at(sample))});
    }
}

void append_caps(const Chunk& chunk, const Samples& other, int face, float cell, bool with_facets,
                 Mesh& mesh) {
    const Layer own = layer_of(*chunk.samples, face);
    const Layer theirs = layer_of(other, face ^ 1);
    for (int v = 0; v < chunk_cells; ++v)
        for (int u = 0; u < chunk_cells; ++u)
            for (const Tile& tile : tiles_in(own, u, v))
                if (tile.count > 0 && std::ranges::count(tiles_in(theirs, u, v), tile) == 0)
                    append_cap(chunk, face, tile, cell, with_facets, mesh);
}

} // namespace

struct Mesher::Scratch {
    Window window;
    std::array<EdgeId, max_edges> edges;
    std::array<std::uint32_t, chunk_samples> cells; // The first sample times 256, plus the case.
    std::array<std::uint16_t, max_edges> vertex_of; // By edge. Set only where the surface crosses.
    std::array<std::uint16_t, max_case_indices * chunk_samples> indices;
    std::array<int, max_edges> behind; // By vertex: twice the sample inside, plus 1 if the surface is broken.
};

Mesher::Mesher(float cell, bool scalar)
    : cell_(cell), scalar_(scalar), scratch_(std::make_unique_for_overwrite<Scratch>()) {
    // A short case reads, and then overwrites, the vertex of an edge that may have none.
    std::fill_n(scratch_->vertex_of.begin(), chunk_samples, 0);
}

Mesher::~Mesher() = default;

int Mesher::find_edges(const Bits& inside) {
    EdgeId* edges = scratch_->edges.data();
    std::uint16_t* vertex_of = scratch_->vertex_of.data();
    int count = 0;
    for (int word = 0; word < words; ++word) {
        const std::array<std::uint64_t, 3> by_axis = crossed_edges(inside, word);
        if ((by_axis[0] | by_axis[1] | by_axis[2]) == 0)
            continue;
        int first = word * 64;
        for (std::uint64_t crossed : by_axis) {
            for (; crossed != 0; crossed &= crossed - 1) {
                const int edge = first + std::countr_zero(crossed);
                vertex_of[edge] = static_cast<std::uint16_t>(count);
                edges[count++] = static_cast<EdgeId>(edge);
            }
            first += chunk_samples;
        }
    }
    std::fill_n(edges + count, 8, 0);
    return count;
}

int Mesher::find_cells(const Bits& inside) {
    std::uint32_t* cells = scratch_->cells.data();
    int count = 0;
    for (int word = 0; word < words - words_per_slice; ++word) {
        // The four rows of corners along each row of cells.
        const std::uint64_t a = inside[word];
        const std::uint64_t b = next_y(inside, word);
        const std::uint64_t c = next_z(inside, word);
        const std::uint64_t d = next_y(inside, word + words_per_slice);
        const std::uint64_t some = a | b | c | d;
        const std::uint64_t all = a & b & c & d;
        std::uint64_t crossed = (some | some >> 1) & ~(all & all >> 1) & has_next_x & has_next_y(word);
        for (; crossed != 0; crossed &= crossed - 1) {
            const int bit = std::countr_zero(crossed);
            const std::uint64_t corners =
                (a >> bit & 3) + (b >> bit & 3) * 4 + ((c >> bit & 3) + (d >> bit & 3) * 4) * 16;
            cells[count++] = static_cast<std::uint32_t>(corners + (word * 64 + bit) * 256);
        }
    }
    return count;
}

int Mesher::find_triangles(int cell_count) {
    const std::array<Case, 256>& table = cases();
    std::uint16_t* out = scratch_->indices.data();
    for (const std::uint32_t entry : std::span(scratch_->cells).first(cell_count)) {
        const Case& cell = table[entry % 256];
        const std::uint16_t* vertex_of = &scratch_->vertex_of[entry / 256];
        const int count = cell.count;
        // Writing three triangles whatever the case saves a branch that cannot be predicted.
        std::array<std::uint16_t, usual_case_indices> usual;
        for (int i = 0; i < usual_case_indices; ++i)
            usual[i] = vertex_of[cell.edges[i]];
        std::memcpy(out, usual.data(), sizeof(usual));
        for (int i = usual_case_indices; i < count; ++i)
            out[i] = vertex_of[cell.edges[i]];
        out += count;
    }
    return static_cast<int>(out - scratch_->indices.data());
}

void Mesher::append_facets(const Chunk& chunk, int vertex_count, int index_count, Mesh& mesh) {
    const Samples& samples = *chunk.samples;
    const std::size_t first = mesh.facets.size();
    mesh.facets.resize(first + index_count / 3, {chunk.material, false, 0});
    if (!chunk.materials && !chunk.labels && !any(samples.cut))
        return;
    std::array<int, max_edges>& behind = scratch_->behind;
    for (int i = 0; i < vertex_count; ++i) {
        const int from = scratch_->edges[i] % chunk_samples;
        const int to = from + sample_stride[scratch_->edges[i] / chunk_samples];
        const int inside = samples.values[from] < 0 ? from : to;
        behind[i] = 2 * inside + static_cast<int>(has(samples.cut, from + to - inside));
    }
    const std::uint16_t* corners = scratch_->indices.data();
    for (Facet& facet : std::span(mesh.facets).subspan(first)) {
        const int sample = behind[corners[0]] / 2;
        const int broken = (behind[corners[0]] & 1) + (behind[corners[1]] & 1) + (behind[corners[2]] & 1);
        facet = {chunk.material_at(sample), broken >= 2, static_cast<LumpId>(chunk.label_at(sample))};
        corners += 3;
    }
}

std::size_t Mesher::append(const Chunk& chunk, const Neighbors& neighbors, bool with_facets, Mesh& mesh) {
    const Samples& samples = *chunk.samples;
    if (!any(samples.inside))
        return 0;
    int index_count = 0;
    if (const int vertex_count = chunk.full() ? 0 : find_edges(samples.inside); vertex_count > 0) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.resize(first + vertex_count);
        const auto slice_of = [&](int vertex) {
            return place_of(scratch_->edges[vertex] % chunk_samples)[2];
        };
        scratch_->window.load(samples, neighbors, slice_of(0), slice_of(vertex_count - 1) + 1);
        place_vertices(scratch_->window, scratch_->edges.data(), chunk.first_sample(), cell_,
                       std::span(mesh.vertices).subspan(first), scalar_);

        index_count = find_triangles(find_cells(samples.inside));
        mesh.indices.resize(mesh.indices.size() + index_count);
        std::transform(scratch_->indices.begin(), scratch_->indices.begin() + index_count,
                       mesh.indices.end() - index_count, [=](std::uint32_t index) { return first + index; });
        if (with_facets)
            append_facets(chunk, vertex_count, index_count, mesh);
    }
    const std::array<bool, 6> touched = faces_touched(samples.inside);
    for (int face = 0; face < 6; ++face)
        if (touched[face] && !layers_match(samples, *neighbors[face], face))
            append_caps(chunk, *neighbors[face], face, cell_, with_facets, mesh);
    return index_count / 3;
}

} // namespace scree::field
