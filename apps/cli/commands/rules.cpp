#include <algorithm>

#include <fmt/format.h>

#include <tilewright/tools/rules.hpp>

#include "../editing.hpp"
#include "../output.hpp"
#include "commands.hpp"

namespace tw::cli {

namespace {

struct RulesArguments {
    EditedFile edit;
    std::optional<std::string> rules;
    std::optional<std::string> seed;
    std::optional<std::string> region;
    bool check = false;
};

RuleRun rule_run_of(const RulesArguments& arguments) {
    RuleRun run;
    if (arguments.rules) run.rules = require(File::open(*arguments.rules));
    if (arguments.seed) {
        const auto seed = parse_number<std::uint64_t>(*arguments.seed);
        if (!seed) refuse_usage(fmt::format("--seed takes a whole number from 0, not \"{}\"", *arguments.seed));
        run.seed = *seed;
    }
    if (arguments.region) {
        const std::vector<int> numbers = numbers_argument("--region", *arguments.region, "X,Y,W,H");
        run.region = {numbers[0], numbers[1], numbers[2], numbers[3]};
        if (run.region->empty()) refuse_usage("--region needs a width and a height of at least one cell");
    }
    return run;
}

/// What became of the maps so far.
class RulesReport {
public:
    explicit RulesReport(const RulesArguments& arguments) : arguments_(&arguments), run_(rule_run_of(arguments)) {}

    void run_on(const File& file, Loader& loader) {
        const DocumentPtr document = require(loader.open(file));
        require(expect_map(*document));
        const RulesOutcome outcome = require(run_rules(*document, run_));
        if (!outcome.has_rules) return;
        for (const Finding& note : outcome.notes) add(note);
        WrittenFiles files;
        if (!arguments_->check && (outcome.changed || arguments_->edit.output))
            files = arguments_->edit.write(*document);
        maps_.emplace_back(Properties{
            {"file", file.display()}, {"changed", outcome.changed}, {"files", List(files.begin(), files.end())}});
        any_changed_ = any_changed_ || outcome.changed;
        if (arguments_->edit.json) return;
        std::string line = file.display() + (!outcome.changed    ? ": up to date"
                                             : arguments_->check ? ": the rules would change it"
                                                                 : ": changed");
        if (!files.empty()) line += "; wrote " + listed(files, files.size());
        print(printable(line + '\n'));
    }

    /// Maps that share their rules share their findings too.
    void add(const Finding& finding) {
        if (std::ranges::contains(findings_, finding)) return;
        findings_.push_back(finding);
        if (!arguments_->edit.json) report(finding);
    }

    Exit finish(const File& input) const {
        if (maps_.empty() && !has_errors(findings_))
            refuse("no-rules", {input.display()},
                   input.is_folder() ? "none of the maps in here has rules to run" : "this map has no rules to run",
                   "An LDtk project holds its own. A Tiled map takes them from --rules, from a rules.txt beside it, or "
                   "from its project.");
        if (arguments_->edit.json)
            print(Properties{{"changed", any_changed_}, {"maps", maps_}, {"findings", to_value(findings_)}}, true);
        if (has_errors(findings_)) return Exit::refused;
        return arguments_->check && any_changed_ ? Exit::found_something : Exit::success;
    }

private:
    const RulesArguments* arguments_;
    RuleRun run_;
    List maps_;
    Findings findings_;
    bool any_changed_ = false;
};

Exit run_map_rules(const RulesArguments& arguments) {
    const File input = require(File::open(arguments.edit.file));
    if (arguments.edit.output && (arguments.check || input.is_folder()))
        refuse_usage(arguments.check ? "--check writes nothing, so it takes no -o"
                                     : "the maps of a folder are changed in place, so it takes no -o");
    Loader loader(arguments.edit.source.load_options());
    RulesReport done(arguments);
    if (!input.is_folder()) {
        done.run_on(input, loader);
        return done.finish(input);
    }
    for (const Project::Entry& map : loader.open_project(input).maps)
        if (const Result<> ran = attempt([&] { done.run_on(map.file, loader); }); !ran) done.add(ran.error());
    return done.finish(input);
}

}  // namespace

void add_rules(Command& program) {
    Command command =
        program.subcommand("rules", "Run an LDtk project's auto-layer rules, or a Tiled map's automapping",
                           "tilewright rules world.ldtk\n"
                           "tilewright rules cave.tmx --rules rules/walls.txt --seed 7\n"
                           "tilewright rules maps --check");
    auto& arguments = command.runs(run_map_rules);
    command
        .option("map", "MAP", arguments.edit.file,
                "A map, or a folder of them. It is changed in place unless -o is given")
        .option("-o,--output", "FILE", arguments.edit.output, "Save here instead, in the same format")
        .flag("--check", arguments.check, "Change nothing; end with status 1 if something would change")
        .option("--rules", "FILE", arguments.rules, "Tiled: this list or rule map, instead of the map's own")
        .option("--seed", "N", arguments.seed, "Tiled: for rules that choose at random (default 0)")
        .option("--region", "X,Y,W,H", arguments.region, "Tiled: only where a rule touches these cells")
        .option("--assets", "DIR", arguments.edit.source.assets, "Also look here for tilesets and pictures")
        .flag("--json", arguments.edit.json, "Print the result as JSON");
    declare_force(command, arguments.edit.force);
}

}  // namespace tw::cli
