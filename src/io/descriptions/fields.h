// Tables that tie the keys of a JSON object to the fields of a struct. One table serves files, overrides
// and the suggestions for a misspelt key.
#pragma once

#include "core/fail.h"
#include "io/descriptions/node.h"

#include <concepts>
#include <functional>
#include <limits>

namespace scree {

using ReadNode = std::function<Result<>(const Node&)>;

/// Refers to its target, so a table must not outlive the struct that it was made for.
struct FieldRule {
    std::string key{};
    ReadNode read{};
    std::vector<std::string> inner{}; ///< What may follow the key, such as ".size" or "[0].track".
};
using Fields = std::vector<FieldRule>;

/// Reads the keys that an object has, in the order of the table. Any other key is an error.
Result<> read_fields(const Node& node, const Fields& fields);

/// Every key and every path below it, each with `prefix` in front.
std::vector<std::string> paths_of(const Fields& fields, std::string_view prefix);

Fields operator+(Fields first, const Fields& second);

template <std::integral T>
Result<> read(const Node& node, T& out) {
    constexpr double largest_exact = 0x1p53;
    const auto value =
        read_whole(node, std::min(static_cast<double>(std::numeric_limits<T>::max()), largest_exact));
    SCREE_TRY(value);
    out = static_cast<T>(*value);
    return {};
}

/// A list replaces `out`, and its entries start as `start(index)`. An override's step changes one entry.
template <class T, class Start, class ReadEntry>
Result<> read_list(const Node& node, std::vector<T>& out, Start start, ReadEntry read_entry) {
    if (node.is(Json::Kind::step)) {
        const auto index = picked_index(node, out.size());
        SCREE_TRY(index);
        return read_entry(node.item(0), out[*index]);
    }
    if (!node.is(Json::Kind::list))
        return node.must_be("a list");
    std::vector<T> entries;
    for (std::size_t i = 0; i < node.json.items.size(); ++i)
        SCREE_TRY(read_entry(node.item(i), entries.emplace_back(start(i))));
    out = std::move(entries);
    return {};
}

template <class T>
Result<> read(const Node& node, std::vector<T>& out) {
    return read_list(
        node, out, [](std::size_t) { return T{}; }, [](const Node& n, T& entry) { return read(n, entry); });
}

/// Null unsets it.
template <class T>
Result<> read(const Node& node, std::optional<T>& out) {
    if (!node.is(Json::Kind::null))
        return read(node, out ? *out : out.emplace());
    out.reset();
    return {};
}

template <class T>
FieldRule field(std::string key, T& target) {
    return {std::move(key), [&target](const Node& node) { return read(node, target); }};
}

/// Degrees in the file, radians in `target`, which may be optional.
template <class T>
FieldRule angle(std::string key, T& target) {
    return {std::move(key), [&target](const Node& node) -> Result<> {
                SCREE_TRY(read(node, target));
                if constexpr (std::floating_point<T>)
                    target = radians(target);
                else if (target)
                    target = radians(*target);
                return {};
            }};
}

/// `names` are in the order of the enumeration.
template <class Enum, class Target>
FieldRule choice(std::string key, Target& target, std::vector<std::string> names) {
    return {std::move(key), [&target, names = std::move(names)](const Node& node) -> Result<> {
                const auto index = read_choice(node, names);
                SCREE_TRY(index);
                target = static_cast<Enum>(*index);
                return {};
            }};
}

/// An object within an object.
FieldRule group(std::string key, Fields fields);

/// Refuses a longer list before any of it is read. For entries that are large, or that may name files.
FieldRule at_most(std::size_t entries, FieldRule list);

/// What the entries of a list start from, when the list replaces another.
enum class Entries : std::uint8_t {
    fresh,     ///< The defaults.
    inherited, ///< The old entry at the same place, or else the old list's last.
};

/// A list of objects. `fields_of(entry)` gives the table for one.
template <class T, class FieldsOf>
FieldRule list(std::string key, std::vector<T>& target, Entries entries, FieldsOf fields_of) {
    const auto start = [&target, entries](std::size_t i) {
        return entries == Entries::fresh || target.empty() ? T{} : target[std::min(i, target.size() - 1)];
    };
    const auto read_entry = [=](const Node& node, T& entry) { return read_fields(node, fields_of(entry)); };
    T sample{};
    return {std::move(key),
            [=, &target](const Node& node) { return read_list(node, target, start, read_entry); },
            paths_of(fields_of(sample), "[0].")};
}

} // namespace scree
