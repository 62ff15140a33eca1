#include "editing.hpp"

#include <fmt/format.h>

#include <tilewright/formats/save.hpp>
#include <tilewright/tools/convert.hpp>
#include <tilewright/tools/info.hpp>

#include "output.hpp"

namespace tw::cli {

void EditedFile::declare(Command& command, const std::string& value) {
    command.option("file", value, file, "It is changed in place unless -o is given")
        .option("-o,--output", "FILE", output, "Save here instead, in the same format")
        .flag("--json", json, "Print the result as JSON");
    declare_force(command, force);
    source.declare(command);
}

WrittenFiles EditedFile::write(const Document& document) const {
    if (!output) return require(save(document, {force}));
    Converted copy = require(save_copy(document, *output, {.load = source.load_options(), .force = force}));
    report(copy.losses);
    return std::move(copy.files);
}

Exit EditedFile::run(const std::vector<Instruction>& script) const {
    const DocumentPtr document = source.open(file);
    ScriptEffects effects;
    const std::size_t cells = require_in(*document, run_paint_script(*document, script, &effects));
    const WrittenFiles files = write(*document);
    report(effects.notes);

    Properties result{{"cells", cells}, {"records", effects.records}, {"files", List(files.begin(), files.end())}};
    std::string summary = counted(cells, "cell");
    if (effects.records > 0) summary = counted(effects.records, "record") + (cells > 0 ? " and " + summary : "");
    summary += " changed";
    if (effects.added.size() == 1) {
        const Record& added = document->records().at(effects.added.front());
        result.insert(result.begin(),
                      {{"id", id_value(added)}, {"at", path_of(document->records(), effects.added.front())}});
        summary = "Added " + title_of(added) + (effects.records > 1 ? "; " + summary : "");
    }
    if (json)
        print(result, true);
    else
        print(printable(fmt::format("{}; wrote {}\n", summary, listed(files, files.size()))));
    return Exit::success;
}

void FieldArguments::declare(Command& command, bool can_turn) {
    command.option("--name", "NAME", name, "Its name")
        .option("--position", "X,Y", position,
                "As the format stores it: pixels in its room or map, or cells for events")
        .option("--size", "WxH", size, "In pixels; a whole map's in cells")
        .option("--set", "KEY=VALUE", assignments,
                "Set a field or a property (repeatable). KEY:TYPE names a new one's type")
        .option("--unset", "KEY", removals, "Take a field or a property away (repeatable)");
    if (can_turn) command.option("--rotation", "DEGREES", rotation, "Clockwise");
}

std::vector<Instruction> FieldArguments::instructions() const {
    std::vector<Instruction> script;
    for (const auto& [verb, argument] :
         {std::pair("name", &name), {"position", &position}, {"size", &size}, {"rotation", &rotation}})
        if (*argument) script.push_back({verb, **argument});
    for (const std::string& field : removals) script.push_back({"unset", field});
    for (const std::string& assignment : assignments) script.push_back({"set", assignment});
    return script;
}

}  // namespace tw::cli
