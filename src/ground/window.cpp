#include "ground/window.h"

#include "ground/height_field.h"

#include <cstring>

namespace scree {
namespace {

/// Copies a block whose width is a multiple of the lanes. With that width a constant, each row is a few
/// vector moves and no call.
template <int Width, class T>
void copy_rows(const T* from, std::ptrdiff_t from_stride, T* to, std::ptrdiff_t to_stride, int rows) {
    for (int row = 0; row < rows; ++row)
        std::memcpy(to + row * to_stride, from + row * from_stride, Width * sizeof(T));
}

template <class T>
void copy_block(Rect part, const T* from, std::ptrdiff_t from_stride, T* to, std::ptrdiff_t to_stride) {
    switch (part.columns()) {
    case 8: copy_rows<8>(from, from_stride, to, to_stride, part.rows()); break;
    case 16: copy_rows<16>(from, from_stride, to, to_stride, part.rows()); break;
    case 24: copy_rows<24>(from, from_stride, to, to_stride, part.rows()); break;
    default: copy_rows<tile_cells>(from, from_stride, to, to_stride, part.rows());
    }
}

} // namespace

void Window::load(const HeightField& field, Rect samples) {
    rect = aligned(samples);
    if (const auto size = static_cast<std::size_t>(rect.size()); size > height.size()) {
        for (std::vector<Height>* values : {&height, &rest, &floor})
            values->resize(size);
        soil.resize(size);
    }
    soils_present = 0;
    const int stride = rect.columns();
    for_each_tile_part(rect, [&](int tile_x, int tile_z, Rect part) {
        const HotTile& tile = *field.levels[0].find(tile_x, tile_z)->hot;
        const int from = index_in_tile(part.x0, part.z0);
        const int to = (part.z0 - rect.z0) * stride + part.x0 - rect.x0;
        copy_block(part, &tile.height[from], tile_cells, &height[to], stride);
        copy_block(part, &tile.rest[from], tile_cells, &rest[to], stride);
        copy_block(part, &tile.floor[from], tile_cells, &floor[to], stride);
        copy_block(part, &tile.soil[from], tile_cells, &soil[to], stride);
        soils_present |= tile.soils_present;
    });
}

void Window::store(HeightField& field) const {
    const int stride = rect.columns();
    for_each_tile_part(rect, [&](int tile_x, int tile_z, Rect part) {
        HotTile& tile = *field.levels[0].find(tile_x, tile_z)->hot;
        copy_block(part, &height[(part.z0 - rect.z0) * stride + part.x0 - rect.x0], stride,
                   &tile.height[index_in_tile(part.x0, part.z0)], tile_cells);
    });
}

} // namespace scree
