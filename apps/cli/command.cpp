#include "command.hpp"

#include <algorithm>
#include <new>
#include <ranges>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <tilewright/core/system.hpp>
#include <tilewright/core/text.hpp>

#include "output.hpp"

namespace tw::cli {

namespace {

/// Carries a command's status out through the parser.
struct Finished : std::exception {
    explicit Finished(Exit result) : status(result) {}
    Exit status;
};

template <class T>
CLI::Option* add_optional(CLI::App& app, const std::string& names, const std::string& value, std::optional<T>& target,
                          const std::string& help) {
    CLI::Option* option = app.add_option_function<T>(names, [&target](const T& given) { target = given; }, help);
    // Newer versions of CLI11 would read 1,5 as 15.
    if constexpr (std::is_arithmetic_v<T>)
        option->each([option](const std::string& given) {
            if (given.contains(',')) throw CLI::ConversionError(option->get_name(), std::vector{given});
        });
    return option->type_name(value);
}

/// Windows' shells leave wildcards to the program. They count in a command's first plain argument, which is its input.
void take_wildcards(CLI::App& app, CLI::Option& option) {
    if (app.get_options([](const CLI::Option* other) { return other->get_positional(); }) != std::vector{&option})
        return;
    option.transform([](const std::string& given) {
        const std::vector<std::string> paths = system::expand_wildcards(given);
        if (paths.size() > 1)
            refuse("usage", {}, fmt::format("{} matches {} files, but this command takes one", given, paths.size()));
        return paths.front();
    });
}

CommandOutline outline_of(const CLI::App& app) {
    CommandOutline outline{app.get_name(), app.get_description(), app.get_footer()};
    for (const CLI::Option* option : app.get_options()) {
        CommandOutline::Option entry{
            .value = option->get_positional() ? option->get_name(true) : option->get_type_name(),
            .help = option->get_description(),
            .required = option->get_required()};
        for (const std::string& name : option->get_snames()) entry.names.push_back("-" + name);
        for (const std::string& name : option->get_lnames()) entry.names.push_back("--" + name);
        if (!option->check_lname("help")) outline.options.push_back(std::move(entry));
    }
    for (const CLI::App* inner : app.get_subcommands([](const CLI::App*) { return true; }))
        outline.commands.push_back(outline_of(*inner));
    return outline;
}

/// The parser's complaint, with what the user needs to put it right.
Finding wrong_call(const CLI::App& program, const CLI::ParseError& error) {
    const CLI::App* app = &program;
    std::string name = program.get_name();
    while (!app->get_subcommands().empty()) {
        app = app->get_subcommands().front();
        name += " " + app->get_name();
    }
    const CommandOutline outline = outline_of(*app);
    if (!outline.commands.empty()) {
        auto names = outline.commands | std::views::transform(&CommandOutline::name) | std::ranges::to<std::vector>();
        const std::vector<std::string> rest = app->remaining();
        return {.code = "usage",
                .message = rest.empty() ? "name a command" : fmt::format("there is no command \"{}\"", rest.front()),
                .remedy = fmt::format("The commands are: {}.\nAdd --help after one to see how it is used.",
                                      listed(names, names.size()))};
    }
    const bool bad_number = dynamic_cast<const CLI::ConversionError*>(&error) != nullptr;
    return {.code = "usage",
            .message = error.what(),
            .remedy = bad_number ? "Give a plain number. Decimals take a point, not a comma."
                                 : fmt::format("`{} --help` lists the arguments, with examples.", name)};
}

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& summary, const std::string& examples) {
    CLI::App* command = app_->add_subcommand(name, summary);
    std::string footer = examples.empty() ? "" : "Examples:";
    for (const std::string_view line : split_lines(examples)) footer += fmt::format("\n  {}", line);
    command->footer(footer)->allow_windows_style_options(false)->require_subcommand(0, 1);
    app_->require_subcommand(1);
    return Command(*command);
}

Command& Command::flag(const std::string& names, bool& target, const std::string& help) {
    app_->add_flag(names, target, help);
    return *this;
}

Command& Command::option(const std::string& names, const std::string& value, std::string& target,
                         const std::string& help) {
    take_wildcards(*app_, *app_->add_option(names, target, help)->type_name(value)->required(!names.starts_with('-')));
    return *this;
}

Command& Command::option(const std::string& names, const std::string& value, std::optional<std::string>& target,
                         const std::string& help) {
    take_wildcards(*app_, *add_optional(*app_, names, value, target, help));
    return *this;
}

Command& Command::option(const std::string& names, const std::string& value, std::optional<int>& target,
                         const std::string& help) {
    add_optional(*app_, names, value, target, help);
    return *this;
}

Command& Command::option(const std::string& names, const std::string& value, std::optional<double>& target,
                         const std::string& help) {
    add_optional(*app_, names, value, target, help);
    return *this;
}

Command& Command::option(const std::string& names, const std::string& value, std::vector<std::string>& target,
                         const std::string& help) {
    const bool plain = !names.starts_with('-');
    const auto take = [&target, plain](const std::vector<std::string>& words) {
        for (const std::string& word : words)
            target.append_range(plain ? system::expand_wildcards(word) : std::vector{word});
    };
    // A named option takes one value each time, or it would swallow the plain arguments after it.
    app_->add_option_function<std::vector<std::string>>(names, take, help)
        ->type_name(value)
        ->required(plain)
        ->allow_extra_args(plain);
    return *this;
}

Command& Command::add_choice(const std::string& names, const std::string& value,
                             const std::vector<std::string>& choices, const std::string& help,
                             const std::function<void(int)>& take) {
    const auto take_name = [choices, take](const std::string& given) {
        take(static_cast<int>(std::ranges::find(choices, given) - choices.begin()));
    };
    app_->add_option_function<std::string>(names, take_name, help)->type_name(value);
    return one_of(choices);
}

Command& Command::required() {
    app_->get_options().back()->required();
    return *this;
}

Command& Command::one_of(const std::vector<std::string>& choices) {
    app_->get_options().back()->check(CLI::IsMember(choices).description(""));
    return *this;
}

Command& Command::section(const std::string& title) {
    app_->option_defaults()->group(title);
    return *this;
}

void Command::on_run(std::function<Exit()> action) {
    app_->callback([action = std::move(action)] { throw Finished(action()); });
}

CommandOutline Command::outline() const { return outline_of(*app_); }

std::vector<std::string> Command::given_options() const {
    std::vector<std::string> words;
    for (const CLI::Option* option : app_->get_options())
        for (const std::string& value : option->results())
            if (!option->get_positional())
                words.push_back(option->get_name() + (option->get_expected() == 0 ? "" : "=" + value));
    return words;
}

Exit run(int argc, char** argv, const std::function<void(Command& program)>& declare) {
    system::prepare_console();
    CLI::App app("Draws, checks, edits and converts tile maps: Celeste, RPG Maker, PICO-8, Tiled, LDtk and text grids.",
                 "tilewright");
    app.allow_windows_style_options(false);
    app.set_version_flag("-v,--version", "tilewright " TILEWRIGHT_VERSION);
    app.get_formatter()->column_width(32);
    app.footer(
        "Run `tilewright COMMAND --help` for a command's options and examples.\n"
        "Exit status: 0 success, 1 the job ran and found something, 2 a wrong call or an unreadable input.");
    Command program(app);
    declare(program);
    std::vector<const char*> words(argv, argv + argc);
    if (argc > 1 && words[1] == std::string_view("help")) {
        words.erase(words.begin() + 1);
        words.push_back("--help");
    }
    try {
        app.parse(argc, words.data());
    } catch (const Finished& finished) {
        return finished.status;
    } catch (const CLI::Success& asked) {
        app.exit(asked);
        return Exit::success;
    } catch (const CLI::ParseError& error) {
        if (argc == 1)
            fmt::print(stderr, "{}", app.help());
        else
            report(wrong_call(app, error));
    } catch (const Refusal& refusal) {
        report(refusal.finding());
    } catch (const std::bad_alloc&) {
        report(Finding{.code = "out-of-memory", .message = "there is not enough memory for this job"});
    }
    return Exit::refused;
}

}  // namespace tw::cli
