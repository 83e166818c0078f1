#include "cli/escape.h"

#include <array>
#include <bit>
#include <cstdint>

namespace scree {
namespace {

/// The bytes in the first character, or 0 if it is not one that both JSON and XML allow.
std::size_t character_length(std::string_view text) {
    const auto lead = static_cast<std::uint8_t>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0)
        return lead >= ' ' ? 1 : 0;
    if (length == 1 || length > 4 || length > text.size())
        return 0;
    std::uint32_t code = lead & (0x7fU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if (std::countl_one(static_cast<std::uint8_t>(byte)) != 1)
            return 0;
        code = code << 6 | (static_cast<std::uint8_t>(byte) & 0x3fU);
    }
    constexpr std::array<std::uint32_t, 3> least{0x80, 0x800, 0x10000};
    const bool reserved = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff;
    return code >= least[length - 2] && code <= 0x10ffff && !reserved ? length : 0;
}

/// `replace` gives what stands for a character, or nothing if it stands for itself.
std::string escaped(std::string_view text, std::string_view (*replace)(char)) {
    std::string out;
    while (!text.empty()) {
        const std::size_t length = character_length(text);
        const std::string_view replacement = length == 0 ? "?" : replace(text.front());
        out += replacement.empty() ? text.substr(0, length) : replacement;
        text.remove_prefix(length == 0 ? 1 : length);
    }
    return out;
}

std::string_view in_json(char c) {
    switch (c) {
    case '"': return R"(\")";
    case '\\': return R"(\\)";
    default: return {};
    }
}

std::string_view in_xml(char c) {
    switch (c) {
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '&': return "&amp;";
    default: return {};
    }
}

} // namespace

std::string json_string(std::string_view text) {
    return '"' + escaped(text, in_json) + '"';
}

std::string xml_text(std::string_view text) {
    return escaped(text, in_xml);
}

} // namespace scree
