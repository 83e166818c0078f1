#include "io/maps/change_blocks.h"

#include "core/fail.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <fstream>

namespace scree {
namespace {

constexpr int band_rows = 32;

/// To a micrometre, which tells apart the 15 µm steps of the ground, and with no zeros at the end.
void append_change(std::string& line, float change) {
    if (std::abs(change) < 0.5e-6f) {
        line += "0 ";
        return;
    }
    std::array<char, 64> text{};
    char* end =
        std::to_chars(text.data(), text.data() + text.size(), change, std::chars_format::fixed, 6).ptr;
    while (end[-1] == '0')
        --end;
    line.append(text.data(), end[-1] == '.' ? end - 1 : end) += ' ';
}

std::string header(const ChangeBlocks& change, const Placement& placement) {
    const MapPoint corner = placement.at(-0.5, change.rows() - 0.5);
    const double dx = placement.column_step.east;
    const double dy = -placement.row_step.north;
    // Esri's own format has only square cells. GDAL added dx and dy, which cells in degrees need.
    const std::string cell = std::abs(dx - dy) <= 1e-12 * dx ? fmt::format("cellsize {:.15g}", dx)
                                                             : fmt::format("dx {:.15g}\ndy {:.15g}", dx, dy);
    return fmt::format("ncols {}\nnrows {}\nxllcorner {:.15g}\nyllcorner {:.15g}\n{}\nNODATA_value -9999\n",
                       change.columns(), change.rows(), corner.east, corner.north, cell);
}

/// Appends the samples from (x, z) to the end of their block to each of `lines`.
Result<> append_block(const ChangeBlocks& change, int x, int z, std::span<std::string> lines) {
    const int columns = std::min(ChangeBlocks::side, change.columns() - x);
    if (!change.may_have_changed(x, z)) {
        std::string zeros;
        for (int i = 0; i < columns; ++i)
            zeros += "0 ";
        for (std::string& line : lines)
            line += zeros;
        return {};
    }
    std::vector<float> samples(lines.size() * ChangeBlocks::side);
    SCREE_TRY(change.read(x, z, samples));
    for (std::size_t row = 0; row < lines.size(); ++row)
        for (int i = 0; i < columns; ++i)
            append_change(lines[row], samples[row * ChangeBlocks::side + i]);
    return {};
}

} // namespace

Result<> write_esri_ascii(const std::filesystem::path& path, const ChangeBlocks& change,
                          const Placement& placement) {
    static_assert(ChangeBlocks::side % band_rows == 0);
    std::ofstream stream(path, std::ios::binary);
    stream << header(change, placement);
    std::vector<std::string> lines;
    for (int z = 0; z < change.rows() && stream; z += band_rows) {
        lines.resize(std::min(band_rows, change.rows() - z));
        for (int x = 0; x < change.columns(); x += ChangeBlocks::side)
            SCREE_TRY(append_block(change, x, z, lines));
        for (std::string& line : lines) {
            line.back() = '\n';
            stream << line;
            line.clear();
        }
    }
    stream.close();
    if (!stream)
        return fail(ErrorCode::system, "cannot be written: {}", std::generic_category().message(errno));
    return {};
}

} // namespace scree
