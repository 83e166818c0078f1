#include "render/patch_store.h"

#include <cstddef>

namespace scree {
namespace {

void draw_indices(GLenum mode, std::size_t first, std::size_t count) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset into a buffer as a pointer.
    const auto* offset = reinterpret_cast<const void*>(first * sizeof(std::uint16_t));
    glDrawElements(mode, static_cast<GLsizei>(count), GL_UNSIGNED_SHORT, offset);
}

} // namespace

PatchStore::PatchStore(Planet planet, const planet::Lod& lod, DVec3 to_sun)
    : planet_(std::move(planet)), lod_(lod), topology_(lod.splits), to_sun_(to_sun) {
    std::vector<std::uint16_t> indices = topology_.triangles;
    indices.insert(indices.end(), topology_.sites.begin(), topology_.sites.end());
    gl::fill(indices_, GL_ARRAY_BUFFER, indices);
    for (unsigned i = 0; i < std::clamp(std::thread::hardware_concurrency() / 2, 2u, 4u); ++i)
        threads_.emplace_back([this] { work(); });
}

PatchStore::~PatchStore() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    ordered_.notify_all();
    for (std::thread& thread : threads_)
        thread.join();
}

void PatchStore::work() {
    std::unique_lock lock(mutex_);
    while (true) {
        ordered_.wait(lock, [&] { return stopping_ || !queue_.empty(); });
        if (stopping_)
            return;
        const PatchId id = queue_.back();
        queue_.pop_back();
        taken_.insert(id);
        lock.unlock();
        planet::PatchMesh mesh = planet::mesh_of(planet_, lod_, topology_, id, to_sun_);
        lock.lock();
        built_.push_back(std::move(mesh));
        delivered_.notify_all();
    }
}

/// What was wanted before and has not been started is forgotten.
void PatchStore::order(std::span<const PatchId> wanted, bool wait) {
    std::unique_lock lock(mutex_);
    queue_.assign(wanted.rbegin(), wanted.rend());
    std::erase_if(queue_, [&](PatchId id) { return taken_.contains(id); });
    ordered_.notify_all();
    if (wait)
        delivered_.wait(lock, [&] { return queue_.empty() && built_.size() == taken_.size(); });
}

void PatchStore::upload_built() {
    std::vector<planet::PatchMesh> meshes;
    {
        const std::scoped_lock lock(mutex_);
        meshes.swap(built_);
        for (const planet::PatchMesh& mesh : meshes)
            taken_.erase(mesh.patch);
    }
    for (const planet::PatchMesh& mesh : meshes) {
        Patch& patch = patches_[mesh.patch];
        patch.origin = mesh.origin;
        patch.quarters = mesh.quarters;
        patch.last_used = frame_;
        glBindVertexArray(patch.array.name());
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
        gl::fill(patch.vertices, GL_ARRAY_BUFFER, mesh.vertices);
        using State = planet::VertexState;
        constexpr std::size_t stride = sizeof(planet::PatchVertex);
        for (const GLuint state : {0, 1}) {
            const std::size_t first = state * sizeof(State);
            gl::attribute(3 * state, 4, GL_FLOAT, stride, first + offsetof(State, position));
            gl::attribute(3 * state + 1, 4, GL_SHORT, stride, first + offsetof(State, downhill));
            gl::attribute(3 * state + 2, 4, GL_SHORT, stride, first + offsetof(State, warmth));
        }
    }
}

/// Drops the longest unused, until the unused fit a budget.
void PatchStore::evict() {
    constexpr std::size_t spare_triangles = 6'000'000;
    const std::size_t spare = std::min<std::size_t>(spare_triangles >> (2 * lod_.splits), 1500);
    std::vector<std::pair<std::uint64_t, PatchId>> unused;
    for (const auto& [id, patch] : patches_)
        if (patch.last_used != frame_)
            unused.emplace_back(patch.last_used, id);
    if (unused.size() <= spare)
        return;
    std::ranges::sort(unused);
    for (const auto& entry : std::span(unused).first(unused.size() - spare))
        patches_.erase(entry.second);
}

std::vector<planet::LodPiece> PatchStore::choose(const planet::Lookout& lookout) {
    ++frame_;
    const auto find = [&](PatchId id) -> const planet::Quarters* {
        const auto found = patches_.find(id);
        if (found == patches_.end())
            return nullptr;
        found->second.last_used = frame_;
        return &found->second.quarters;
    };
    while (true) {
        upload_built();
        planet::LodChoice choice = planet::choose_pieces(lod_, lookout, find);
        // Nothing can stand in for a root.
        const bool wait = !choice.wanted.empty() && (!lookout.anticipates || choice.wanted[0].level == 0);
        order(choice.wanted, wait);
        if (!wait) {
            evict();
            return std::move(choice.pieces);
        }
    }
}

void PatchStore::draw_triangles(const planet::LodPiece& piece) const {
    const std::size_t count = topology_.triangles.size() / 4;
    glBindVertexArray(patch(piece.patch).array.name());
    draw_indices(GL_TRIANGLES, piece.quarter * count, count);
}

void PatchStore::draw_sites(const planet::LodPiece& piece) const {
    const std::size_t count = topology_.sites.size() / 4;
    glBindVertexArray(patch(piece.patch).array.name());
    draw_indices(GL_POINTS, topology_.triangles.size() + piece.quarter * count, count);
}

} // namespace scree
