// How a command declares its arguments. Only command.cpp sees the parser, which is slow to compile.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace tw::cli {

enum class Exit { success = 0, found_something = 1, refused = 2 };

/// What a command declared, for writing the manual.
struct CommandOutline {
    struct Option {
        std::vector<std::string> names;  ///< Empty for a plain argument.
        std::string value;
        std::string help;
        bool required = false;
    };
    std::string name;
    std::string summary;
    std::string footer;
    std::vector<Option> options;
    std::vector<CommandOutline> commands;
};

/// `names` is "-o,--output" for an option and a bare word for a plain argument; `value` names it in the help.
/// A plain argument is required unless it is read into a `std::optional`.
class Command {
public:
    explicit Command(CLI::App& app) : app_(&app) {}

    /// `examples` are whole command lines, one to a line, shown at the end of the help.
    Command subcommand(const std::string& name, const std::string& summary, const std::string& examples = {});

    Command& flag(const std::string& names, bool& target, const std::string& help);
    Command& option(const std::string& names, const std::string& value, std::string& target, const std::string& help);
    Command& option(const std::string& names, const std::string& value, std::optional<std::string>& target,
                    const std::string& help);
    Command& option(const std::string& names, const std::string& value, std::optional<int>& target,
                    const std::string& help);
    Command& option(const std::string& names, const std::string& value, std::optional<double>& target,
                    const std::string& help);
    /// Repeatable.
    Command& option(const std::string& names, const std::string& value, std::vector<std::string>& target,
                    const std::string& help);
    /// `choices` name the enumerators, in their order.
    template <class Enum>
    Command& choice(const std::string& names, const std::string& value, std::optional<Enum>& target,
                    const std::vector<std::string>& choices, const std::string& help) {
        return add_choice(names, value, choices, help, [&target](int index) { target = static_cast<Enum>(index); });
    }
    /// These two act on the option that was added last.
    Command& required();
    Command& one_of(const std::vector<std::string>& choices);
    /// The heading under which the help lists the options that follow.
    Command& section(const std::string& title);

    /// Makes the struct that the options are read into; `action` gets it once they are, and may throw a Refusal.
    template <class Arguments>
    Arguments& runs(Exit (*action)(const Arguments&)) {
        auto arguments = std::make_shared<Arguments>();
        on_run([arguments, action] { return action(*arguments); });
        return *arguments;
    }

    CommandOutline outline() const;
    /// The named options that the user gave, each as `--name` or `--name=value`, for handing on to another program.
    std::vector<std::string> given_options() const;

private:
    Command& add_choice(const std::string& names, const std::string& value, const std::vector<std::string>& choices,
                        const std::string& help, const std::function<void(int)>& take);
    void on_run(std::function<Exit()> action);

    CLI::App* app_;
};

/// Parses the command line and runs the command that it names.
Exit run(int argc, char** argv, const std::function<void(Command& program)>& declare);

}  // namespace tw::cli
