// Numbers as spreadsheets format them: 1,200.5, 1.200,5, 1 200,5, 1'200.5, (3) and 3-.
#pragma once

#include <optional>
#include <string_view>

namespace scree {

struct TableNumber {
    double value = 0;
    char decimal_mark = 0; ///< What this number shows it to be, if it shows.
    /// A mark that may be decimal, as `value` takes it, or may group thousands: the comma of 1,200.
    char doubtful_mark = 0;
    bool grouped = false; ///< It surely groups thousands.
};

/// Nothing unless the cell is one finite number.
std::optional<TableNumber> to_table_number(std::string_view cell);

} // namespace scree
