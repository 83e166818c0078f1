#include "cli/report.h"

#include "cli/escape.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace scree {

void Report::number(std::string_view key, double value) {
    entries_.push_back({std::string(key), std::isfinite(value) ? fmt::format("{}", value) : "null",
                        fmt::format("{:.7g}", value)});
}

void Report::count(std::string_view key, std::uint64_t value) {
    entries_.push_back({std::string(key), std::to_string(value), std::to_string(value)});
}

void Report::flag(std::string_view key, bool value) {
    entries_.push_back({std::string(key), value ? "true" : "false", value ? "yes" : "no"});
}

void Report::word(std::string_view key, std::string_view value) {
    entries_.push_back({std::string(key), json_string(value), std::string(value)});
}

void Report::hash(std::string_view key, std::uint64_t value) {
    word(key, fmt::format("{:016x}", value));
}

void Report::words(std::string_view key, const std::vector<std::string>& values) {
    entries_.push_back({std::string(key), fmt::format("{}", values),
                        values.empty() ? "none" : fmt::format("{}", fmt::join(values, ", "))});
}

void Report::times(std::string_view key, const std::vector<double>& values) {
    Entry entry{std::string(key), fmt::format("[{:.6g}]", fmt::join(values, ", ")), "none"};
    if (!values.empty())
        entry.text = fmt::format("mean {:.3g}, max {:.3g}, of {}",
                                 std::accumulate(values.begin(), values.end(), 0.0) /
                                     static_cast<double>(values.size()),
                                 std::ranges::max(values), values.size());
    entries_.push_back(std::move(entry));
}

void Report::table(std::string_view key, const std::vector<Report>& rows) {
    Entry table{std::string(key), "", ""};
    std::size_t width = 14;
    for (const Report& row : rows)
        for (const Entry& entry : row.entries_)
            width = std::max(width, entry.text.size() + 1);
    const auto add_line = [&](const Report& row, std::string Entry::* cell) {
        table.text += '\n';
        for (const Entry& entry : row.entries_)
            table.text += fmt::format("{:>{}}", entry.*cell, width);
    };
    add_line(rows.front(), &Entry::key);
    for (const Report& row : rows) {
        add_line(row, &Entry::text);
        table.json += (table.json.empty() ? "[" : ", ") + row.json();
        table.json.pop_back(); // The row's end of line.
    }
    table.json += ']';
    entries_.push_back(std::move(table));
}

void Report::catalogue(std::string_view key, const std::vector<Item>& items) {
    std::size_t width = 0;
    for (const Item& item : items)
        width = std::max(width, item.name.size());
    Entry list{std::string(key), "[", ""};
    for (const Item& item : items) {
        list.json += fmt::format(R"({}{{"name": {}, "summary": {}}})", list.text.empty() ? "" : ", ",
                                 json_string(item.name), json_string(item.summary));
        list.text += fmt::format("\n  {:{}}  {}", item.name, width, item.summary);
    }
    list.json += ']';
    entries_.push_back(std::move(list));
}

std::string Report::json() const {
    std::string out = "{";
    std::string_view open_group;
    for (const Entry& entry : entries_) {
        const std::string_view key = entry.key;
        const std::size_t dot = key.find('.');
        const std::string_view group = dot == std::string_view::npos ? "" : key.substr(0, dot);
        if (group != open_group && !open_group.empty())
            out += '}';
        if (out.size() > 1)
            out += ", ";
        if (group != open_group && !group.empty())
            out += fmt::format(R"("{}": {{)", group);
        open_group = group;
        out += fmt::format(R"("{}": {})", key.substr(dot + 1), entry.json);
    }
    return out + (open_group.empty() ? "}\n" : "}}\n");
}

std::string Report::text() const {
    std::size_t width = 0;
    for (const Entry& entry : entries_)
        width = std::max(width, entry.key.size());
    std::string out;
    for (const Entry& entry : entries_)
        out += fmt::format("{:{}}{}\n", entry.key, entry.text.starts_with('\n') ? 0 : width + 2, entry.text);
    return out;
}

} // namespace scree
