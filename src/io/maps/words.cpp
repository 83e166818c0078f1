#include "io/maps/words.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

namespace scree {
namespace {

std::optional<double> with_decimal_point(std::string_view word) {
    double value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (word.empty() || end != word.data() + word.size())
        return std::nullopt;
    // The largest double, printed with too few digits, rounds up to more than a double holds.
    return error == std::errc() ? value : std::numeric_limits<double>::quiet_NaN();
}

} // namespace

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    return lower;
}

std::string plain_text(std::string text) {
    constexpr std::array<std::pair<std::string_view, char>, 4> swaps{
        {{"\xc2\xa0", ' '}, {"\xe2\x80\xaf", ' '}, {"\xef\xbb\xbf", ' '}, {"\xe2\x88\x92", '-'}}};
    std::size_t kept = 0;
    for (std::string_view rest = text; !rest.empty();) {
        std::pair next{rest.substr(0, 1), rest[0]};
        if (static_cast<unsigned char>(rest[0]) >= 0x80)
            for (const auto& swap : swaps)
                next = rest.starts_with(swap.first) ? swap : next;
        text[kept++] = next.second;
        rest.remove_prefix(next.first.size());
    }
    text.resize(kept);
    return text;
}

std::string_view take_word(std::string_view& text, std::string_view separators) {
    // Digits and full stops, which make up most of a grid, skip the search.
    const auto separates = [&](char c) {
        return (c < '.' || c > '9') && separators.find(c) != std::string_view::npos;
    };
    std::size_t start = 0;
    while (start < text.size() && separates(text[start]))
        ++start;
    std::size_t end = start;
    while (end < text.size() && !separates(text[end]))
        ++end;
    const std::string_view word = text.substr(start, end - start);
    text.remove_prefix(end);
    return word;
}

std::optional<double> to_number(std::string_view word) {
    if (word.starts_with('+'))
        word.remove_prefix(1);
    if (const auto value = with_decimal_point(word))
        return value;
    if (std::ranges::count(word, ',') != 1)
        return std::nullopt;
    std::string pointed(word);
    std::ranges::replace(pointed, ',', '.');
    return with_decimal_point(pointed);
}

std::string quoted_word(std::string_view word) {
    constexpr std::size_t longest = 32;
    std::string text(word.substr(0, longest));
    std::ranges::replace_if(text, [](char c) { return c < ' ' || c > '~'; }, '?');
    return '"' + text + (word.size() > longest ? "...\"" : "\"");
}

} // namespace scree
