// The matter of a voxel solid: a sparse grid of chunks.
//
// Every change is some calls of `put`, each of which finds one chunk's lumps, and then one of `bond`, which
// finds the bonds across the borders that those have touched.
#pragma once

#include "solid/matter.h"
#include "voxel/greedy.h"
#include "voxel/stencil.h"

#include <unordered_map>
#include <utility>

namespace scree::voxel {

/// What a chunk is reckoned to take, with its lump, its bonds and its share of the meshes.
inline constexpr std::size_t plain_chunk_bytes = 2048, colored_chunk_bytes = 16384;

inline constexpr double min_cell = 1e-6, max_cell = 1e4; ///< m

/// Sorts by z, then y, then x.
constexpr std::uint64_t key_of(Int3 chunk) {
    constexpr int bias = 1 << 20;
    return static_cast<std::uint64_t>(chunk.z + bias) << 42 |
           static_cast<std::uint64_t>(chunk.y + bias) << 21 | static_cast<std::uint64_t>(chunk.x + bias);
}

class Grid final : public Matter {
public:
    struct Settings {
        double cell = 0;
        bool ambient_occlusion = false;
        std::size_t max_bytes = 0;
    };
    /// Some voxels of one chunk.
    struct Patch {
        PartId part;
        Bits voxels;
    };

    explicit Grid(const Settings& settings) : settings_(settings) {}
    /// Null for any other kind of solid.
    static const Grid* of(const Solid& solid) {
        return solid.method() == Method::voxel ? static_cast<const Grid*>(matter_of(solid)) : nullptr;
    }

    Method method() const override { return Method::voxel; }
    std::shared_ptr<Matter> clone() const override { return std::make_shared<Grid>(*this); }
    Result<> apply(const Edit& edit, const SolidContext& context, Damage& damage) override;
    Result<> apply(const Hit& hit, const SolidContext& context, Damage& damage) override;
    void remesh(const SolidContext& context) override;
    std::shared_ptr<Matter> extract(std::span<const LumpId> lumps, const SolidContext& context) override;
    LumpId lump_at(DVec3 point) const override;
    std::optional<SurfaceHit> cast_ray(const Ray& ray) const override;
    void append_hulls(PartId part, Hulls& out) const override;
    Mesh surface() const override;
    Moments mass_of(LumpId lump, Materials materials) const override;
    /// No step from a voxel to the next crosses a slab this thick, at any angle.
    float kerf() const override { return static_cast<float>(1.01 * cell()); }
    std::size_t bytes() const override;
    void hash(Hasher& hasher) const override;

    void save(ByteWriter& out) const;
    /// Null if the reader has a fault.
    static std::shared_ptr<Matter> load(ByteReader& in);

    double cell() const { return settings_.cell; }
    double voxel_volume() const { return cell() * cell() * cell(); }
    DVec3 center_of(Int3 voxel) const { return voxel::center_of(voxel, cell()); }
    Box box_of(Int3 chunk, const Range& voxels) const;
    /// Holds every voxel that it has ever had.
    Range extent() const { return {places_.min * chunk_cells, places_.max * chunk_cells}; }

    /// By part.
    std::span<const Chunk> chunks() const { return chunks_; }
    /// `no_part` if there has never been a chunk there.
    PartId part_at(Int3 chunk) const;
    const Block* block_at(Int3 chunk) const;
    std::optional<Voxel> voxel_at(Int3 voxel) const;
    /// The chunks in a range that are not empty, in the order of their keys.
    std::vector<PartId> parts_in(const Range& chunks) const;
    /// What of it is in a shape.
    std::vector<Patch> patches_in(const Shape& shape, const Pose& pose) const;
    /// Of a chunk that is not empty. If the solid has occlusion, it is found and kept in `storage`.
    Exposure exposure_of(PartId part, std::unique_ptr<Occlusion>& storage) const;

    /// Whether it may have voxels there, in that many more chunks.
    Result<> check_room(const Box& bounds, std::int64_t chunks, std::size_t chunk_bytes) const;
    /// Makes an empty chunk if there is none.
    PartId make_part(Int3 chunk);
    void put(PartId part, Block block);
    /// Puts the chunk without some of its voxels, and leaves scars.
    void carve(const Patch& patch);
    void bond();

private:
    Result<> add(const Edit& edit, Damage& damage);
    void paint(const Patch& patch, MaterialId material);
    void make_crumbs(std::span<const Patch> patches, std::int64_t voxels, Damage& damage) const;

    void store(PartId part, Block block);
    std::shared_ptr<const Block> share(Block block);
    void scar(PartId part, const Bits& voxels);
    void scar_beyond(PartId part, int side, const Border& voxels);
    void mark_stale(PartId part);
    void mark_shaded_by(PartId part, const Bits& changed);
    void mark_unbonded(PartId part, int side);

    std::size_t load_chunk(ByteReader& in);
    /// Gives a chunk's lumps the ids that they had. False if it does not have that many.
    bool name_lumps(PartId part, std::span<const LumpId> ids);
    void find_lumps(PartId part, const Block* before);
    Lump measure(PartId part, const Bits& voxels) const;
    void bond_across(PartId low, int axis);

    Settings settings_;
    std::vector<Chunk> chunks_;
    std::unordered_map<std::uint64_t, PartId> parts_by_key_;
    Range places_;
    std::vector<std::shared_ptr<const Block>> uniform_blocks_;
    std::vector<PartId> stale_, unbonded_;
};

} // namespace scree::voxel
