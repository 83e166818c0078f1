#include "io/meshes/hits_file.h"

#include "core/fail.h"
#include "io/files.h"
#include "io/maps/words.h"
#include "io/meshes/table_numbers.h"
#include "io/meshes/vetted.h"

#include <optional>

namespace scree {
namespace {

using meshes::take_line;
using meshes::trimmed;
using Cells = std::vector<std::string>;

constexpr std::uintmax_t max_bytes = 64 << 20;
constexpr std::size_t max_hits = 1'000'000, max_row_bytes = 65536, max_title_rows = 1000;
constexpr std::string_view separators = ";\t|, ";
constexpr std::array<std::string_view, 4> column_names{"x", "y", "z", "radius"};

/// Without the empty cells at the end.
Cells split(std::string_view row, char separator) {
    Cells cells(1);
    bool quoted = false;
    for (const char c : row) {
        if (c == '"')
            quoted = !quoted;
        else if (c != separator || quoted)
            cells.back() += c;
        else if (separator != ' ' || !cells.back().empty())
            cells.emplace_back();
    }
    for (std::string& cell : cells)
        cell = std::string(trimmed(cell));
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    return cells;
}

struct Layout {
    char separator = ',';
    std::array<std::size_t, 4> columns{0, 1, 2, 3};
    std::size_t width = 4;
    bool has_header = true;
    bool repeats_a_column = false;
};

std::string column_name(std::string_view cell) {
    std::string name = lower_case(cell);
    std::erase_if(name, [](char c) { return c == '#' || c == ' '; });
    for (const std::string_view unit : {"(m)", "[m]", "_m"})
        if (name.ends_with(unit))
            name.resize(name.size() - unit.size());
    return name == "r" ? "radius" : name;
}

/// What a header says, or a first row of four numbers. Nothing for a title.
std::optional<Layout> layout_of(std::string_view row) {
    for (const char separator : separators) {
        Cells cells = split(row, separator);
        if (cells.size() == 4 &&
            std::ranges::all_of(cells, [](const auto& c) { return to_table_number(c).has_value(); }))
            return Layout{.separator = separator, .has_header = false};
        if (separator == ' ' && !cells.empty() && cells[0] == "#")
            cells.erase(cells.begin());
        std::ranges::transform(cells, cells.begin(), column_name);
        Layout layout{.separator = separator, .width = cells.size()};
        for (std::size_t i = 0; i < 4; ++i) {
            layout.columns[i] = std::ranges::find(cells, column_names[i]) - cells.begin();
            layout.repeats_a_column =
                layout.repeats_a_column || std::ranges::count(cells, column_names[i]) > 1;
        }
        if (std::ranges::max(layout.columns) < cells.size())
            return layout;
    }
    return {};
}

/// A spreadsheet's #N/A, #DIV/0! or ##### stands for a value that is lost, and is no comment.
bool is_comment(const Cells& cells) {
    const std::string& first = cells[0];
    const bool lost_value = cells.size() > 1 && first.size() > 2 &&
                            first.find_first_not_of("#ABCDEFGHIJKLMNOPQRSTUVWXYZ/0!?") == std::string::npos;
    return first.starts_with('#') && !lost_value;
}

/// A row of units under the header.
bool gives_metres(const Cells& cells) {
    return std::ranges::all_of(cells, [](const std::string& cell) {
        return cell.find_first_not_of("m-[]()") == std::string::npos && std::ranges::count(cell, 'm') < 2;
    });
}

/// A number whose one mark has three digits after it.
struct Doubt {
    std::uint32_t hit = 0;
    std::uint8_t column = 0;
    char mark = 0;
};

class HitsReader {
public:
    Result<> add(std::string_view row, std::size_t line) {
        if (row.size() > max_row_bytes)
            return fail(ErrorCode::over_limit, "is longer than the limit of {} bytes", max_row_bytes);
        if (!layout_) {
            layout_ = layout_of(row);
            if (layout_ && layout_->repeats_a_column)
                return fail(ErrorCode::bad_format, "the header names a column twice");
            if (!layout_)
                return check_title(row, line);
            if (layout_->has_header)
                return {};
        }
        const Cells cells = split(row, layout_->separator);
        if (cells.empty() || is_comment(cells) || (hits_.empty() && gives_metres(cells)))
            return {};
        auto added = add_hit(cells, line);
        // Files that were joined end to end repeat their header.
        if (const auto again = added ? std::nullopt : layout_of(row); again && again->has_header) {
            layout_ = again;
            return {};
        }
        return added;
    }

