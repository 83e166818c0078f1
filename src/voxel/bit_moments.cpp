#include "voxel/bit_moments.h"

namespace scree::voxel {
namespace {

/// The sums of 1, u and u² over some bits, in fields of one word. The lower two have room to be weighted by
/// the square of a row's number, over a whole chunk.
using Packed = std::uint64_t;
constexpr int first_shift = 20, second_shift = 42;

double ones(Packed sums) {
    return static_cast<int>(sums & ((1 << first_shift) - 1));
}
double firsts(Packed sums) {
    return static_cast<int>(sums >> first_shift & ((1 << (second_shift - first_shift)) - 1));
}
double seconds(Packed sums) {
    return static_cast<int>(sums >> second_shift);
}

/// For each value of a row's low byte, then of its high byte.
constexpr std::array<Packed, 512> byte_sums = [] {
    std::array<Packed, 512> table{};
    for (Packed entry = 0; entry < table.size(); ++entry)
        for (Packed bit = 0; bit < 8; ++bit)
            if (const Packed u = bit + entry / 256 * 8; (entry >> bit & 1) != 0)
                table[entry] += 1 + (u << first_shift) + (u * u << second_shift);
    return table;
}();

struct SliceSums {
    Packed plain = 0, by_v = 0, by_vv = 0;
};

SliceSums sum_slice(const Row* rows) {
    SliceSums sums;
    for (Packed v = 0; v < chunk_cells; ++v) {
        const Packed row = byte_sums[rows[v] & 255] + byte_sums[256 + (rows[v] >> 8)];
        sums.plain += row;
        sums.by_v += row * v;
        sums.by_vv += row * (v * v);
    }
    return sums;
}

} // namespace

Moments moments_of(const Bits& voxels, Int3 chunk, double cell) {
    Packed all = 0;
    Packed y = 0;
    Packed z = 0;
    Packed yy = 0;
    Packed zz = 0;
    Packed yz = 0;
    for (Packed slice = 0; slice < chunk_cells; ++slice) {
        const SliceSums sums = sum_slice(&voxels.rows[slice * chunk_cells]);
        all += sums.plain;
        y += sums.by_v;
        yy += sums.by_vv;
        z += sums.plain * slice;
        zz += sums.plain * (slice * slice);
        yz += sums.by_v * slice;
    }
    const double own = ones(all) / 12; // Each cube's spread about its own centre.
    const Symmetric second{seconds(all) + own, ones(yy) + own, ones(zz) + own,
                           firsts(y),          firsts(z),      ones(yz)};
    const Moments local{ones(all), DVec3{firsts(all), ones(y), ones(z)} * cell, second * (cell * cell)};
    return (local * (cell * cell * cell)).moved(center_of(chunk * chunk_cells, cell));
}

Joint joint_of(const Border& faces, int axis, Int3 chunk, double cell) {
    const SliceSums sums = sum_slice(faces.rows.data());
    const double size = ones(sums.plain);
    const double u = firsts(sums.plain) / size;
    const double v = ones(sums.by_v) / size;
    const double uu = seconds(sums.plain) / size - u * u + 1.0 / 12;
    const double vv = ones(sums.by_vv) / size - v * v + 1.0 / 12;
    const double uv = firsts(sums.by_v) / size - u * v;
    const std::array<Symmetric, 3> spreads{
        {{.yy = vv, .zz = uu, .yz = uv}, {.xx = uu, .zz = vv, .xz = uv}, {.xx = uu, .yy = vv, .xy = uv}}};

    DVec3 center = to_real(chunk * chunk_cells);
    along(center, axis) += chunk_cells;
    along(center, u_axis(axis)) += u + 0.5;
    along(center, v_axis(axis)) += v + 0.5;
    return {static_cast<float>(size * cell * cell), to_float(center * cell),
            to_float(to_real(step_toward(2 * axis + 1))), spreads[axis] * (cell * cell)};
}

} // namespace scree::voxel
