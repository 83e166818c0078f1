#include "io/maps/prj.h"

#include "io/maps/epsg_units.h"
#include "io/maps/words.h"

#include <algorithm>
#include <span>

namespace scree {
namespace {

/// KEYWORD["name", number, ..., CHILD[...], ...]
struct Node {
    std::string_view keyword{};
    int depth = 0;
    std::vector<double> numbers{};
};

/// A node and then all that it holds, in the order of the text.
using Tree = std::span<const Node>;
using Keywords = std::initializer_list<std::string_view>;

std::vector<Node> parse(std::string_view text) {
    std::vector<Node> nodes;
    std::vector<std::size_t> open;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("[](),\""), text.size() - 1);
        std::string_view before = text.substr(0, end);
        const std::string_view word = take_word(before);
        const char mark = text[end];
        text.remove_prefix(end + 1);
        if (mark == '"') {
            text.remove_prefix(std::min(text.find('"'), text.size() - 1) + 1);
        } else if (mark == '[' || mark == '(') {
            nodes.push_back({word, static_cast<int>(open.size())});
            open.push_back(nodes.size() - 1);
        } else if (!open.empty()) {
            if (const auto number = to_number(word))
                nodes[open.back()].numbers.push_back(*number);
            if (mark != ',')
                open.pop_back();
        }
    }
    return nodes;
}

/// The first node with one of the keywords. Empty if there is none.
Tree find(Tree tree, Keywords keywords, int deepest = 1000) {
    const auto first = std::ranges::find_if(tree, [&](const Node& node) {
        return node.depth <= deepest && std::ranges::find(keywords, node.keyword) != keywords.end();
    });
    if (first == tree.end())
        return {};
    return {first, std::find_if(first + 1, tree.end(),
                                [&](const Node& node) { return node.depth <= first->depth; })};
}

std::optional<double> positive_number(Tree tree, std::size_t index) {
    if (tree.empty() || index >= tree[0].numbers.size())
        return std::nullopt;
    const double number = tree[0].numbers[index];
    return std::isfinite(number) && number > 0 ? std::optional(number) : std::nullopt;
}

/// A system's own unit is its child, or its first axis's. Deeper ones belong to the system it is built on.
std::optional<double> unit_of(Tree system) {
    if (system.empty())
        return std::nullopt;
    const Keywords units{"unit", "lengthunit", "angleunit"};
    const int child = system[0].depth + 1;
    const Tree own = find(system, units, child);
    return positive_number(own.empty() ? find(find(system, {"axis"}, child), units) : own, 0);
}

std::optional<CoordinateSystem> from_well_known_text(std::string_view text) {
    const std::vector<Node> nodes = parse(text);
    const Tree flat = find(nodes, {"projcs", "projcrs", "local_cs", "engcrs"});
    const Tree round = find(nodes, {"geogcs", "geogcrs", "geodcrs"});
    if (flat.empty() && round.empty())
        return std::nullopt;

    CoordinateSystem system;
    system.coordinates = flat.empty() ? Coordinates::angles : Coordinates::lengths;
    system.unit = flat.empty() ? unit_of(round).value_or(degree) : unit_of(flat).value_or(1);
    system.height_unit = unit_of(find(nodes, {"vert_cs", "vertcs", "vertcrs"}));
    system.web_mercator = text.find("pseudo-mercator") != std::string_view::npos ||
                          text.find("web_mercator") != std::string_view::npos;
    const Tree body = find(nodes, {"spheroid", "ellipsoid"});
    if (const auto radius = positive_number(body, 0)) {
        const auto inverse_flattening = positive_number(body, 1);
        system.equator_radius = *radius * unit_of(body).value_or(1);
        system.flattening = inverse_flattening ? 1 / *inverse_flattening : 0;
    }
    return system;
}

/// Lines such as "Projection UTM", "Units FEET" and "Zunits NO".
std::optional<CoordinateSystem> from_arc_info(std::string_view text) {
    CoordinateSystem system;
    std::string_view units;
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
        if (word == "projection") {
            system.coordinates = take_word(text) == "geographic" ? Coordinates::angles : Coordinates::lengths;
        } else if (word == "units") {
            units = take_word(text);
        } else if (word == "zunits") {
            const std::string_view unit = take_word(text);
            if (unit == "feet" || unit == "meters")
                system.height_unit = unit == "feet" ? survey_foot : 1;
        }
    }
    if (system.coordinates == Coordinates::unknown)
        return std::nullopt;
    if (system.coordinates == Coordinates::angles)
        system.unit = units == "ds" ? degree / 3600 : degree;
    else if (units == "feet")
        system.unit = survey_foot;
    else if (const double per_metre = to_number(units).value_or(0); per_metre > 0)
        system.unit = 1 / per_metre;
    return system;
}

} // namespace

bool is_well_known_text(std::string_view text) {
    return text.find('[') != std::string_view::npos;
}

std::optional<CoordinateSystem> system_from_prj(std::string_view text) {
    const std::string lower = lower_case(text);
    auto system = is_well_known_text(text) ? from_well_known_text(lower) : from_arc_info(lower);
    if (system)
        system->prj = text;
    return system;
}

} // namespace scree
