// The meshes of a planet's patches on the GPU, and the threads that build more.
#pragma once

#include "planet/patch_mesh.h"
#include "render/gl.h"

#include <condition_variable>
#include <map>
#include <mutex>
#include <set>
#include <thread>

namespace scree {

/// The threads share only a `Planet`, which never changes, so the world may do anything meanwhile.
class PatchStore {
public:
    struct Patch {
        DVec3 origin{};
        planet::Quarters quarters{};
        std::uint64_t last_used = 0;
        gl::VertexArray array{};
        gl::Buffer vertices{};
    };

    PatchStore(Planet planet, const planet::Lod& lod, DVec3 to_sun);
    /// Waits only for the patches that are being built at that moment.
    ~PatchStore();

    /// The pieces in view. Those that are not ready are built for a later call, and coarser ones stand in
    /// for them. But if the lookout does not anticipate, it waits for them all.
    std::vector<planet::LodPiece> choose(const planet::Lookout& lookout);
    /// Of a piece from the last call to `choose`.
    const Patch& patch(PatchId id) const { return patches_.at(id); }
    /// These feed shaders/planet_patch.glsl.
    void draw_triangles(const planet::LodPiece& piece) const;
    void draw_sites(const planet::LodPiece& piece) const;

private:
    void work();
    void order(std::span<const PatchId> wanted, bool wait);
    void upload_built();
    void evict();

    const Planet planet_;
    const planet::Lod lod_;
    const planet::PatchTopology topology_;
    const DVec3 to_sun_;
    gl::Buffer indices_; ///< The triangles, then the sites.
    std::map<PatchId, Patch> patches_;
    std::uint64_t frame_ = 0;

    std::mutex mutex_;           // It guards the next four.
    std::vector<PatchId> queue_; ///< The most urgent is last.
    std::set<PatchId> taken_;    ///< Being built, or in `built_`.
    std::vector<planet::PatchMesh> built_;
    bool stopping_ = false;
    std::condition_variable ordered_, delivered_;
    std::vector<std::thread> threads_;
};

} // namespace scree
