#include "io/meshes/hits_file.h"

#include "core/fail.h"
#include "io/files.h"
#include "io/maps/words.h"
#include "io/meshes/vetted.h"

#include <optional>

namespace scree {
namespace {

using meshes::take_line;
using meshes::trimmed;
using Cells = std::vector<std::string>;

constexpr std::uintmax_t max_bytes = 256 << 20;
constexpr std::string_view separators = ";\t|, ";
constexpr std::array<std::string_view, 4> column_names{"x", "y", "z", "radius"};

/// Replaces the no-break spaces and the minus signs of typeset text.
std::string plain(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, char>, 2> swaps{
        {{"\xc2\xa0", ' '}, {"\xe2\x88\x92", '-'}}};
    std::string out;
    while (!text.empty()) {
        std::pair next{text.substr(0, 1), text[0]};
        for (const auto& swap : swaps)
            if (text.starts_with(swap.first))
                next = swap;
        out += next.second;
        text.remove_prefix(next.first.size());
    }
    return out;
}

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
            std::ranges::all_of(cells, [](const auto& c) { return to_number(c).has_value(); }))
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

class HitsReader {
public:
    Result<> add(std::string_view row, std::size_t line) {
        if (!layout_) {
            layout_ = layout_of(row);
            if (layout_ && layout_->repeats_a_column)
                return fail(ErrorCode::bad_format, "the header names a column twice");
            if (!layout_)
                return check_title(row);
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
        return std::move(hits_);
    }

private:
    /// Rows of numbers must not be passed over as titles.
    static Result<> check_title(std::string_view row) {
        int numbers = 0;
        int words = 0;
        for (auto word = take_word(row, separators); !word.empty(); word = take_word(row, separators))
            ++(to_number(word) ? numbers : words);
        if (numbers >= 3 && words == 0)
            return fail(ErrorCode::bad_format, "no row above it names the columns x, y, z and radius");
        return {};
    }

    Result<> add_hit(const Cells& cells, std::size_t line) {
        if (cells.size() > layout_->width)
            return fail(ErrorCode::bad_format, "has {} values for {} columns{}", cells.size(), layout_->width,
                        layout_->separator == ',' ? ": with decimal commas, part them with semicolons" : "");
        std::array<double, 4> values{};
        for (std::size_t i = 0; i < 4; ++i) {
            if (layout_->columns[i] >= cells.size() || cells[layout_->columns[i]].empty())
                return fail(ErrorCode::bad_format, "has no {}", column_names[i]);
            const auto value = number(cells[layout_->columns[i]]);
            if (!value)
                return fail_in(column_names[i], value.error());
            values[i] = *value;
        }
        if (values[3] <= 0)
            return fail(ErrorCode::invalid_value, "radius must be above 0, not {}", values[3]);
        hits_.push_back({{values[0], values[1], values[2]}, values[3], line});
        return {};
    }

    Result<double> number(std::string_view cell) {
        const auto value = to_number(cell);
        if (!value || !std::isfinite(*value))
            return fail(ErrorCode::bad_format, "{} is not a finite number", quoted_word(cell));
        // With both marks in one file, one of them may group thousands.
        if (const std::size_t mark = cell.find_first_of(".,"); mark != std::string_view::npos) {
            if (decimal_mark_ != 0 && decimal_mark_ != cell[mark])
                return fail(ErrorCode::bad_format,
                            "{} is ambiguous, as other numbers have '{}': use one decimal mark, and no other",
                            quoted_word(cell), decimal_mark_);
            decimal_mark_ = cell[mark];
        }
        return *value;
    }

    std::optional<Layout> layout_;
    char decimal_mark_ = 0;
    std::vector<CarveHit> hits_;
};

} // namespace

Result<std::vector<CarveHit>> read_hits(const std::filesystem::path& file) {
    const auto bytes = read_text(file, max_bytes);
    SCREE_TRY(bytes);
    const std::string whole = plain(*bytes);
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
