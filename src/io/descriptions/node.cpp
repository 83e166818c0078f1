#include "io/descriptions/node.h"

#include "core/fail.h"
#include "io/descriptions/spelling.h"
#include "io/maps/words.h"

#include <fmt/ranges.h>

#include <array>
#include <charconv>
#include <limits>

namespace scree {
namespace {

namespace fs = std::filesystem;
using Kind = Json::Kind;

std::string described(const Json& json) {
    switch (json.kind) {
    case Kind::null: return "null";
    case Kind::boolean: return json.number != 0 ? "true" : "false";
    case Kind::number: return fmt::format("{}", json.number);
    case Kind::text: return fmt::format("the text {:?}", json.text.substr(0, 80));
    case Kind::list: return fmt::format("a list of {}", json.items.size());
    default: return "an object";
    }
}

bool is_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// A list with a number for each letter of `letters`. An override may pick one, by number or by letter.
template <class T, std::size_t N>
Result<> read_tuple(const Node& node, std::string_view letters, const std::array<T*, N>& out) {
    if (node.is(Kind::step)) {
        const std::string& key = node.json.keys[0];
        const std::size_t letter = key.size() == 1 ? letters.find(key) : N;
        const auto index = letter < N ? letter : picked_index(node, N);
        SCREE_TRY(index);
        return read(node.item(0), *out[*index]);
    }
    if (!node.is(Kind::list) || node.json.items.size() != N)
        return node.must_be(fmt::format("[{}]", fmt::join(letters, ", ")));
    for (std::size_t i = 0; i < N; ++i)
        SCREE_TRY(read(node.item(i), *out[i]));
    return {};
}

} // namespace

Node Node::item(std::size_t index) const {
    const Json& value = json.items[index];
    if (!json.has_keys())
        return {value, source, fmt::format("{}[{}]", path, index)};
    const std::string& key = json.keys[index];
    if (is(Kind::step) && is_digits(key))
        return {value, source, fmt::format("{}[{}]", path, key)};
    return {value, source, fmt::format("{}{}{:.60}", path, path.empty() ? "" : ".", key)};
}

std::optional<Node> Node::find(std::string_view key) const {
    if (const Json* value = json.find(key))
        return item(value - json.items.data());
    return {};
}

tl::unexpected<Error> Node::complain(std::string_view complaint) const {
    return fail(ErrorCode::invalid_value, "{}{}{}", path, path.empty() ? "" : " ", complaint);
}

tl::unexpected<Error> Node::must_be(std::string_view wanted) const {
    if (is(Kind::step))
        return complain(fmt::format(R"(is {}, and has no "{}")", wanted, json.keys[0]));
    return complain(fmt::format("must be {}, not {}", wanted, described(json)));
}

Result<> read(const Node& node, bool& out) {
    if (!node.is(Kind::boolean))
        return node.must_be("true or false");
    out = node.json.number != 0;
    return {};
}

Result<> read(const Node& node, double& out) {
    if (!node.is(Kind::number))
        return node.must_be("a number");
    out = node.json.number;
    return {};
}

Result<> read(const Node& node, float& out) {
    double value = 0;
    SCREE_TRY(read(node, value));
    if (std::abs(value) > std::numeric_limits<float>::max())
        return node.complain(fmt::format("is too large: {}", value));
    out = static_cast<float>(value);
    return {};
}

Result<> read(const Node& node, std::string& out) {
    if (!node.is(Kind::text) && node.json.text.empty())
        return node.must_be("text");
    out = node.json.text;
    return {};
}

Result<> read(const Node& node, fs::path& out) {
    std::string text;
    if (!node.is(Kind::null))
        SCREE_TRY(read(node, text));
    if (text.find_first_of(std::string_view("\0\b\f\n\r\t", 6)) != std::string::npos)
        return node.must_be("a path with / between its folders");
    const auto resolved = [&] { return node.source.folder / std::u8string(text.begin(), text.end()); };
    // A file that was written on Windows should serve everywhere.
    if (std::error_code ignored; !fs::exists(resolved(), ignored))
        std::ranges::replace(text, '\\', '/');
    out = text.empty() ? fs::path() : resolved();
    return {};
}

Result<> read(const Node& node, DVec2& out) {
    return read_tuple(node, "xz", std::array{&out.x, &out.z});
}

Result<> read(const Node& node, Vec3& out) {
    return read_tuple(node, "xyz", std::array{&out.x, &out.y, &out.z});
}

Result<> read(const Node& node, DVec3& out) {
    return read_tuple(node, "xyz", std::array{&out.x, &out.y, &out.z});
}

Result<> read(const Node& node, Graph::Point& out) {
    return read_tuple(node, "xy", std::array{&out.x, &out.y});
}

Result<> read(const Node& node, Color& out) {
    if (node.is(Kind::list) || node.is(Kind::step))
        return read_tuple(node, "rgb", std::array{&out.r, &out.g, &out.b});
    const std::string& text = node.json.text;
    const char* end = text.data() + text.size();
    unsigned rgb = 0;
    if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, rgb, 16).ptr != end)
        return node.must_be(R"("#rrggbb" or [r, g, b])");
    const auto channel = [&](int shift) { return static_cast<float>(rgb >> shift & 0xff) / 255; };
    out = {channel(16), channel(8), channel(0)};
    return {};
}

Result<double> read_whole(const Node& node, double max) {
    const double value = node.json.number;
    if (!node.is(Kind::number) || value < 0 || value > max || value != std::floor(value))
        return node.must_be(fmt::format("a whole number from 0 to {:.0f}", max));
    return value;
}

Result<std::size_t> read_choice(const Node& node, std::span<const std::string> names) {
    if (!node.is(Kind::text))
        return node.must_be(fmt::format("one of {}", fmt::join(names, ", ")));
    const auto found = std::ranges::find(names, lower_case(node.json.text));
    if (found == names.end())
        return node.complain(
            fmt::format("cannot be {:?}; {}", node.json.text.substr(0, 80), suggest(node.json.text, names)));
    return found - names.begin();
}

Result<std::size_t> picked_index(const Node& step, std::size_t size) {
    const std::string& key = step.json.keys[0];
    std::size_t index = size;
    if (is_digits(key))
        std::from_chars(key.data(), key.data() + key.size(), index);
    if (index < size)
        return index;
    if (size == 0)
        return step.complain("is empty");
    return step.complain(fmt::format(R"(has entries [0] to [{}], and no "{}")", size - 1, key));
}

} // namespace scree
