// JSON as people write it: with comments and trailing commas.
#pragma once

#include <scree/result.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace scree {

struct Json {
    enum class Kind : std::uint8_t {
        null,
        boolean,
        number,
        text,
        list,
        object,
        /// One step along an override's path: an object with one key, which may also pick from a list.
        step,
    };
    static constexpr int max_depth = 32;
    static constexpr int max_keys = 256; ///< In one object.
    static constexpr int max_values = 500'000, max_objects = 100'000;

    Kind kind = Kind::null;
    double number = 0;               ///< Finite. 0 or 1 for a boolean.
    std::string text{};              ///< Also how an override's number or boolean was typed.
    std::vector<std::string> keys{}; ///< Of an object, each once.
    std::vector<Json> items{};       ///< A list's entries, or the value of each key.

    bool has_keys() const { return kind == Kind::object || kind == Kind::step; }
    /// The value of a key, or null.
    const Json* find(std::string_view key) const;
};

/// An error gives the line and column, or the path of a repeated key.
Result<Json> parse_json(std::string_view text);

} // namespace scree
