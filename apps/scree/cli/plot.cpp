#include "cli/plot.h"

#include "cli/escape.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace scree {
namespace {

// In pixels. A panel's frame is inset within its share of the width, to leave room for its numbers.
constexpr double margin = 24, panel_width = 330, inset = 56, gap = 14, top = 118, bottom = 350, height = 410;
constexpr std::array colors{"#1f6fb2", "#b4541a", "#2d8555"};

/// From zero or below to zero or above, in steps of 1, 2 or 5 times a power of ten.
class Axis {
public:
    Axis(const std::vector<double>& values, double from_pixel, double to_pixel)
        : from_(from_pixel), to_(to_pixel) {
        const double low = std::min(std::ranges::min(values), 0.0);
        double high = std::max(std::ranges::max(values), 0.0);
        if (high - low < 1e-9)
            high = 1;
        const double rough = (high - low) / 6;
        step_ = std::pow(10.0, std::floor(std::log10(rough)));
        for (const double factor : {2.0, 2.5, 2.0})
            step_ *= step_ < rough ? factor : 1;
        first_ = static_cast<int>(std::floor(low / step_ + 1e-6));
        last_ = static_cast<int>(std::ceil(high / step_ - 1e-6));
    }

    double pixel(double value) const {
        return from_ + (to_ - from_) * (value / step_ - first_) / (last_ - first_);
    }
    std::vector<double> ticks() const {
        std::vector<double> values;
        for (int i = first_; i <= last_; ++i)
            values.push_back(i * step_);
        return values;
    }

private:
    double from_, to_;
    double step_ = 1;
    int first_ = 0, last_ = 0;
};

std::string text(double x, double y, std::string_view attributes, std::string_view words) {
    return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes, xml_text(words));
}

std::string grid_line(double x1, double y1, double x2, double y2, bool zero) {
    return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='{}'/>\n", x1, y1, x2, y2,
                       zero ? "#8a9099" : "#e4e7eb");
}

std::string panel(const LinePlot& plot, std::size_t index) {
    const LinePlot::Panel& data = plot.panels[index];
    const char* color = colors[index % colors.size()];
    const double left = margin + panel_width * static_cast<double>(index) + inset;
    const double right = left - inset + panel_width - gap;
    const Axis across(plot.x, left, right);
    const Axis up(data.values, bottom, top);

    std::string out = text(left, top - 16, fmt::format("font-size='14' font-weight='bold' fill='{}'", color),
                           fmt::format("{} ({})", data.name, data.unit));
    for (const double x : across.ticks())
        out += grid_line(across.pixel(x), top, across.pixel(x), bottom, x == 0) +
               text(across.pixel(x), bottom + 18, "text-anchor='middle'", fmt::format("{:g}", x));
    for (const double y : up.ticks())
        out += grid_line(left, up.pixel(y), right, up.pixel(y), y == 0) +
               text(left - 8, up.pixel(y) + 4, "text-anchor='end'", fmt::format("{:g}", y));
    out += text((left + right) / 2, bottom + 40, "text-anchor='middle' font-size='13'", plot.x_name);

    std::string line;
    std::string dots;
    for (std::size_t i = 0; i < plot.x.size(); ++i) {
        const double x = across.pixel(plot.x[i]);
        const double y = up.pixel(data.values[i]);
        line += fmt::format("{}{:.1f},{:.1f}", i == 0 ? "" : " ", x, y);
        dots += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='3.5' fill='{}'/>\n", x, y, color);
    }
    return out +
           fmt::format("<polyline points='{}' fill='none' stroke='{}' stroke-width='2' "
                       "stroke-linejoin='round'/>\n",
                       line, color) +
           dots;
}

} // namespace

std::string to_svg(const LinePlot& plot) {
    const double width = 2 * margin + panel_width * static_cast<double>(plot.panels.size());
    std::string out =
        fmt::format("<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
                    "font-family='Helvetica, Arial, sans-serif' font-size='12' fill='#4a515a'>\n"
                    "<title>{2}</title>\n<rect width='{0}' height='{1}' fill='#fff'/>\n",
                    width, height, xml_text(plot.title));
    out += text(margin, 38, "font-size='20' font-weight='bold' fill='#1c2127'", plot.title);
    out += text(margin, 62, "font-size='13'", plot.subtitle);
    for (std::size_t i = 0; i < plot.panels.size(); ++i)
        out += panel(plot, i);
    return out + "</svg>\n";
}

} // namespace scree
