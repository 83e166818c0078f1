#include "io/meshes/table_numbers.h"

#include "io/maps/words.h"

#include <algorithm>
#include <cmath>

namespace scree {
namespace {

constexpr std::string_view decimal_marks = ".,", group_marks = ".,' ";

std::size_t count_digits(std::string_view text) {
    return std::min(text.find_first_not_of("0123456789"), text.size());
}

std::optional<TableNumber> ungrouped(std::string_view text) {
    const auto value = to_number(text);
    if (!value || !std::isfinite(*value) || text.starts_with('-'))
        return {};
    const std::size_t mark = text.find_first_of(decimal_marks);
    return TableNumber{*value, mark == std::string_view::npos ? '\0' : text[mark]};
}

std::optional<TableNumber> without_sign(std::string_view text) {
    const std::size_t lead = count_digits(text);
    if (lead == 0 || lead > 3 || lead == text.size() || text[0] == '0' ||
        group_marks.find(text[lead]) == std::string_view::npos)
        return ungrouped(text);
    const char mark = text[lead];
    std::string digits(text.substr(0, lead));
    std::string_view rest = text.substr(lead);
    for (; rest.starts_with(mark) && count_digits(rest.substr(1)) == 3; rest.remove_prefix(4))
        digits += rest.substr(1, 3);
    if (rest.starts_with(mark) || (!rest.empty() && rest.find_first_of(decimal_marks) != 0))
        return ungrouped(text);

    const std::size_t which = decimal_marks.find(mark);
    const bool may_be_decimal = which != std::string_view::npos;
    if (may_be_decimal && text.size() == lead + 4)
        return TableNumber{.value = to_number(text).value_or(0), .doubtful_mark = mark};
    auto number = ungrouped(digits.append(rest));
    if (number)
        *number = {number->value, may_be_decimal ? decimal_marks[1 - which] : number->decimal_mark, 0, true};
    return number;
}

} // namespace

std::optional<TableNumber> to_table_number(std::string_view cell) {
    const bool bracketed = cell.starts_with('(') && cell.ends_with(')');
    const bool negative = bracketed || cell.starts_with('-') || cell.ends_with('-');
    if (bracketed)
        cell = cell.substr(1, cell.size() - 2);
    else if (cell.starts_with('-') || (cell.starts_with('+') && !negative))
        cell.remove_prefix(1);
    else if (negative)
        cell.remove_suffix(1);
    auto number = cell.starts_with('+') ? std::nullopt : without_sign(cell);
    if (number && negative)
        number->value = -number->value;
    return number;
}

} // namespace scree
