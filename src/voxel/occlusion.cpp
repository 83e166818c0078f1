#include "voxel/occlusion.h"

namespace scree::voxel {
namespace {

/// A chunk with one voxel more on every side.
class Padded {
public:
    explicit Padded(const Surroundings& blocks) {
        for (int z = -1; z <= chunk_cells; ++z)
            for (int y = -1; y <= chunk_cells; ++y) {
                const auto row = [&](int x) -> std::uint32_t {
                    const Block* block = blocks[13 + x + 3 * (y >> 4) + 9 * (z >> 4)];
                    return block ? block->filled.rows[spot_of({0, y, z}) >> 4] : 0;
                };
                rows_[index(y, z)] = row(-1) >> 15 | row(0) << 1 | row(1) << 17;
            }
    }

    /// For each voxel, whether the one at this offset is filled.
    Bits at(Int3 offset) const {
        Bits bits;
        for (int z = 0; z < chunk_cells; ++z)
            for (int y = 0; y < chunk_cells; ++y)
                bits.rows[z * chunk_cells + y] =
                    static_cast<Row>(rows_[index(y + offset.y, z + offset.z)] >> (offset.x + 1));
        return bits;
    }

private:
    static constexpr int width = chunk_cells + 2;
    static int index(int y, int z) { return (z + 1) * width + y + 1; }

    std::array<std::uint32_t, std::size_t{width} * width> rows_{};
};

} // namespace

void find_occlusion(const Surroundings& blocks, Occlusion& out) {
    const Padded padded(blocks);
    for (int side = 0; side < side_count; ++side) {
        const Int3 ahead = step_toward(side);
        const auto toward_u = [&](int end) { return step_toward(2 * u_axis(side / 2) + end); };
        const auto toward_v = [&](int end) { return step_toward(2 * v_axis(side / 2) + end); };
        const std::array beside_u{padded.at(ahead + toward_u(0)), padded.at(ahead + toward_u(1))};
        const std::array beside_v{padded.at(ahead + toward_v(0)), padded.at(ahead + toward_v(1))};
        for (int corner = 0; corner < 4; ++corner) {
            const Bits across = padded.at(ahead + toward_u(corner % 2) + toward_v(corner / 2));
            // The number of the three that are filled. The two beside a corner shut it in on their own.
            for (int row = 0; row < chunk_rows; ++row) {
                const Row a = beside_u[corner % 2].rows[row];
                const Row b = beside_v[corner / 2].rows[row];
                out[side][2 * corner].rows[row] = static_cast<Row>((a & b) | (a ^ b ^ across.rows[row]));
                out[side][2 * corner + 1].rows[row] =
                    static_cast<Row>((a & b) | ((a | b) & across.rows[row]));
            }
        }
    }
}

} // namespace scree::voxel
