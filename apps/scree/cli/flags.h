// The kinds of flag, and parsing them. Only flags.cpp includes CLI11, which is slow to compile.
#pragma once

#include "io/maps/words.h"

#include <scree/math.h>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace CLI { // NOLINT(readability-identifier-naming): CLI11's
class App;
}

namespace scree {

enum class ExitStatus : std::uint8_t { done = 0, failed = 1, wrong_usage = 2 };

class CommandLine {
public:
    CommandLine(const std::string& purpose, const std::string& example);
    ~CommandLine();

    CLI::App& add_command(const std::string& name, const std::string& purpose, const std::string& example);
    /// Gives a status if there is nothing more to do: it has printed the help, or a complaint.
    std::optional<ExitStatus> parse(int argc, char** argv);
    bool has_command(const std::string& name) const;

private:
    std::unique_ptr<CLI::App> app_;
};

struct Flag {
    std::string name{}, value{}, help{};
    bool required = false;
    std::vector<std::string> excludes{}; ///< Earlier flags that cannot be given with it.
};

inline Flag required(Flag flag) {
    flag.required = true;
    return flag;
}

/// `take` returns whether it could use the text. If not, the message says that it must be `wanted`.
void add(CLI::App& command, const Flag& flag, const std::string& wanted,
         const std::function<bool(const std::string&)>& take);
/// One that has no value.
void add_switch(CLI::App& command, const std::string& name, const std::string& help, bool& target);
void add_repeated(CLI::App& command, const Flag& flag, std::vector<std::string>& target);
void add_path(CLI::App& command, const Flag& flag, std::filesystem::path& target);
void add_point(CLI::App& command, const Flag& flag, std::optional<DVec2>& target);
void add_size(CLI::App& command, const Flag& flag, int& width, int& height, int min, int max);

/// The parts of a list with commas.
std::vector<std::string> split_at_commas(const std::string& text);

/// CLI11's own conversions take "nan", and read "010" as eight.
template <class T>
std::optional<T> parse_number(std::string_view text, T min, T max) {
    text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && end == text.data() + text.size() && value >= min && value <= max)
        return value;
    return {};
}

template <class T>
std::optional<std::pair<T, T>> parse_pair(std::string_view text, std::string_view separators, T min, T max) {
    const std::size_t middle = text.find_first_of(separators);
    if (middle == std::string_view::npos)
        return {};
    const auto first = parse_number(text.substr(0, middle), min, max);
    const auto second = parse_number(text.substr(middle + 1), min, max);
    return first && second ? std::optional(std::pair(*first, *second)) : std::nullopt;
}

template <class T, class Target>
void add_number(CLI::App& command, const Flag& flag, Target& target, T min, T max) {
    const auto wanted = fmt::format("a {}number from {} to {}", std::integral<T> ? "whole " : "", min, max);
    add(command, flag, wanted, [=, &target](const std::string& text) {
        const auto value = parse_number(text, min, max);
        target = value.value_or(min);
        return value.has_value();
    });
}

/// Sets `target` if `word` is among the `choices`, which are between bars and in the order of the
/// enumeration.
template <class Enum, class Target>
bool choose(const std::string& choices, const std::string& word, Target& target) {
    const std::size_t at = ("|" + choices + "|").find("|" + lower_case(word) + "|");
    if (at == std::string::npos || word.find('|') != std::string::npos)
        return false;
    target = static_cast<Enum>(std::ranges::count(choices.substr(0, at), '|'));
    return true;
}

/// The flag's value lists the choices.
template <class Enum, class Target>
void add_choice(CLI::App& command, const Flag& flag, Target& target) {
    add(command, flag, "one of " + flag.value, [choices = flag.value, &target](const std::string& text) {
        return choose<Enum>(choices, text, target);
    });
}

} // namespace scree
