// Words and numbers in text, read the same way in every locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace scree {

inline constexpr std::string_view white_space = " \t\r\n";

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

/// Replaces the no-break spaces and the minus signs of typeset text, and the byte-order marks that joining
/// files leaves within one.
std::string plain_text(std::string text);

/// Takes the next run of characters that are not `separators` off the front of `text`. Empty at the end.
std::string_view take_word(std::string_view& text, std::string_view separators = white_space);

/// The whole of `word` as a number, with a decimal point or comma. NaN and infinity count as numbers.
std::optional<double> to_number(std::string_view word);

/// The start of `word` in quotes, fit to print.
std::string quoted_word(std::string_view word);

} // namespace scree
