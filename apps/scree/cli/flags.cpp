#include "cli/flags.h"

#include "io/descriptions/spelling.h"

#include <CLI/CLI.hpp>

namespace scree {
namespace {

/// CLI11's message, but with a suggestion for a misspelt flag or command.
std::string usage_error(const CLI::App* app, const CLI::Error& error) {
    const bool at_top = app->get_subcommands().empty();
    const CLI::App& command = at_top ? *app : *app->get_subcommands().front();
    std::vector<std::string> names;
    for (const CLI::App* subcommand : command.get_subcommands({}))
        names.push_back(subcommand->get_name());
    for (const CLI::Option* option : command.get_options())
        if (option->nonpositional())
            names.push_back(option->get_name());
    std::string message = error.what();
    const std::vector<std::string> extras = command.remaining();
    if (!extras.empty() && (at_top || extras.front().starts_with("--")))
        message = fmt::format("{} is not known; {}", extras.front(), suggest(extras.front(), names));
    return fmt::format("scree: {}\nSee `scree {}--help`.\n", message, at_top ? "" : command.get_name() + " ");
}

} // namespace

CommandLine::CommandLine(const std::string& purpose, const std::string& example)
    : app_(std::make_unique<CLI::App>(purpose, "scree")) {
    app_->set_version_flag("--version", "scree " SCREE_VERSION);
    app_->require_subcommand(0, 1);
    app_->failure_message(usage_error);
    app_->footer("Example:\nscree " + example);
}

CommandLine::~CommandLine() = default;

CLI::App& CommandLine::add_command(const std::string& name, const std::string& purpose,
                                   const std::string& example) {
    CLI::App& command = *app_->add_subcommand(name, purpose);
    command.footer("Example:\nscree " + name + " " + example);
    return command;
}

std::optional<ExitStatus> CommandLine::parse(int argc, char** argv) {
    try {
        app_->parse(argc, app_->ensure_utf8(argv));
    } catch (const CLI::ParseError& error) {
        return app_->exit(error) == 0 ? ExitStatus::done : ExitStatus::wrong_usage;
    }
    return {};
}

bool CommandLine::has_command(const std::string& name) const {
    return app_->got_subcommand(name);
}

void add(CLI::App& command, const Flag& flag, const std::string& wanted,
         const std::function<bool(const std::string&)>& take) {
    const auto parse = [=](const std::string& text) {
        if (!take(text))
            throw CLI::ValidationError(fmt::format("{} must be {}, not {:?}", flag.name, wanted, text));
    };
    CLI::Option* option = command.add_option_function<std::string>(flag.name, parse, flag.help);
    option->type_name(flag.value)->required(flag.required);
    for (const std::string& other : flag.excludes)
        option->excludes(other);
}

void add_switch(CLI::App& command, const std::string& name, const std::string& help, bool& target) {
    command.add_flag(name, target, help);
}

void add_repeated(CLI::App& command, const Flag& flag, std::vector<std::string>& target) {
    command.add_option(flag.name, target, flag.help)->type_name(flag.value)->allow_extra_args(false);
}

void add_path(CLI::App& command, const Flag& flag, std::filesystem::path& target) {
    add(command, flag, "a name", [&target](const std::string& text) {
        target = std::u8string(text.begin(), text.end());
        return !text.empty();
    });
}

void add_point(CLI::App& command, const Flag& flag, std::optional<DVec2>& target) {
    add(command, flag, "two finite numbers of metres, such as 190,400", [&target](const std::string& text) {
        const auto pair = parse_pair(text, ",", -1e8, 1e8);
        if (pair)
            target = DVec2{pair->first, pair->second};
        return pair.has_value();
    });
}

void add_size(CLI::App& command, const Flag& flag, int& width, int& height, int min, int max) {
    const auto wanted = fmt::format("WIDTHxHEIGHT, each from {} to {}", min, max);
    add(command, flag, wanted, [=, &width, &height](const std::string& text) {
        const auto pair = parse_pair(text, "xX", min, max);
        if (pair)
            std::tie(width, height) = *pair;
        return pair.has_value();
    });
}

std::vector<std::string> split_at_commas(const std::string& text) {
    return CLI::detail::split(text, ',');
}

} // namespace scree
