#include "scene/overlay.h"

#include "core/fail.h"
#include "ground/rect.h"

namespace scree {
namespace {

constexpr double max_drawn_side = 4096; // pixels

std::uint8_t* pixel(Image& image, int x, int y) {
    return &image.rgba[4 * (static_cast<std::size_t>(y) * image.width + x)];
}

Image enlarged(Image source, int width, int height) {
    Image image{width, height, std::vector<std::uint8_t>(4 * static_cast<std::size_t>(width) * height)};
    if (!source.rgba.empty())
        for_each({0, 0, width, height}, [&](int x, int y) {
            const int from_x = (2 * x + 1) * source.width / (2 * width);
            const int from_y = (2 * y + 1) * source.height / (2 * height);
            std::copy_n(pixel(source, from_x, from_y), 4, pixel(image, x, y));
        });
    return image;
}

/// Chaikin's corner cutting, which keeps both ends.
std::vector<DVec2> rounded(std::vector<DVec2> points) {
    for (int pass = 0; pass < 3; ++pass) {
        std::vector<DVec2> cut{points.front()};
        for (std::size_t i = 0; i + 1 < points.size(); ++i)
            for (const double share : {0.25, 0.75})
                cut.push_back(points[i] + (points[i + 1] - points[i]) * share);
        cut.push_back(points.back());
        points = std::move(cut);
    }
    return points;
}

void lay_over(std::uint8_t* rgba, Color color, double cover) {
    const double under = rgba[3] / 255.0 * (1 - cover);
    const double alpha = cover + under;
    const std::array channels{color.r, color.g, color.b};
    for (int i = 0; i < 3; ++i)
        rgba[i] =
            static_cast<std::uint8_t>(std::lround((255 * channels[i] * cover + rgba[i] * under) / alpha));
    rgba[3] = static_cast<std::uint8_t>(std::lround(255 * alpha));
}

struct Canvas {
    Image& image;
    DVec2 pixel_size; // m

    /// The ends are in m from the picture's corner, and `start` m of the line come before them.
    void draw(const OverlayLine& line, DVec2 from, DVec2 to, double start) const {
        const double soft = std::max(pixel_size.x, pixel_size.z);
        const double reach = line.width / 2 + soft;
        const double span = length(to - from);
        const DVec2 way = span > 0 ? (to - from) * (1 / span) : DVec2{1, 0};
        const auto index = [](double at, double size, int count) {
            return static_cast<int>(std::clamp<double>(at / size, 0, count));
        };
        const int last_row = index(std::max(from.z, to.z) + reach, pixel_size.z, image.height - 1);
        for (int y = index(std::min(from.z, to.z) - reach, pixel_size.z, image.height); y <= last_row; ++y) {
            // Only the stretch of the line that comes within reach of this row can cover any of it.
            const double z = (y + 0.5) * pixel_size.z;
            const auto x_near = [&](double offset) {
                const double along = way.z != 0 ? (z + offset - from.z) / way.z : offset / reach * span;
                return from.x + way.x * std::clamp(along, 0.0, span);
            };
            const auto [west, east] = std::minmax({x_near(-reach), x_near(reach)});
            const int last = index(east + reach, pixel_size.x, image.width - 1);
            for (int x = index(west - reach, pixel_size.x, image.width); x <= last; ++x) {
                const DVec2 offset = DVec2{(x + 0.5) * pixel_size.x, z} - from;
                const double along = std::clamp(dot(offset, way), 0.0, span);
                const double cover = 0.5 + (line.width / 2 - length(offset - way * along)) / soft;
                const bool gap = line.dash > 0 && std::fmod(start + along, 2 * line.dash) > line.dash;
                if (cover > 0 && !gap)
                    lay_over(pixel(image, x, y), line.color, std::min(cover, 1.0));
            }
        }
    }
};

} // namespace

Result<Image> make_overlay(const ColoringDef& def, DVec2 origin, DVec2 size) {
    auto file = def.overlay.empty() ? Image{} : read_png(def.overlay);
    if (!file)
        return fail_in("coloring.overlay", file.error());
    if (def.lines.empty())
        return file;

    const double narrowest = std::ranges::min_element(def.lines, {}, &OverlayLine::width)->width;
    const auto side = [&](double metres, int at_least) {
        return std::max(static_cast<int>(std::clamp(2 * metres / narrowest, 512.0, max_drawn_side)),
                        at_least);
    };
    const int width = side(size.x, file->width);
    const int height = side(size.z, file->height);
    Image image = enlarged(std::move(*file), width, height);
    const Canvas canvas{image, {size.x / width, size.z / height}};
    for (const OverlayLine& line : def.lines) {
        const std::vector<DVec2> points = line.smooth ? rounded(line.points) : line.points;
        double drawn = 0;
        for (std::size_t i = 0; i + 1 < points.size(); ++i) {
            canvas.draw(line, points[i] - origin, points[i + 1] - origin, drawn);
            drawn += length(points[i + 1] - points[i]);
        }
    }
    return image;
}

} // namespace scree
