#include <fmt/format.h>

#include <tilewright/tools/git_setup.hpp>

#include "../output.hpp"
#include "commands.hpp"

namespace tw::cli {

namespace {

struct GitSetupArguments {
    std::optional<std::string> folder;
    bool json = false;
};

Exit run_git_setup(const GitSetupArguments& arguments) {
    const GitSetup done = require(set_up_git(require(File::open(arguments.folder.value_or(".")))));
    List files;
    std::string text;
    for (const auto& [path, lines, is_changed] : {done.settings, done.attributes}) {
        files.emplace_back(
            Properties{{"file", path}, {"changed", is_changed}, {"lines", List(lines.begin(), lines.end())}});
        text += fmt::format(fmt::runtime(is_changed ? "{} now holds:\n" : "{} is up to date.\n"), path);
        if (is_changed)
            for (const std::string& line : lines)
                text += fmt::format("    {}{}\n", line.starts_with('\t') ? "    " : "", trim(line));
    }
    if (done.attributes.is_changed)
        text +=
            "Commit .gitattributes. Run this command in each clone, and again when maps come to lie in a new folder.\n";
    if (arguments.json)
        print(Properties{{"files", std::move(files)}}, true);
    else
        print(printable(text));
    return Exit::success;
}

}  // namespace

void add_git_setup(Command& program) {
    Command command = program.subcommand("git-setup", "Make git diff and git merge understand a repository's maps",
                                         "tilewright git-setup");
    auto& arguments = command.runs(run_git_setup);
    command.option("folder", "DIR", arguments.folder, "Any folder of the repository (default: this one)")
        .flag("--json", arguments.json, "Print JSON");
}

}  // namespace tw::cli
