// Esri ASCII grids: a header of keys and values, then the samples, north row first.
#include "io/maps/raster.h"

#include "core/fail.h"
#include "io/maps/words.h"

#include <algorithm>
#include <array>

namespace scree {
namespace {

using namespace std::string_view_literals;

// DOS ends a text file with Ctrl-Z.
constexpr std::string_view blanks = " \t\r\n;\"\x1a";
constexpr std::string_view blanks_and_commas = " \t\r\n;\"\x1a,";
constexpr std::string_view after_key = " \t\r\n;\"\x1a,:=";
constexpr std::array header_keys{"ncols"sv,     "nrows"sv,    "xllcorner"sv, "yllcorner"sv, "xllcenter"sv,
                                 "yllcenter"sv, "cellsize"sv, "dx"sv,        "dy"sv,        "nodata_value"sv};

using Header = std::map<std::string, double, std::less<>>;

std::string header_key(std::string_view word) {
    std::string key = lower_case(word);
    if (key == "nodata")
        return "nodata_value";
    if (key == "xllcentre" || key == "yllcentre")
        return key.substr(0, 3) + "center";
    return std::ranges::find(header_keys, key) != header_keys.end() ? key : "";
}

/// Also reads what R, GRASS, spreadsheets and old Windows programs write for "not a number".
std::optional<double> to_value(std::string_view word) {
    if (const auto number = to_number(word))
        return number;
    const std::string lower = lower_case(word);
    if (lower == "na" || lower == "#n/a" || lower == "null" || lower == "*" || lower.starts_with("1.#") ||
        lower.starts_with("-1.#"))
        return void_sample;
    return std::nullopt;
}

/// The line of `text` on which `word`, a part of it, stands.
std::ptrdiff_t line_of(std::string_view word, std::string_view text) {
    const std::string_view before = text.substr(0, word.data() - text.data());
    return 1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
}

std::string_view take_line(std::string_view& text) {
    return take_word(text, "\r\n");
}

std::size_t count_words(std::string_view text, std::string_view separators) {
    std::size_t count = 0;
    while (!take_word(text, separators).empty())
        ++count;
    return count;
}

std::string_view without_outer_commas(std::string_view word) {
    while (word.starts_with(','))
        word.remove_prefix(1);
    while (word.ends_with(','))
        word.remove_suffix(1);
    return word;
}

/// The text from its first key, or all of it if that is not near the start. A line that is passed over is a
/// title, or else a key that is misspelt.
std::string_view after_title(std::string_view text, std::vector<std::string>& warnings) {
    std::string_view rest = text.substr(0, esri_header_bytes);
    for (std::string_view line = take_line(rest); !line.empty(); line = take_line(rest)) {
        std::string_view words = line;
        const std::string_view first = take_word(words, after_key);
        if (!header_key(first).empty())
            return text.substr(line.data() - text.data());
        if (to_value(take_word(words, after_key)) && !first.starts_with('#'))
            warnings.push_back(fmt::format("line {}: {} was taken for a title, and not for a key",
                                           line_of(line, text), quoted_word(line)));
    }
    return text;
}

/// Leaves `rest` at the first sample.
Result<Header> take_header(std::string_view& rest, std::string_view text) {
    Header header;
    while (true) {
        std::string_view ahead = rest;
        const std::string_view word = take_word(ahead, after_key);
        const std::string key = header_key(word);
        if (word.starts_with('#') && !to_value(word)) {
            rest = ahead.substr(std::min(ahead.find_first_of("\r\n"), ahead.size()));
            continue;
        }
        if (key.empty()) {
            const bool is_name = !word.empty() && word[0] >= 'A' && !to_value(word);
            if (is_name)
                return fail(ErrorCode::bad_format, "line {}: {} is not a key of an Esri ASCII grid",
                            line_of(word, text), quoted_word(word));
            return header;
        }
        ahead.remove_prefix(std::min(ahead.find_first_not_of(" \t;\",:="), ahead.size()));
        const bool line_ends = ahead.starts_with('\r') || ahead.starts_with('\n');
        const std::string_view spelled = line_ends ? "" : without_outer_commas(take_word(ahead, blanks));
        const auto value = to_value(spelled);
        if (!value || (key != "nodata_value" && !std::isfinite(*value)))
            return fail(ErrorCode::bad_format, "line {}: {} needs a number, and has {}", line_of(word, text),
                        key, quoted_word(spelled));
        if (!header.emplace(key, *value).second)
            return fail(ErrorCode::bad_format, "line {}: {} is given twice", line_of(word, text), key);
        rest = ahead;
    }
}

std::optional<double> find(const Header& header, std::string_view key) {
    const auto entry = header.find(key);
    return entry == header.end() ? std::nullopt : std::optional(entry->second);
}

Result<std::uint64_t> dimension(const Header& header, std::string_view key) {
    const auto value = find(header, key);
    if (!value)
        return fail(ErrorCode::bad_format, "the header has no {}", key);
    if (*value < 1 || *value != std::floor(*value))
        return fail(ErrorCode::bad_format, "{} must be a whole number above 0, and is {}", key, *value);
    return static_cast<std::uint64_t>(std::min(*value, 1e18));
}

Result<> place(const Header& header, Raster& raster) {
    const auto square = find(header, "cellsize");
    const auto dx = square ? square : find(header, "dx");
    const auto dy = square ? square : find(header, "dy");
    if (!dx || !dy)
        return fail(ErrorCode::bad_format, "the header has no cellsize, nor dx and dy");
    if (*dx <= 0 || *dy <= 0)
        return fail(ErrorCode::bad_format, "the cell size must be above 0, and is {}", std::min(*dx, *dy));

    const auto centre = [&](const std::string& axis, double cell) {
        const auto corner = find(header, axis + "llcorner");
        return corner ? std::optional(*corner + cell / 2) : find(header, axis + "llcenter");
    };
    const auto west = centre("x", *dx);
    const auto south = centre("y", *dy);
    if (west.has_value() != south.has_value())
        return fail(ErrorCode::bad_format, "the header has no {0}llcorner or {0}llcenter", west ? 'y' : 'x');
    if (west)
        raster.placement = Placement{{*west, *south + (raster.rows - 1) * *dy}, {*dx, 0}, {0, -*dy}};
    else
        raster.cell = DVec2{*dx, *dy};
    return {};
}

/// Where rows are lines, names the first that has the wrong length.
std::string uneven_line(std::string_view body, std::string_view text, std::string_view separators,
                        std::size_t columns) {
    int even_lines = 0;
    std::string first_uneven;
    int uneven_lines = 0;
    for (std::string_view line = take_line(body); !line.empty(); line = take_line(body)) {
        const std::size_t count = count_words(line, separators);
        if (count == columns)
            ++even_lines;
        else if (count > 0 && uneven_lines++ == 0)
            first_uneven = fmt::format("; line {} has {} and not {}", line_of(line, text), count, columns);
    }
    return even_lines >= uneven_lines ? first_uneven : "";
}

/// A comma may be a decimal mark or may part values. Only one reading gives the count in the header.
Result<std::string_view> choose_separators(std::string_view body, std::string_view text,
                                           const Raster& raster) {
    const std::size_t expected = static_cast<std::size_t>(raster.columns) * raster.rows;
    const std::size_t parted_by_blanks = count_words(body, blanks);
    if (parted_by_blanks == expected)
        return blanks;
    const std::size_t parted_by_commas = count_words(body, blanks_and_commas);
    const bool commas_part =
        parted_by_commas > 2 * parted_by_blanks || body.find('.') != std::string_view::npos;
    if (parted_by_commas == expected && (commas_part || raster.columns == 2))
        return blanks_and_commas;
    const std::size_t found = commas_part ? parted_by_commas : parted_by_blanks;
    return fail(ErrorCode::bad_format, "{}: the header promises {} x {} = {} values, and there are {}{}",
                found < expected ? "is truncated" : "is too long", raster.columns, raster.rows, expected,
                found, uneven_line(body, text, commas_part ? blanks_and_commas : blanks, raster.columns));
}

Result<> read_samples(std::string_view body, std::string_view text, std::optional<double> no_data,
                      Raster& raster) {
    const auto separators = choose_separators(body, text, raster);
    SCREE_TRY(separators);
    const bool has_points = body.find('.') != std::string_view::npos;
    const bool has_semicolons = body.find(';') != std::string_view::npos;
    std::string_view doubtful;
    bool marks_are_decimal = false;

    raster.samples.resize(static_cast<std::size_t>(raster.columns) * raster.rows);
    for (float& sample : raster.samples) {
        const std::string_view word = without_outer_commas(take_word(body, *separators));
        const auto value = to_value(word);
        const std::size_t comma = word.find(',');
        if (!value || (has_points && comma != std::string_view::npos))
            return fail(ErrorCode::bad_format, "line {}: {} is not a number{}", line_of(word, text),
                        quoted_word(word),
                        comma != std::string_view::npos ? ": use one decimal mark, and no other" : "");
        // Those who part values with semicolons write a thousand as 1.000.
        if (const std::size_t mark = has_points && has_semicolons ? word.find('.') : comma;
            mark != std::string_view::npos) {
            doubtful = word;
            marks_are_decimal |= word.size() - mark != 4 || mark > 4 || std::abs(*value) < 1;
        }
        sample = to_sample(*value);
        // Writers print the header's value and the samples with different numbers of digits.
        if (no_data && sample == to_sample(*no_data))
            sample = void_sample;
    }
    if (!doubtful.empty() && !marks_are_decimal)
        raster.warnings.push_back(fmt::format("line {}: the mark in {} was read as a decimal one. If it "
                                              "marks thousands, save the file without it",
                                              line_of(doubtful, text), quoted_word(doubtful)));
    return {};
}

} // namespace

bool starts_esri_ascii(std::string_view text) {
    std::vector<std::string> ignored;
    text = after_title(text, ignored);
    const std::string key = header_key(take_word(text, after_key));
    // Two letters could be the first sample of a raw file.
    return key.size() > 2;
}

Result<> check_esri_ascii_size(std::string_view start) {
    std::vector<std::string> ignored;
    std::string_view rest = after_title(start, ignored);
    const Header header = take_header(rest, start).value_or(Header());
    return check_raster_size(dimension(header, "ncols").value_or(1), dimension(header, "nrows").value_or(1));
}

Result<Raster> read_esri_ascii(std::string_view text) {
    Raster raster;
    std::string_view body = after_title(text, raster.warnings);
    const auto header = take_header(body, text);
    SCREE_TRY(header);
    const auto columns = dimension(*header, "ncols");
    SCREE_TRY(columns);
    const auto rows = dimension(*header, "nrows");
    SCREE_TRY(rows);
    SCREE_TRY(check_raster_size(*columns, *rows));

    raster.columns = static_cast<int>(*columns);
    raster.rows = static_cast<int>(*rows);
    SCREE_TRY(place(*header, raster));
    SCREE_TRY(read_samples(body, text, find(*header, "nodata_value"), raster));
    return raster;
}

} // namespace scree
