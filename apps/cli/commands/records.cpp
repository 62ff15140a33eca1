// `object`, `room` and `record`: each subcommand but `list` is a few instructions of a script.
#include <utility>

#include <fmt/format.h>

#include <tilewright/tools/info.hpp>

#include "../editing.hpp"
#include "../output.hpp"
#include "commands.hpp"

namespace tw::cli {

namespace records {

namespace {

struct Arguments {
    EditedFile edit;
    FieldArguments fields;
    std::optional<std::string> room;
    std::optional<std::string> layer;
    std::optional<std::string> id;
    std::optional<std::string> path;
    std::optional<std::string> type;
    std::optional<std::string> kind;
    std::optional<std::string> rectangle;
    std::optional<std::string> keep;
    std::optional<std::string> destination;
    std::optional<int> steps;

    /// The instructions that choose what is meant.
    std::vector<Instruction> choices() const {
        std::vector<Instruction> script;
        if (room) script.push_back({"room", *room});
        if (layer) script.push_back({"layer", *layer});
        if (id) script.push_back({"object", *id});
        if (path) script.push_back({"select", *path});
        return script;
    }
};

Exit run_with_fields(const Arguments& arguments, std::vector<Instruction> script) {
    script.append_range(arguments.fields.instructions());
    return arguments.edit.run(script);
}

Exit run_set(const Arguments& arguments) {
    std::vector<Instruction> script = arguments.choices();
    const std::size_t choices = script.size();
    if (arguments.keep) script.push_back({"resize", *arguments.keep});
    if (arguments.steps) script.push_back({"reorder", std::to_string(*arguments.steps)});
    if (script.size() == choices && arguments.fields.instructions().empty())
        refuse_usage("say what to change, such as with --set KEY=VALUE");
    return run_with_fields(arguments, std::move(script));
}

Exit run_copy(const Arguments& arguments) {
    std::vector<Instruction> script = arguments.choices();
    script.push_back({"duplicate", arguments.destination.value_or("")});
    return run_with_fields(arguments, std::move(script));
}

Exit run_remove(const Arguments& arguments) {
    std::vector<Instruction> script = arguments.choices();
    script.push_back({"remove"});
    return arguments.edit.run(script);
}

Exit run_add_object(const Arguments& given) {
    Arguments arguments = given;
    if (!arguments.fields.position) refuse_usage("say where the object goes, with --position X,Y");
    std::vector<Instruction> script = arguments.choices();
    script.push_back({"add-object", fmt::format("{} {}", arguments.type.value_or(""),
                                                *std::exchange(arguments.fields.position, {}))});
    return run_with_fields(arguments, std::move(script));
}

Exit run_add_room(const Arguments& arguments) {
    return run_with_fields(arguments, {{"add-room", fmt::format("{} {}", *arguments.room, *arguments.rectangle)}});
}

Exit run_add_record(const Arguments& arguments) {
    std::vector<Instruction> script = arguments.choices();
    script.push_back({"add", fmt::format("{} {}", *arguments.kind, arguments.type.value_or(""))});
    return run_with_fields(arguments, std::move(script));
}

Exit run_list_objects(const Arguments& arguments) {
    const auto document = arguments.edit.source.open_map(arguments.edit.file);
    const Scope scope{room_argument(*document, arguments.room), arguments.layer};
    List objects = require_in(*document, summarize_objects(*document, scope, arguments.type));
    report(document->findings());
    print(Properties{{"objects", std::move(objects)}}, arguments.edit.json);
    return Exit::success;
}

Exit run_list_rooms(const Arguments& arguments) {
    const auto document = arguments.edit.source.open_map(arguments.edit.file);
    List rooms;
    for (const Room& room : std::as_const(*document).map().rooms)
        rooms.emplace_back(Properties{{"name", room.name},
                                      {"x", room.area.x},
                                      {"y", room.area.y},
                                      {"width", room.area.width},
                                      {"height", room.area.height}});
    print(Properties{{"rooms", std::move(rooms)}}, arguments.edit.json);
    return Exit::success;
}

Exit run_list_record(const Arguments& arguments) {
    const DocumentPtr document = arguments.edit.source.open(arguments.edit.file);
    const Map& map = std::as_const(*document).map();
    const Draft& draft = document->records();
    const Scope scope{room_argument(*document, arguments.room)};
    Address address = scope.room ? document->binding().rooms.at(*scope.room) : Address{};
    if (arguments.id) address = require_in(*document, find_object(*document, map, *arguments.id, scope));
    address = require_in(*document, find_record(draft, address, arguments.path.value_or("")));
    // What could not be read, such as a project's classes, is missing from the list.
    report(document->findings());
    print(require_in(*document, summarize_record(*document, address)), arguments.edit.json);

    return Exit::success;
}

/// One subcommand, while its options are declared.
struct Verb {
    Command command;
    Arguments& arguments;

    Verb(Command& parent, const char* name, const char* summary, const char* examples, Exit (*run)(const Arguments&))
        : command(parent.subcommand(name, summary, examples)), arguments(command.runs(run)) {}

