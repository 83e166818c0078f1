#include "render/solid_meshes.h"

#include <bit>
#include <cstddef>
#include <numeric>

namespace scree {
namespace {

struct SolidVertex {
    Vertex vertex;
    Tint tint;
    std::uint32_t facet; ///< Twice the lump, and 1 more if it is broken.
};
constexpr std::size_t stride = sizeof(SolidVertex);

struct Packed {
    std::vector<SolidVertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<SolidMeshes::Run> runs; ///< With offsets from the first index.
};

/// Sorts the triangles by material, and moves their facets into their vertices, which are copied wherever
/// facets differ.
Packed pack(const Mesh& mesh) {
    std::vector<std::uint32_t> triangles(mesh.facets.size());
    std::iota(triangles.begin(), triangles.end(), 0);
    const auto material = [&](std::uint32_t triangle) { return mesh.facets[triangle].material; };
    if (!std::ranges::is_sorted(triangles, {}, material))
        std::ranges::stable_sort(triangles, {}, material);

    constexpr std::uint32_t none = 0xffffffff;
    std::vector<std::uint32_t> latest_copy(mesh.vertices.size(), none);
    Packed packed;
    packed.vertices.reserve(mesh.vertices.size());
    packed.indices.reserve(mesh.indices.size());
    for (const std::uint32_t triangle : triangles) {
        const Facet facet = mesh.facets[triangle];
        if (packed.runs.empty() || packed.runs.back().material != facet.material)
            packed.runs.push_back(
                {.material = facet.material, .index_offset = std::span(packed.indices).size_bytes()});
        packed.runs.back().index_count += 3;
        const std::uint32_t code = 2 * facet.lump + (facet.broken ? 1 : 0);
        for (const std::uint32_t index : std::span(mesh.indices).subspan(3 * triangle, 3)) {
            std::uint32_t& copy = latest_copy[index];
            if (copy == none || packed.vertices[copy].facet != code) {
                copy = static_cast<std::uint32_t>(packed.vertices.size());
                packed.vertices.push_back(
                    {mesh.vertices[index], mesh.tints.empty() ? Tint{} : mesh.tints[index], code});
            }
            packed.indices.push_back(copy);
        }
    }
    return packed;
}

/// There are two sizes of block to each doubling, so that a freed one soon fits another mesh.
std::size_t block_size(std::size_t least) {
    const std::size_t size = std::bit_ceil(std::max<std::size_t>(least, 32));
    return size / 4 * 3 >= least ? size / 4 * 3 : size;
}

template <class T>
void write_at(std::size_t offset, const std::vector<T>& values) {
    glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset),
                    static_cast<GLsizeiptr>(std::span(values).size_bytes()), values.data());
}

} // namespace

std::span<const SolidMeshes::Run> SolidMeshes::runs_of(const std::shared_ptr<const Mesh>& mesh) {
    auto found = entries_.find(mesh.get());
    if (found == entries_.end())
        found = entries_.emplace(mesh.get(), upload(mesh)).first;
    found->second.wanted = true;
    return found->second.runs;
}

void SolidMeshes::sweep() {
    for (auto entry = entries_.begin(); entry != entries_.end();) {
        if (std::exchange(entry->second.wanted, false)) {
            ++entry;
        } else {
            free_[entry->second.block.size].push_back(entry->second.block.first);
            entry = entries_.erase(entry);
        }
    }
}

SolidMeshes::Entry SolidMeshes::upload(const std::shared_ptr<const Mesh>& mesh) {
    Packed packed = pack(*mesh);
    const Block block =
        allocate(block_size(packed.vertices.size() + std::span(packed.indices).size_bytes() / stride + 1));
    const std::size_t index_offset = (block.first + packed.vertices.size()) * stride;
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    write_at(block.first * stride, packed.vertices);
    write_at(index_offset, packed.indices);
    for (Run& run : packed.runs) {
        run.first_vertex = static_cast<GLint>(block.first);
        run.index_offset += index_offset;
    }
    ++uploads_;
    return {mesh, block, std::move(packed.runs)};
}

SolidMeshes::Block SolidMeshes::allocate(std::size_t size) {
    if (std::vector<std::size_t>& spare = free_[size]; !spare.empty()) {
        const Block block{spare.back(), size};
        spare.pop_back();
        return block;
    }
    if (used_ + size > capacity_)
        grow(std::max<std::size_t>((used_ + size) * 3 / 2, 1 << 15));
    return {std::exchange(used_, used_ + size), size};
}

void SolidMeshes::grow(std::size_t capacity) {
    gl::Buffer larger;
    glBindBuffer(GL_ARRAY_BUFFER, larger.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(capacity * stride), nullptr, GL_DYNAMIC_DRAW);
    if (used_ > 0) {
        glBindBuffer(GL_COPY_READ_BUFFER, buffer_.name());
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, 0, 0,
                            static_cast<GLsizeiptr>(used_ * stride));
    }
    buffer_ = std::move(larger);
    capacity_ = capacity;

    glBindVertexArray(array_.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer_.name());
    gl::attribute(0, 3, GL_FLOAT, stride, offsetof(Vertex, position));
    gl::attribute(1, 3, GL_FLOAT, stride, offsetof(Vertex, normal));
    gl::attribute(2, 2, GL_FLOAT, stride, offsetof(Vertex, u));
    gl::attribute(3, 4, GL_UNSIGNED_BYTE, stride, offsetof(SolidVertex, tint));
    gl::attribute(4, 1, GL_INT, stride, offsetof(SolidVertex, facet));
}

void SolidMeshes::queue(const Run& run) {
    index_counts_.push_back(run.index_count);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset into a buffer as a pointer.
    index_offsets_.push_back(reinterpret_cast<const void*>(run.index_offset));
    first_vertices_.push_back(run.first_vertex);
}

void SolidMeshes::flush() {
    glBindVertexArray(array_.name());
    glMultiDrawElementsBaseVertex(GL_TRIANGLES, index_counts_.data(), GL_UNSIGNED_INT, index_offsets_.data(),
                                  static_cast<GLsizei>(index_counts_.size()), first_vertices_.data());
    index_counts_.clear();
    index_offsets_.clear();
    first_vertices_.clear();
}

std::size_t SolidMeshes::bytes() const {
    return capacity_ * stride;
}

} // namespace scree
