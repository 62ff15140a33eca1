#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include <tilewright/tools/check.hpp>

#include "../input.hpp"
#include "../output.hpp"
#include "commands.hpp"

namespace tw::cli {

/// With spaces between them. The build makes this from the manual.
const char* check_codes();

namespace {

struct CheckArguments {
    std::vector<std::string> paths;
    SourceArguments source;
    std::vector<std::string> ignored;
    bool strict = false;
    bool all = false;
    bool json = false;
};

std::string check_summary(const CheckReport& report) {
    std::vector<std::string> counts;
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note})
        if (const std::size_t count = report.count(severity); count > 0)
            counts.push_back(counted(count, to_string(severity)));
    return fmt::format("Checked {}: {}.\n", counted(report.files, "file"),
                       counts.empty() ? "nothing to report" : listed(counts));
}

CheckReport check_with_bar(const std::vector<File>& paths, const CheckArguments& arguments) {
    Loader loader(arguments.source.load_options());
    ProgressBar bar("Checking");
    CheckOptions options{.progress = bar.callback()};
    if (arguments.all) options.most_repeats = 0;
    return check_files(paths, loader, options);
}

/// A mistyped code would let a check fail, or pass, for a reason that nobody sees.
void refuse_unknown_codes(const std::vector<std::string>& given, const Findings& found) {
    std::vector<std::string_view> known = split(check_codes(), ' ');
    for (const std::string& code : given) {
        if (std::ranges::contains(known, code) || std::ranges::contains(found, code, &Finding::code)) continue;
        const auto likeness = [&](std::string_view other) {
            return std::ranges::count_if(std::views::iota(0UZ, code.size()),
                                         [&](std::size_t i) { return other.contains(code.substr(i, 3)); }) *
                       4 -
                   std::ssize(other);
        };
        std::ranges::stable_sort(known, std::greater{}, likeness);
        refuse_usage(fmt::format("there is no code \"{}\" to ignore", code),
                     fmt::format("The nearest are {}, {} and {}.", known[0], known[1], known[2]));
    }
}

Exit run_check(const CheckArguments& arguments) {
    std::vector<File> paths;
    Findings unopened;
    for (const std::string& path : arguments.paths) {
        Result<File> file = File::open(path);
        // A damaged zip is something found; a path that leads nowhere is a wrong call.
        if (file || file.error().code == "missing-file")
            paths.push_back(require(std::move(file)));
        else
            unopened.push_back(file.error());
    }
    CheckReport report = check_with_bar(paths, arguments);
    report.findings.append_range(unopened);
    report.files += unopened.size();
    refuse_unknown_codes(arguments.ignored, report.findings);
    std::erase_if(report.findings,
                  [&](const Finding& finding) { return std::ranges::contains(arguments.ignored, finding.code); });

    if (arguments.json) {
        print(Properties{{"files", report.files},
                         {"errors", report.count(Severity::error)},
                         {"warnings", report.count(Severity::warning)},
                         {"notes", report.count(Severity::note)},
                         {"findings", to_value(report.findings)}},
              true);
    } else {
        std::string text;
        for (const Finding& finding : report.findings) text += shown_on(stdout, finding) + "\n";
        print(text + check_summary(report));
    }
    const bool fails = report.count(Severity::error) > 0 || (arguments.strict && report.count(Severity::warning) > 0);
    return fails ? Exit::found_something : Exit::success;
}

}  // namespace

void add_check(Command& program) {
    Command command = program.subcommand("check", "Find what is wrong with maps, rules and tilesets",
                                         "tilewright check Graphics/ForegroundTiles.xml\n"
                                         "tilewright check MyMod.zip --assets ~/Celeste/Content\n"
                                         "tilewright check MyGame --strict --ignore missing-stock-art");
    CheckArguments& arguments = command.runs(run_check);
    command.option("paths", "PATH", arguments.paths, "Files, mods, zips or project folders");
    arguments.source.declare(command);
    command.flag("--strict", arguments.strict, "Exit with status 1 on warnings too")
        .option("--ignore", "CODE", arguments.ignored, "Leave out the findings with this code")
        .flag("--all", arguments.all, "List every repeat instead of the first three")
        .flag("--json", arguments.json, "Print JSON");
}

}  // namespace tw::cli