    Verb& room(bool required = false) {
        command.option("--room", "NAME", arguments.room, "The room or level");
        if (required) command.required();
        return *this;
    }
    Verb& layer() {
        command.option("--layer", "NAME", arguments.layer, "The layer, where several could be meant");
        return *this;
    }
    Verb& id(bool required = true) {
        command.option("--id", "ID", arguments.id, "An object, as `object list` gives it, or by its name");
        if (required) command.required();
        return *this;
    }
    Verb& at() {
        command.option("--at", "PATH", arguments.path,
                       "The way on from there, or from the file, such as tileset:desert/tile:30");
        return *this;
    }
    Verb& order() {
        command.option("--reorder", "STEPS", arguments.steps,
                       "Move it past that many siblings, toward the end if positive");
        return *this;
    }
    Verb& fields(bool can_turn = true) {
        arguments.fields.declare(command, can_turn);
        return *this;
    }
    void edits(const char* value = "MAP") { arguments.edit.declare(command, value); }
    void lists(const char* value = "MAP") {
        command.option("file", value, arguments.edit.file, "The file")
            .flag("--json", arguments.edit.json, "Print JSON");
        arguments.edit.source.declare(command);
    }
};

}  // namespace

}  // namespace records

void add_object(Command& program) {
    using namespace records;
    Command object = program.subcommand("object", "List, add, change and remove entities, events and other objects");
    Verb list(object, "list", "List a map's objects, in the order of the file",
              "tilewright object list cave.bin --room a-01", run_list_objects);
    list.command.option("--type", "T", list.arguments.type, "Only those of this type");
    list.room().layer().lists();
    Verb add(object, "add", "Add an object with a fresh id and all the fields of its type",
             "tilewright object add cave.bin --room a-01 --type strawberry --position 48,80\n"
             "tilewright object add Map004.rvdata2 --type event --position 5,7 --set message=Hello!",
             run_add_object);
    add.command.option("--type", "T", add.arguments.type, "Its type or class; RPG Maker's is event");
    add.room().layer().fields().edits();
    Verb(object, "set", "Move, resize, turn or rename an object, or set its fields",
         "tilewright object set village.tmx --id 12 --position 96,64 --set locked=true", run_set)
        .room()
        .layer()
        .id()
        .order()
        .fields()
        .edits();
    Verb copy(object, "copy", "Copy an object, under a fresh id",
              "tilewright object copy village.tmx --id 12 --position 128,64", run_copy);
    copy.command.option("--to", "PATH", copy.arguments.destination, "Into another room or layer, such as room:a-02");
    copy.room().layer().id().fields().edits();
    Verb(object, "remove", "Remove an object, and the references to it", "tilewright object remove village.tmx --id 12",
         run_remove)
        .room()
        .layer()
        .id()
        .edits();
}

void add_room(Command& program) {
    using namespace records;
    Command room =
        program.subcommand("room", "List, add, change and remove Celeste rooms, LDtk levels and a world's maps");
    Verb(room, "list", "List the rooms, in pixels", "tilewright room list cave.bin", run_list_rooms).lists();
    Verb add(room, "add", "Add an empty room", "tilewright room add cave.bin --room a-02 --rect 320,0,320,184",
             run_add_room);
    add.command.option("--rect", "X,Y,W,H", add.arguments.rectangle, "Where it lies, in pixels")
        .required()
        .option("--set", "KEY=VALUE", add.arguments.fields.assignments, "Set a field (repeatable)");
    add.room(true).edits();
    Verb set(room, "set", "Move, resize or rename a room, or set its fields. What refers to it follows",
             "tilewright room set cave.bin --room a-02 --name exit --position 640,0\n"
             "tilewright room set cave.bin --room a-01 --keep -10,0,50,23",
             run_set);
    set.command.option("--keep", "X,Y,W,H", set.arguments.keep,
                       "Resize it to these of its cells, which may reach outside");
    set.room(true).order().fields(false).edits();
    Verb(room, "copy", "Copy a room with all that is in it",
         "tilewright room copy cave.bin --room a-01 --name b-01 --position 0,400", run_copy)
        .room(true)
        .fields(false)
        .edits();
    Verb(room, "remove", "Remove a room", "tilewright room remove cave.bin --room b-01", run_remove).room(true).edits();
}

void add_record(Command& program) {
    using namespace records;
    Command record =
        program.subcommand("record", "See and change anything else: settings, properties, tilesets, pages, backdrops");
    Verb(record, "list", "Show a record's fields, what it holds, and what it takes",
         "tilewright record list village.tmx\ntilewright record list Map004.rvdata2 --id 3 --at page:#1",
         run_list_record)
        .room()
        .id(false)
        .at()
        .lists("FILE");
    Verb add(record, "add", "Add a record to the file, or to one of its records",
             "tilewright record add Map004.rvdata2 --id 3 --kind page --set message=Goodbye.", run_add_record);
    add.command.option("--kind", "KIND", add.arguments.kind, "One that `record list` says is taken")
        .required()
        .option("--type", "T", add.arguments.type, "Its type, where the kind has several");
    add.room().id(false).at().fields().edits("FILE");
    Verb(record, "set", "Set the fields of the file, or of one of its records",
         "tilewright record set village.tmx --set music=theme.ogg\ntilewright record set village.tmx --at layer:roofs "
         "--set opacity=0.5",
         run_set)
        .room()
        .id(false)
        .at()
        .order()
        .fields()
        .edits("FILE");
    Verb copy(record, "copy", "Copy a record", "tilewright record copy village.tmx --at layer:roofs --name attics",
              run_copy);
    copy.command.option("--to", "PATH", copy.arguments.destination, "Into another record");
    copy.room().id(false).at().fields().edits("FILE");
    Verb(record, "remove", "Remove a record", "tilewright record remove village.tmx --at tileset:desert", run_remove)
        .room()
        .id(false)
        .at()
        .edits("FILE");
}

}  // namespace tw::cli
