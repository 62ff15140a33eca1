// The man page, the command reference and shell completion, all written from what the commands declare.
#include <fmt/format.h>

#include <tilewright/core/text.hpp>

#include "commands.hpp"
#include "output.hpp"

namespace tw::cli::manual {

namespace {

struct Arguments {
    std::optional<Command> program;
    std::string format;
};

/// The commands that do something, each under its whole name.
std::vector<CommandOutline> leaves_of(const CommandOutline& parent, const std::string& prefix = {}) {
    std::vector<CommandOutline> leaves;
    for (const CommandOutline& command : parent.commands) {
        for (CommandOutline& leaf : leaves_of(command, prefix + command.name + " ")) leaves.push_back(std::move(leaf));
        if (command.commands.empty()) leaves.emplace_back(command).name.insert(0, prefix);
    }
    return leaves;
}

std::string usage_of(const CommandOutline& command) {
    std::string usage = "tilewright " + command.name;
    for (const auto& option : command.options)
        if (option.names.empty()) usage += option.required ? " " + option.value : " [" + option.value + "]";
    return usage + " [options]";
}

std::string label_of(const CommandOutline::Option& option) {
    return std::string(trim(listed(option.names) + " " + option.value));
}

std::string examples_of(const CommandOutline& command) {
    std::string examples;
    for (const std::string_view line : split_lines(command.footer))
        if (line.starts_with(' ')) examples.append(trim(line)).push_back('\n');
    return examples;
}

std::string escaped(std::string_view text, std::string_view special) {
    std::string out;
    for (const char c : text) out.append(special.contains(c) ? "\\" : "").push_back(c);
    return out;
}

/// A line end would end the table's row.
std::string table_cell(std::string_view text) {
    std::string cell;
    for (const std::string_view line : split_lines(text)) cell += (cell.empty() ? "" : "<br>") + escaped(line, "|<*");
    return cell;
}

std::string man_page(const CommandOutline& program) {
    const auto roff = [](std::string_view text) { return "\\&" + escaped(text, "\\-"); };
    std::string page = fmt::format(
        ".TH TILEWRIGHT 1 \"\" \"Tilewright {}\"\n.SH NAME\ntilewright \\- a tile-world engine\n.SH "
        "DESCRIPTION\n{}\n.PP\n{}\n.SH COMMANDS\n",
        TILEWRIGHT_VERSION, roff(program.summary), roff(program.footer));
    for (const CommandOutline& command : leaves_of(program)) {
        page += fmt::format(".SS \"{}\"\n{}.\n", roff(usage_of(command)), roff(command.summary));
        for (const auto& option : command.options)
            page += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(label_of(option)), roff(option.help));
        page += fmt::format(".PP\n.nf\n{}.fi\n", roff(examples_of(command)));
    }
    return page;
}

std::string markdown(const CommandOutline& program) {
    std::string page =
        "# Commands\n\n"
        "`tilewright manual markdown` writes this page from the same text as `--help`.\n\n"
        "- Exit status 0 is success. 1 means that the job ran and found something: errors in `check`, a difference, no "
        "path, a\n"
        "  picture with stand-ins. 2 is a wrong call or an input that cannot be read.\n"
        "- Results go to standard output, messages and progress to standard error.\n"
        "- The kind of input is recognised from the file, and its mod, project, rules and sheets are found from where "
        "it lies.\n"
        "- A cell is `X,Y` from the top left of its map or room.\n";
    for (const CommandOutline& command : leaves_of(program)) {
        page += fmt::format("\n## {}\n\n{}.\n\n```text\n{}\n\n{}```\n\n| Argument | Meaning |\n|---|---|\n",
                            command.name, command.summary, usage_of(command), examples_of(command));
        for (const auto& option : command.options)
            page += fmt::format("| `{}` | {} |\n", escaped(label_of(option), "|"), table_cell(option.help));
    }
    return page;
}

/// One `case` arm for each command, the longest names first.
std::string completion_arms(const CommandOutline& command, const std::string& words) {
    std::string arms;
    std::string choices = "--help";
    for (const CommandOutline& inner : command.commands) {
        arms += completion_arms(inner, words + inner.name + " ");
        choices += " " + inner.name;
    }
    for (const auto& option : command.options)
        for (const std::string& name : option.names) choices += " " + name;
    const std::string_view guard = command.commands.empty() ? "[[ $2 == -* ]] && " : "";
    return arms + fmt::format("        '{}'*) {}choices='{}' ;;\n", words, guard, choices);
}

std::string bash_completion(const CommandOutline& program) {
    return fmt::format(
        "_tilewright() {{\n    local choices=\n    case \"${{COMP_WORDS[*]:1:COMP_CWORD-1}} \" in\n{}    esac\n"
        "    mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$2\")\n}}\ncomplete -o default -F _tilewright "
        "tilewright\n",
        completion_arms(program, {}));
}

Exit run(const Arguments& given) {
    const CommandOutline program = given.program->outline();
    print(given.format == "man"        ? man_page(program)
          : given.format == "markdown" ? markdown(program)
                                       : bash_completion(program));
    return Exit::success;
}

}  // namespace

}  // namespace tw::cli::manual

void tw::cli::add_manual(Command& program) {
    Command command = program.subcommand("manual", "Print the man page, the command reference or Bash completion",
                                         "tilewright manual man | man -l -\nsource <(tilewright manual bash)");
    manual::Arguments& arguments = command.runs(manual::run);
    arguments.program = program;
    command.option("format", "", arguments.format, "man, markdown or bash").one_of({"man", "markdown", "bash"});
}
