// Reading a script, and running it as one step.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/world/shapes.hpp>

#include "runner.hpp"

namespace tw {

namespace scripting {

namespace {

/// A value in quotes may have spaces at its ends, and `\n` for a line end.
std::string unquoted(Text verb, Text argument) {
    const std::size_t start = same_name(verb, "set") ? argument.find('=') + 1 : 0;
    const Text value = trim(argument.substr(start));
    std::string plain(trim(argument.substr(0, start)));
    if (value.size() < 2 || !value.starts_with('"') || !value.ends_with('"')) return plain.append(value);
    for (std::size_t i = 1; i + 1 < value.size(); ++i) {
        const std::size_t escape =
            value[i] == '\\' && i + 2 < value.size() ? Text("n\"\\").find(value[i + 1]) : Text::npos;
        plain += escape == Text::npos ? value[i] : "\n\"\\"[escape];
        if (escape != Text::npos) ++i;
    }
    return plain;
}

std::size_t count_cells(const Numbers& before, const Numbers& after) {
    std::size_t count = 0;
    for (const CellRun& run : runs_between(before, after)) count += run.length;
    return count;
}

void count_changes(const Revision& revision, std::size_t& cells, std::size_t& records) {
    if (!revision.before || !revision.after) {
        ++records;
        if (revision.after)
            walk(*revision.after, {}, [&](const Record& record, const Address& /*address*/) {
                cells += count_cells({}, record.cells());
                return true;
            });
        return;
    }
    const auto is_counted = [&](Text name) { return !names_include(revision.after->kind().counters, name); };
    if (revision.is_moved || std::ranges::any_of(revision.changed_fields(), is_counted)) ++records;
    if (revision.is_changed) cells += count_cells(revision.before->cells(), revision.after->cells());
    for (const Revision& child : revision.children) count_changes(child, cells, records);
}

}  // namespace

void refuse_argument(Text expected, Text text) {
    refuse("bad-instruction", {}, fmt::format("expected {}, not \"{}\"", expected, text));
}

std::vector<int> numbers_in(Text text, std::size_t count, Text pattern, bool repeated) {
    std::string spaced(text);
    std::ranges::replace_if(spaced, [](char c) { return c == ',' || c == '\t'; }, ' ');
    std::vector<int> numbers;
    for (const Text word : split(spaced, ' ')) {
        if (word.empty()) continue;
        const auto number = parse_number<int>(word);
        if (!number || *number < -limits::cell_coordinate || *number > limits::cell_coordinate)
            refuse_argument(pattern, text);
        numbers.push_back(*number);
    }
    if (numbers.empty() || (repeated ? numbers.size() % count != 0 : numbers.size() != count))
        refuse_argument(pattern, text);
    return numbers;
}

CellRect rectangle_in(Text text) {
    const std::vector<int> numbers = numbers_in(text, 4, "X,Y,WIDTH,HEIGHT");
    const CellRect area{numbers[0], numbers[1], numbers[2], numbers[3]};
    if (area.empty()) refuse_argument("a width and a height of at least 1", text);
    if (area.size().area() > limits::map_cells) refuse_argument("a rectangle no larger than a map may be", text);
    return area;
}

std::span<const std::pair<Text, Runner::Action>> Runner::verbs() {
    static constexpr auto all = std::to_array<std::pair<Text, Action>>({
        {"room", &Runner::choose_room},
        {"layer", &Runner::choose_layer},
        {"tile", &Runner::choose_tile},
        {"terrain", &Runner::choose_terrain},
        {"erase", &Runner::choose_eraser},
        {"at", &Runner::paint_cells},
        {"line", &Runner::paint_line},
        {"rect", &Runner::paint_rectangle},
        {"frame", &Runner::paint_frame},
        {"fill", &Runner::fill},
        {"copy", &Runner::copy},
        {"flip", &Runner::flip},
        {"turn", &Runner::turn},
        {"paste", &Runner::paste},
        {"rules", &Runner::run_map_rules},
        {"resize", &Runner::resize},
        {"add-layer", &Runner::add_layer},
        {"remove-layer", &Runner::remove_layer},
        {"move-layer", &Runner::move_layer},
        {"rename-layer", &Runner::rename_layer},
        {"visible", &Runner::set_visible},
        {"opacity", &Runner::set_opacity},
        {"object", &Runner::choose_object},
        {"select", &Runner::select},
        {"add-object", &Runner::add_object},
        {"add-room", &Runner::add_room},
        {"add", &Runner::add},
        {"duplicate", &Runner::duplicate},
        {"remove", &Runner::remove},
        {"reorder", &Runner::reorder},
        {"set", &Runner::set},
        {"unset", &Runner::unset},
        {"name", &Runner::set_name},
        {"position", &Runner::set_position},
        {"size", &Runner::set_size},
        {"rotation", &Runner::set_rotation},
    });
    return all;
}

void Runner::run(const Instruction& instruction) {
    const std::string wanted = fold_case(instruction.verb);
    std::vector<std::string> names;
    for (const auto& [verb, action] : verbs()) {
        if (verb != wanted) continue;
        const std::size_t layer_count = map().layers.size();
        (this->*action)(instruction.argument);
        if (action != &Runner::add_layer && (layer_count != map().layers.size() || action == &Runner::rename_layer ||
                                             action == &Runner::set || action == &Runner::set_name))
            folded_layer_names_.reset();
        return;
    }
    for (const auto& [verb, action] : verbs()) names.emplace_back(verb);
    refuse("bad-instruction", {}, fmt::format("there is no instruction \"{}\"", instruction.verb),
           fmt::format("The instructions are: {}.", listed(names, names.size())));
}

ScriptEffects Runner::commit() {
    edit_.commit();
    std::erase_if(added_, [&](const Address& address) { return !records().find(address); });
    return {.added = std::move(added_), .notes = edit_.notes()};
}

std::optional<std::size_t> Runner::room() const {
    if (room_name_) return require(map().find_room(*room_name_));
    if (map().rooms.empty()) return std::nullopt;
    if (map().rooms.size() == 1) return 0;
    refuse("unknown-room", {}, "this map has several rooms, so one must be named",
           "`tilewright room list` lists them.");
}

const Layer& Runner::layer() const {
    const Layer* hinted = map().rooms.empty() ? map().layer(layer_hint_) : nullptr;
    if (hinted && hinted->name == layer_name_) return *hinted;
    layer_hint_ =
        require(layer_name_ ? map().find_layer(*layer_name_, room()) : find_paintable_layer(map(), {}, room()));
    return *map().layer(layer_hint_);
}

const CellLayer& Runner::cells() const {
    if (layer_name_ && layer_name_ == layer().name && is_paintable(layer())) return *layer().cells();
    return *map().layer(require(find_paintable_layer(map(), layer_name_, room())))->cells();
}

void Runner::choose_room(Text name) {
    room_name_ = map().rooms[require(map().find_room(name))].name;
    subject_ = Subject::room;
}

void Runner::choose_layer(Text name) {
    layer_name_ = name;
    subject_ = Subject::layer;
}

}  // namespace scripting

std::vector<Instruction> parse_paint_script(std::string_view text, const std::string& file) {
    std::vector<Instruction> script;
    int number = 0;
    for (std::string_view line : split_lines(text)) {
        ++number;
        line = trim(line);
        if (line.empty() || line.starts_with('#')) continue;
        const std::size_t end = std::min(line.find_first_of(" \t"), line.size());
        const std::string_view verb = line.substr(0, end);
        const bool takes_text = same_name(verb, "set") || same_name(verb, "name");
        const std::string_view argument = trim(line.substr(end));
        script.push_back({std::string(verb),
                          takes_text ? scripting::unquoted(verb, argument) : std::string(argument),
                          {file, number}});
    }
    return script;
}

Result<std::size_t> run_paint_script(Document& document, const std::vector<Instruction>& script,
                                     ScriptEffects* effects) {
    const Result<Draft> before = attempt([&] { return document.records(); });
    if (!before) return std::unexpected(before.error());
    scripting::Runner runner(document);
    for (const Instruction& instruction : script) {
        Result<> done = attempt([&] { runner.run(instruction); });
        if (done) continue;
        if (!instruction.place.file.empty()) done.error().place = instruction.place;
        return std::unexpected(std::move(done.error()));
    }
    ScriptEffects made = runner.commit();
    std::size_t cells = 0;
    for (const auto& [identity, file] : document.records().files()) {
        const Record* earlier = before->find({identity});
        scripting::count_changes(pair_by_origin(earlier ? *earlier : file.as_read, file.now), cells, made.records);
    }
    if (effects) *effects = std::move(made);
    return cells;
}

}  // namespace tw
