#include "blanks.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <tilewright/world/schema.hpp>

#include "commands.hpp"
#include "game.hpp"
#include "records.hpp"
#include "references.hpp"
#include "tileset_record.hpp"

namespace tw::rpg {

namespace {

void add_all(Properties& fields, std::string_view names, const Value& value) {
    for (const std::string_view name : split(names, ' ')) fields.push_back({std::string(name), value});
}

Record blank_map_record(Engine engine, Size size, int tileset) {
    Properties fields{
        {"width", size.width}, {"height", size.height}, {"encounter_list", List{}}, {"encounter_step", 30}};
    add_all(fields, "autoplay_bgm autoplay_bgs", false);
    add_all(fields, "bgm.name bgs.name", "");
    add_all(fields, "bgm.pitch bgs.pitch", 100);
    fields.push_back({"bgm.volume", uses_json(engine) ? 90 : 100});
    fields.push_back({"bgs.volume", uses_json(engine) ? 90 : 80});
    if (uses_json(engine)) add_all(fields, "bgm.pan bgs.pan", 0);
    if (engine != Engine::vx) fields.push_back({"tileset_id", tileset});
    if (engine >= Engine::vx) {
        add_all(fields, "disable_dashing parallax_loop_x parallax_loop_y", false);
        add_all(fields, "parallax_sx parallax_sy scroll_type", 0);
        fields.append_range(Properties{{"parallax_name", ""}, {"parallax_show", uses_json(engine)}});
    }
    if (engine >= Engine::vx_ace) {
        add_all(fields, "battleback1_name battleback2_name display_name note", "");
        fields.push_back({"specify_battleback", false});
    }
    return record_with(kind::map, engine, std::move(fields));
}

std::string blank_map_bytes(const Game& game, const BlankMap& wanted, int id) {
    require_map_size(game.engine, wanted.size);
    if (id > most_entries(game.engine))
        refuse("too-large", {wanted.file.display()},
               fmt::format("{} has at most {} maps", facts_of(game.engine).name, most_entries(game.engine)));
    if (wanted.cell && *wanted.cell != Size{game.tile_side, game.tile_side})
        refuse("bad-value", {wanted.file.display()},
               fmt::format("this project's cells are {0}x{0} pixels", game.tile_side));
    const std::vector<TilesetRecord> tilesets = TilesetRecord::read_all(game.engine, game.tileset_data());
    const auto usable = std::ranges::find_if_not(tilesets, &TilesetRecord::is_blank);
    const Record record = blank_map_record(game.engine, wanted.size, usable == tilesets.end() ? 1 : usable->id);
    Properties fields = *value_of(record, game.engine).get<Properties>();
    const int planes = facts_of(game.engine).planes;
    const Value data = packed(
        {{wanted.size.width, wanted.size.height, planes}, std::vector<std::uint32_t>(wanted.size.area() * planes)});
    if (!uses_json(game.engine)) {
        fields.push_back({"data", data});
        return DataFile::spell(wanted.file, fields);
    }
    // The editor's own layout, so that its first save changes no line.
    std::erase_if(fields, [](const Property& field) { return field.name == "events"; });
    const std::string small = DataFile::spell(wanted.file, fields);
    return fmt::format("{{\n{},\n\"data\":{},\n\"events\":[\n]\n}}", small.substr(1, small.size() - 2),
                       DataFile::spell(wanted.file, data));
}

/// One of the project's files after `change` has worked on its records.
EncodedFile changed_file(const File& file, Engine engine, const std::function<void(Record&)>& change) {
    std::string bytes = require(file.read());
    const Digest as_read = digest_of(bytes);
    const DataFile data(file, std::move(bytes));
    const Record before = read_records(data, engine);
    Record after = before;
    change(after);
    return {file, write_records(data, engine, pair_by_origin(before, after)), as_read};
}

void list_map(Record& infos, const BlankMap& wanted, int id, Engine engine) {
    if (&infos.kind() != &kind::list) refuse("bad-map", {}, "the project's MapInfos is no list of maps");
    int order = 0;
    int highest = 0;
    for (const Record& info : infos.children()) {
        order = std::max(order, whole(info["order"]));
        highest = std::max(highest, whole(info["id"]));
    }
    if (const Record* taken = infos.child(kind::map_info, std::to_string(id))) {
        // Replacing a map keeps its place in the tree.
        if (wanted.file.parent().find(wanted.file.name())) return;
        refuse("id-taken", {wanted.file.display()},
               fmt::format("MapInfos already lists map {}, \"{}\", whose file is missing", id, taken->text("name")),
               fmt::format("Restore that file, or use a free name such as {}.",
                           map_file_name(highest + 1, wanted.file.extension())));
    }
    infos.append(record_with(kind::map_info, engine,
                             {uses_json(engine) ? Property{"id", id} : implied_id(id),
                              {"name", wanted.name.value_or(fmt::format("MAP{:03}", id))},
                              {"parent_id", 0},
                              {"order", order + 1},
                              {"expanded", false},
                              {"scroll_x", 0},
                              {"scroll_y", 0}}));
}

Record starting_at(const Record& settings, int map, Cell cell) {
    const Record* player = settings.child(kind::start, "player");
    if (!player) return settings;
    const Schema plain;
    Draft draft(plain, settings);
    draft.set(draft.set(draft.set(Address{} / *player, "map", map), "x", cell.x), "y", cell.y);
    return draft.at({});
}

/// The map as the only one of a new project, with the model's tilesets and pictures.
std::vector<EncodedFile> blank_project(const BlankMap& wanted, int id, const File& model_infos, Loader& loader) {
    const File data = wanted.file.parent();
    const File root = data.parent();
    const File model_data = model_infos.parent();
    const std::shared_ptr<const Game> game = Game::around(model_infos, loader);
    std::vector<EncodedFile> files{{wanted.file, blank_map_bytes(*game, wanted, id)}};
    const Engine engine = game->engine;
    if (!game->system || !game->tilesets)
        refuse("not-in-project", {model_data.display()}, "this project has no tilesets");

    const auto add = [&](const File& file, std::string bytes) {
        files.push_back({data.child(file.name()), std::move(bytes)});
    };
    add(model_infos, changed_file(model_infos, engine, [&](Record& list) {
                         list = Record(list.kind(), list.fields());
                         list_map(list, wanted, id, engine);
                     }).bytes);
    add(game->system->file(), changed_file(game->system->file(), engine, [&](Record& settings) {
                                  settings = starting_at(settings, id, {wanted.size.width / 2, wanted.size.height / 2});
                              }).bytes);
    if (game->tilesets != game->system) add(game->tilesets->file(), require(game->tilesets->file().read()));
    for (const File& file : model_data.parent().files_below()) {
        if (file.parent() == model_data) continue;
        File place = root;
        for (const std::string path = file.path_from(model_data.parent());
             const std::string_view name : split(path, '/'))
            place = place.child(name);
        files.push_back({place, require(file.read())});
    }
    for (EncodedFile& file : files) file.fate = EncodedFile::Fate::created;
    return files;
}

}  // namespace

Record blank_page(Engine engine) {
    Properties stop{{"code", 0}, {"parameters", List{}}};
    if (!uses_json(engine)) stop.insert(stop.begin(), {"class", "RPG::MoveCommand"});
    Properties fields{{"list", List{Command{}.line()}},
                      {"move_route.list", List{Value(std::move(stop))}},
                      {"condition.self_switch_ch", "A"},
                      {"graphic.character_name", ""},
                      {"graphic.direction", 2}};
    add_all(fields,
            "condition.switch1_valid condition.switch2_valid condition.variable_valid condition.self_switch_valid",
            false);
    add_all(fields, "direction_fix step_anime through move_route.skippable", false);
    add_all(fields, "walk_anime move_route.repeat", true);
    add_all(fields, "condition.switch1_id condition.switch2_id condition.variable_id", 1);
    add_all(fields, "condition.variable_value graphic.pattern graphic.tile_id move_type trigger", 0);
    add_all(fields, "move_speed move_frequency", 3);
    if (engine == Engine::xp) {
        add_all(fields, "graphic.blend_type graphic.character_hue", 0);
        fields.append_range(Properties{{"always_on_top", false}, {"graphic.opacity", 255}});
    } else {
        add_all(fields, "condition.actor_valid condition.item_valid move_route.wait", false);
        add_all(fields, "condition.actor_id condition.item_id", 1);
        add_all(fields, "graphic.character_index priority_type", 0);
    }
    return record_with(kind::page, engine, std::move(fields));
}

Record blank_event(Engine engine, int id) {
    Properties fields{{"id", id}, {"name", fmt::format("EV{:03}", id)}, {"x", 0}, {"y", 0}};
    if (uses_json(engine)) fields.push_back({"note", ""});
    return record_with(kind::event, engine, std::move(fields)).append(blank_page(engine));
}

std::vector<EncodedFile> blank_map(const BlankMap& wanted, Loader& loader) {
    const std::string extension = wanted.file.extension();
    const std::optional<File> infos = wanted.file.parent().find("MapInfos" + extension);
    const std::optional<int> id = map_id_of(wanted.file);
    const std::optional<File> model_infos = wanted.model && !infos && same_name(wanted.file.parent().name(), "Data")
                                                ? wanted.model->find("Data/MapInfos" + extension)
                                                : std::nullopt;
    if (extension == ".json" ? !infos || !id : !is_marshal(extension)) return {};
    if ((!infos && !model_infos) || !id || *id < 1 || !same_name(wanted.file.name(), map_file_name(*id, extension)))
        refuse("not-in-project", {wanted.file.display()},
               fmt::format("an RPG Maker map is named like Map001{0}, and lies beside its project's MapInfos{0}",
                           extension));
    if (!infos) return blank_project(wanted, *id, *model_infos, loader);
    const std::shared_ptr<const Game> game = Game::around(wanted.file, loader);
    const Engine engine = game->engine;
    std::vector<EncodedFile> files{
        {.file = wanted.file, .bytes = blank_map_bytes(*game, wanted, *id), .fate = EncodedFile::Fate::created}};
    files.push_back(changed_file(*infos, engine, [&](Record& list) { list_map(list, wanted, *id, engine); }));
    // A saved game loads its map afresh when this number is not the one that it knows.
    const std::string version = stored_name(engine, engine == Engine::xp ? "magic_number" : "version_id");
    if (game->system)
        files.push_back(changed_file(game->system->file(), engine, [&](Record& settings) {
            if (settings.field(version)) settings.set(version, whole(settings[version]) % 100'000'000 + 1);
        }));
    return files;
}

int map_called(const Record& infos, std::string_view text) {
    std::vector<std::string> all;
    std::vector<int> named;
    for (const Record& info : infos.children()) {
        if (parse_number<int>(text) == whole(info["id"])) return whole(info["id"]);
        if (same_name(info.text("name"), trim(text))) named.push_back(whole(info["id"]));
        all.push_back(fmt::format("{} {}", info.key(), info.text("name")));
    }
    if (named.size() == 1) return named.front();
    refuse("unknown-map", {},
           fmt::format("{} \"{}\"", named.empty() ? "there is no map" : "several maps are called", text),
           fmt::format("The maps are: {}.", listed(all, 60)));
}

void move_in_tree(Draft& draft, const Address& info, Engine engine) {
    const Record infos = draft.at(info.parent());
    const std::string parent_field = stored_name(engine, "parent_id");
    const int own = whole(draft.at(info)["id"]);
    if (const int parent = whole(draft.at(info)[parent_field]); parent != 0) map_called(infos, std::to_string(parent));
    std::map<int, std::vector<const Record*>> branches;
    for (const Record& map : infos.children()) {
        const bool has_parent = infos.child(kind::map_info, spelled(map[parent_field])) != nullptr;
        if (whole(map["id"]) != 0) branches[has_parent ? whole(map[parent_field]) : 0].push_back(&map);
    }
    for (auto& [parent, maps] : branches)
        std::ranges::sort(maps, std::greater{}, [&](const Record* map) {
            return std::tuple(whole((*map)["id"]) == own, whole((*map)["order"]), whole((*map)["id"]));
        });
    int order = 0;
    bool is_reached = false;
    for (std::vector<const Record*> waiting = branches[0]; !waiting.empty();) {
        const Record& map = *waiting.back();
        waiting.pop_back();
        draft.set(info.parent() / map, "order", ++order);
        is_reached = is_reached || whole(map["id"]) == own;
        waiting.append_range(branches[whole(map["id"])]);
    }
    if (!is_reached) refuse("bad-value", {}, "a map cannot lie within itself");
}

}  // namespace tw::rpg
