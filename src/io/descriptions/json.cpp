#include "io/descriptions/json.h"

#include "core/fail.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace scree {
namespace {

constexpr auto npos = std::string::npos;

std::string line_and_column(std::string_view text, std::size_t offset) {
    int line = 1;
    int column = 1;
    for (std::size_t i = 0; i < std::min(offset, text.size()); ++i) {
        if (text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n"))) {
            ++line;
            column = 1;
        } else if ((text[i] & 0xc0) != 0x80) {
            ++column;
        }
    }
    return fmt::format("line {}, column {}", line, column);
}

std::size_t closing_quote(std::string_view text, std::size_t opening) {
    std::size_t at = opening + 1;
    while (at < text.size() && text[at] != '"')
        at += text[at] == '\\' ? 2 : 1;
    return at;
}

/// The length of the comment or no-break space that starts `rest`, or 0. npos for a comment with no end.
std::size_t ignorable_length(std::string_view rest) {
    if (rest.starts_with("//"))
        return std::min(rest.find_first_of("\r\n"), rest.size());
    if (rest.starts_with("/*")) {
        const std::size_t end = rest.find("*/", 2);
        return end == npos ? npos : end + 2;
    }
    return rest.starts_with("\xc2\xa0") ? 2 : 0;
}

/// Strict JSON of the same length, so that an offset in it is an offset in `text`.
Result<std::string> blank_extensions(std::string_view text) {
    std::string strict(text);
    char last = '[';
    std::size_t comma = npos; // The last token, if it is a comma that follows a value.
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const std::size_t length = ignorable_length(text.substr(at));
        if (length == npos)
            return fail(ErrorCode::bad_format, "{}: this comment never ends", line_and_column(text, at));
        // The parser would take a zero byte for the end, and ignore the rest.
        if (c == '\0')
            return fail(ErrorCode::bad_format, "{}: a zero byte: this is not JSON",
                        line_and_column(text, at));
        if (length > 0) {
            strict.replace(at, length, length, ' ');
            at += length - 1;
        } else if (c != ' ' && c != '\t' && c != '\r' && c != '\n') {
            if (comma != npos && (c == ']' || c == '}'))
                strict[comma] = ' ';
            comma = c == ',' && last != '[' && last != '{' ? at : npos;
            last = c;
            if (c == '"')
                at = closing_quote(text, at);
        }
    }
    return strict;
}

/// The parser's complaint without its own prefix, and without the input that it quotes.
std::string cause_of(const std::exception& error) {
    std::string cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.erase(0, dash != npos ? dash + 3 : cause.find("] ") + 2);
    if (const std::size_t quoted = cause.find("; last read: "); quoted != npos)
        cause.erase(quoted);
    if (cause.starts_with("invalid literal"))
        return "expected a number, a list, an object, true, false, null, or text in double quotes";
    if (cause.starts_with("number overflow"))
        return "the number is too large";
    if (cause.find("UTF-8") != npos)
        return "this text is not UTF-8: save the file as UTF-8";
    if (cause.find("after backslash") != npos)
        return R"(a backslash in text must be written \\; in a path, / serves too)";
    return cause;
}

/// The habit from other kinds of text that stopped the parser at `offset`, if there is one.
std::string_view habit_at(std::string_view text, std::size_t offset) {
    if (offset >= text.size())
        return "";
    const std::string_view rest = text.substr(offset);
    for (const std::string_view quote : {"'", "\xe2\x80\x9c", "\xe2\x80\x9d", "\xe2\x80\x9e", "\xe2\x80\x98"})
        if (rest.starts_with(quote))
            return R"(text goes in straight double quotes, "like this")";
    const std::size_t mark = text.find_last_not_of("0123456789", offset);
    if (mark < offset && mark > 0 && text[mark] == ',' && text[mark - 1] >= '0' && text[mark - 1] <= '9')
        return "a number takes a decimal point, and no comma";
    return "";
}

/// Receives the parser's events.
class TreeBuilder {
public:
    explicit TreeBuilder(std::string_view text) : text_(text) {}

    bool null() { return add({}); }
    bool boolean(bool value) { return add({.kind = Json::Kind::boolean, .number = value ? 1.0 : 0.0}); }
    bool number_integer(std::int64_t value) { return number(static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) { return number(static_cast<double>(value)); }
    bool number_float(double value, const std::string& /*text*/) { return number(value); }
    bool string(std::string& value) { return add({.kind = Json::Kind::text, .text = std::move(value)}); }
    static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
    bool start_array(std::size_t /*size*/) { return open(Json::Kind::list); }
    bool start_object(std::size_t /*size*/) { return open(Json::Kind::object); }
    bool end_array() { return close(); }
    bool end_object() { return close(); }

    bool key(std::string& name) {
        auto& keys = open_.back().keys;
        const bool repeated = std::ranges::find(keys, name) != keys.end();
        keys.push_back(std::move(name));
        if (repeated)
            return stop(fail(ErrorCode::bad_format, "{} is given twice", path()));
        if (keys.size() > Json::max_keys)
            return stop(fail(ErrorCode::over_limit, "{}: an object may have at most {} keys", path(),
                             Json::max_keys));
        return true;
    }

    bool parse_error(std::size_t end, const std::string& /*token*/, const std::exception& error) {
        const std::string_view mistake = habit_at(text_, end - 1);
        return stop(fail(ErrorCode::bad_format, "{}: {}", line_and_column(text_, end - 1),
                         mistake.empty() ? cause_of(error) : mistake));
    }

    Result<Json> take() { return std::move(result_); }

private:
    bool number(double value) { return add({.kind = Json::Kind::number, .number = value}); }

    bool add(Json value) {
        if (++values_ > Json::max_values || (value.has_keys() && ++objects_ > Json::max_objects))
            return stop(fail(ErrorCode::over_limit, "has more than the limit of {} values, or of {} objects",
                             Json::max_values, Json::max_objects));
        if (open_.empty())
            result_ = std::move(value);
        else
            open_.back().items.push_back(std::move(value));
        return true;
    }

    bool open(Json::Kind kind) {
        if (open_.size() == Json::max_depth)
            return stop(
                fail(ErrorCode::over_limit, "{} is nested more than {} deep", path(), Json::max_depth));
        open_.push_back({.kind = kind});
        return true;
    }

    bool close() {
        Json value = std::move(open_.back());
        open_.pop_back();
        return add(std::move(value));
    }

    bool stop(tl::unexpected<Error> error) {
        result_ = std::move(error);
        return false;
    }

    std::string path() const {
        std::string steps;
        for (const Json& parent : open_)
            steps += parent.has_keys() ? fmt::format("{}{:.60}", steps.empty() ? "" : ".", parent.keys.back())
                                       : fmt::format("[{}]", parent.items.size());
        return steps;
    }

    std::string_view text_;
    std::vector<Json> open_; ///< Lists and objects that have begun and not ended, outermost first.
    int values_ = 0, objects_ = 0;
    Result<Json> result_;
};

} // namespace

const Json* Json::find(std::string_view key) const {
    const auto found = std::ranges::find(keys, key);
    return found == keys.end() ? nullptr : &items[found - keys.begin()];
}

Result<Json> parse_json(std::string_view text) {
    const auto strict = blank_extensions(text);
    SCREE_TRY(strict);
    if (strict->find_first_not_of(" \t\r\n") == npos)
        return fail(ErrorCode::bad_format, "is empty");
    TreeBuilder builder(text);
    nlohmann::json::sax_parse(*strict, &builder);
    return builder.take();
}

} // namespace scree
