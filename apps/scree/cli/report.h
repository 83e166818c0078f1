// What a command prints when it is done.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace scree {

/// Values in the order they were added. The key "soil.bytes" stands for `bytes` in the object `soil`, whose
/// keys must be added one after another. Keys are the program's own, and need no escaping.
class Report {
public:
    struct Item {
        std::string name, summary;
    };

    void number(std::string_view key, double value);
    void count(std::string_view key, std::uint64_t value);
    void flag(std::string_view key, bool value);
    void word(std::string_view key, std::string_view value);
    /// As a string, since many readers of JSON keep only 53 bits of a number.
    void hash(std::string_view key, std::uint64_t value);
    void words(std::string_view key, const std::vector<std::string>& values);
    /// A list of numbers. As text it is their count, mean and largest.
    void times(std::string_view key, const std::vector<double>& values);
    /// A list of at least one object, all with the same keys. As text it is a table.
    void table(std::string_view key, const std::vector<Report>& rows);
    /// A list of objects. As text it is a line for each, under the key.
    void catalogue(std::string_view key, const std::vector<Item>& items);

    /// One object on one line.
    std::string json() const;
    /// A line for each value, for people.
    std::string text() const;

private:
    struct Entry {
        std::string key, json, text;
    };
    std::vector<Entry> entries_;
};

} // namespace scree