    Result<std::vector<CarveHit>> finish() {
        if (!layout_)
            return fail(ErrorCode::bad_format, "no row names the columns x, y, z and radius");
        for (const Doubt doubt : doubts_)
            if (const auto settled = settle(doubt); !settled)
                return fail_in(fmt::format("line {}: {}", hits_[doubt.hit].line, column_names[doubt.column]),
                               settled.error());
        return std::move(hits_);
    }

private:
    /// Rows of numbers must not be passed over as titles.
    static Result<> check_title(std::string_view row, std::size_t line) {
        int numbers = 0;
        int words = 0;
        for (auto word = take_word(row, separators); !word.empty(); word = take_word(row, separators))
            ++(to_number(word) ? numbers : words);
        if ((numbers >= 3 && words == 0) || line > max_title_rows)
            return fail(ErrorCode::bad_format, "no row above it names the columns x, y, z and radius");
        return {};
    }

    Result<> add_hit(const Cells& cells, std::size_t line) {
        if (cells.size() > layout_->width)
            return fail(ErrorCode::bad_format, "has {} values for {} columns{}", cells.size(), layout_->width,
                        layout_->separator == ',' ? ": with decimal commas, part them with semicolons" : "");
        if (hits_.size() == max_hits)
            return fail(ErrorCode::over_limit, "there are more than the limit of {} hits", max_hits);
        std::array<double, 4> values{};
        for (std::size_t i = 0; i < 4; ++i) {
            if (layout_->columns[i] >= cells.size() || cells[layout_->columns[i]].empty())
                return fail(ErrorCode::bad_format, "has no {}", column_names[i]);
            const auto value = number(cells[layout_->columns[i]], i);
            if (!value)
                return fail_in(column_names[i], value.error());
            values[i] = *value;
        }
        if (values[3] <= 0)
            return fail(ErrorCode::invalid_value, "radius must be above 0, not {}", values[3]);
        hits_.push_back({{values[0], values[1], values[2]}, values[3], line});
        return {};
    }

    Result<double> number(std::string_view cell, std::size_t column) {
        const auto number = to_table_number(cell);
        if (!number)
            return fail(ErrorCode::bad_format, "{} is not a finite number", quoted_word(cell));
        if (number->decimal_mark != 0 && decimal_mark_ != 0 && number->decimal_mark != decimal_mark_)
            return ambiguous(cell, decimal_mark_);
        decimal_mark_ = std::max(decimal_mark_, number->decimal_mark);
        has_groups_ = has_groups_ || number->grouped;
        has_no_mark_ = has_no_mark_ || cell.find_first_of(".,") == std::string_view::npos;
        if (number->doubtful_mark != 0)
            doubts_.push_back({static_cast<std::uint32_t>(hits_.size()), static_cast<std::uint8_t>(column),
                               number->doubtful_mark});
        return number->value;
    }

    static tl::unexpected<Error> ambiguous(std::string_view cell, char other_mark) {
        return fail(ErrorCode::bad_format,
                    "{} is ambiguous, as other numbers have '{}': use one decimal mark, and no other",
                    quoted_word(cell), other_mark);
    }

    /// The rest of the file says whether 1,200 is a little over one or over a thousand.
    Result<> settle(Doubt doubt) {
        CarveHit& hit = hits_[doubt.hit];
        double& value =
            *std::array{&hit.position.x, &hit.position.y, &hit.position.z, &hit.radius}[doubt.column];
        const char usual = layout_->separator == ';' ? ',' : '.';
        if (decimal_mark_ == 0 && (doubt.mark == usual || !has_no_mark_))
            decimal_mark_ = doubt.mark;
        if (doubt.mark == decimal_mark_)
            return {};
        if (decimal_mark_ != 0 && has_groups_) {
            value = std::round(1000 * value);
            return {};
        }
        std::string cell = fmt::format("{:.3f}", value);
        std::ranges::replace(cell, '.', doubt.mark);
        if (decimal_mark_ != 0)
            return ambiguous(cell, decimal_mark_);
        return fail(ErrorCode::bad_format,
                    "{} is ambiguous: write thousands with no mark, and decimals with '{}'",
                    quoted_word(cell), usual);
    }

    std::optional<Layout> layout_;
    char decimal_mark_ = 0;
    bool has_groups_ = false, has_no_mark_ = false;
    std::vector<Doubt> doubts_;
    std::vector<CarveHit> hits_;
};

} // namespace

Result<std::vector<CarveHit>> read_hits(const std::filesystem::path& file) {
    auto bytes = read_text(file, max_bytes);
    SCREE_TRY(bytes);
    const std::string whole = plain_text(std::move(*bytes));
    std::string_view text = whole;
    HitsReader reader;
    for (std::size_t line = 1; !text.empty(); ++line)
        if (const auto added = reader.add(take_line(text), line); !added)
            return fail_in(fmt::format("{}: line {}", display(file), line), added.error());
    auto hits = reader.finish();
    if (!hits)
        return fail_in(display(file), hits.error());
    return hits;
}

} // namespace scree
