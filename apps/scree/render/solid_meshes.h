// The parts of solids on the GPU. They share one buffer, so that any number of them is one draw call.
#pragma once

#include "render/gl.h"

#include <scree/mesh.h>

#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

namespace scree {

class SolidMeshes {
public:
    /// Consecutive triangles in the buffer.
    struct Run {
        MaterialId material = 0;
        GLint first_vertex = 0;
        GLsizei index_count = 0;
        std::size_t index_offset = 0; ///< Bytes
    };

    /// A mesh's triangles, a run for each material. It is uploaded when it is first seen. The runs stay valid
    /// until a `sweep` frees them.
    std::span<const Run> runs_of(const std::shared_ptr<const Mesh>& mesh);
    /// Frees the meshes that have not been asked for since the last sweep.
    void sweep();

    /// Adds to what `flush` draws.
    void queue(const Run& run);
    void flush();

    /// How many meshes have ever been uploaded.
    std::size_t uploads() const { return uploads_; }
    std::size_t bytes() const;

private:
    /// A stretch of the buffer, in vertices. It holds a mesh's vertices and then its indices.
    struct Block {
        std::size_t first = 0, size = 0;
    };
    struct Entry {
        std::shared_ptr<const Mesh> mesh; ///< Keeps its address from being used again.
        Block block;
        std::vector<Run> runs;
        bool wanted = true;
    };

    Entry upload(const std::shared_ptr<const Mesh>& mesh);
    Block allocate(std::size_t size);
    void grow(std::size_t capacity);

    gl::VertexArray array_;
    gl::Buffer buffer_;
    std::size_t capacity_ = 0, used_ = 0, uploads_ = 0;
    std::map<std::size_t, std::vector<std::size_t>> free_; ///< For each size of block, where free ones start.
    std::unordered_map<const Mesh*, Entry> entries_;

    // The queue, in the form that OpenGL takes.
    std::vector<GLsizei> index_counts_;
    std::vector<const void*> index_offsets_;
    std::vector<GLint> first_vertices_;
};

} // namespace scree
