#include "events.hpp"

#include <set>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "placeholders.hpp"

namespace tw::rpg {

namespace {

/// 202 places a vehicle, and in XP an event.
enum Code {
    end = 0,
    comment = 108,
    transfer = 201,
    relocate = 202,
    place_event = 203,
    move_route = 205,
    board_vehicle = 206,
    more_comment = 408
};
enum Trigger { action_key, player_touch, event_touch, autorun, parallel };

/// What a page's commands come to.
struct Script {
    std::vector<Link> transfers;
    bool does_something = false;
};

Cell cell_in(Datum x, Datum y) {
    const auto held = [](Datum number) { return std::clamp(number.integer_or(0), -(1 << 18), 1 << 18); };
    return {held(x), held(y)};
}

/// Links let a small file name one long list over and over.
class CommandBudget {
public:
    /// An entry counts as `weight` commands.
    std::vector<Datum::Entry> entries_of(Datum list, std::size_t weight = 1) {
        constexpr std::size_t most = std::size_t{1} << 22;
        std::vector<Datum::Entry> entries = list.entries();
        spent_ += weight * std::max(list.size(), entries.size());
        if (spent_ > most) refuse("too-large", list.place(), "the events hold millions of commands");
        return entries;
    }

private:
    std::size_t spent_ = 0;
};

std::optional<int> vehicle_map(int code, Datum parameters) {
    return code == relocate && parameters.at(1).integer() == 0 ? parameters.at(2).integer() : std::nullopt;
}

class ObjectReader : CommandBudget {
public:
    ObjectReader(const Game& game, const MapTiles& tiles, Loader& loader)
        : game_(&game), tiles_(&tiles), loader_(&loader), xp_(game.engine == Engine::xp), side_(game.tile_side) {
        result_.characters = {.name = "characters", .tile_size = {side_, side_}};
        for (const auto& member : game.system_data()["party_members"].entries())
            party_.insert(member.value.integer_or(0));
    }

    MapObjects read(Datum map, std::optional<int> map_id) {
        for (const auto& [id, event] : entries_of(map["events"], 8)) add_event(id, event);
        const Datum system = game_->system_data();
        if (map_id && system["start_map_id"].integer() == map_id) add_from_system("start", system, {}).is_spawn = true;
        for (const std::string_view vehicle : {"boat", "ship", "airship"})
            if (map_id && system[vehicle]["start_map_id"].integer() == map_id) add_vehicle(vehicle, system[vehicle]);
        for (Object& object : result_.objects)
            if (player_leaves_the_ground_ || moved_.contains(object.id)) object.needs_visit = false;
        return std::move(result_);
    }

private:
    Object& add(Object object, Cell cell, MapObjects::Home home) {
        const auto side = static_cast<double>(side_);
        object.shape = {.position = {cell.x * side, cell.y * side}, .size = {side, side}};
        result_.homes.push_back(std::move(home));
        return result_.objects.emplace_back(std::move(object));
    }

    /// Its id lies past any that an editor gives an event.
    Object& add_from_system(std::string_view name, Datum record, const std::vector<Change::Step>& path) {
        const std::int64_t id =
            std::max<std::int64_t>(10'000, result_.objects.empty() ? 0 : result_.objects.back().id) + 1;
        return add({.id = id, .name = std::string(name), .type = path.empty() ? "start" : "vehicle"},
                   cell_in(record["start_x"], record["start_y"]), {true, path});
    }

    void add_vehicle(std::string_view name, Datum record) {
        constexpr int facing_left = 4;
        Object& object = add_from_system(name, record, {name});
        object.solid = name != "airship";
        object.pass = object.solid ? pass::walkers : pass::ground;
        show_character(object, record, facing_left, 1);
        result_.has_vehicle = true;
    }

    bool holds_in_a_new_game(Datum condition) const {
        for (const std::string_view needed : {"switch1_valid", "switch2_valid", "self_switch_valid", "item_valid"})
            if (condition[needed].truth()) return false;
        if (condition["variable_valid"].truth() && condition["variable_value"].integer_or(0) > 0) return false;
        return !condition["actor_valid"].truth() || party_.contains(condition["actor_id"].integer_or(0));
    }

    void add_event(int id, Datum event) {
        Object& object = add({.id = id, .name = std::string(event["name"].text().substr(0, 1000)), .type = "event"},
                             cell_in(event["x"], event["y"]), {false, {"events", id}});
        const std::vector<Datum::Entry> pages = entries_of(event["pages"], 8);
        const Datum::Entry* active = nullptr;
        for (const Datum::Entry& page : pages)
            if (holds_in_a_new_game(page.value[uses_json(game_->engine) ? "conditions" : "condition"])) active = &page;
        for (const Datum::Entry& page : pages) {
            const int trigger = page.value["trigger"].integer_or(action_key);
            Script script = read_script(id, page.value["list"]);
            object.needs_visit = object.needs_visit || (trigger < autorun && script.does_something);
            if (trigger >= autorun || page.value["move_type"].integer_or(0) != 0) moved_.insert(id);
            for (Link& link : script.transfers) {
                link.on_touch = trigger != action_key;
                link.from_beside = xp_ || page.value["priority_type"].integer() == 1;
                link.active = link.active && &page == active && trigger < autorun;
                if (!std::ranges::contains(object.links, link) && object.links.size() < 256)
                    object.links.push_back(std::move(link));
            }
        }
        std::ranges::stable_partition(object.links, &Link::active);
        if (active) take_page(object, active->value, active->key);
    }

    Script read_script(int event_id, Datum commands) {
        Script script;
        std::optional<std::size_t> last_unconditional;
        for (const auto& entry : entries_of(commands)) {
            const int code = entry.value["code"].integer_or(end);
            script.does_something = script.does_something || (code != end && code != comment && code != more_comment);
            if (code < transfer || code > board_vehicle) continue;
            const Datum parameters = entry.value["parameters"];
            if (!parameters.is_list()) continue;
            const int first = parameters.at(0).integer_or(0);
            if (code == move_route && first < 0) note_player_route(parameters.at(1));
            if (code == move_route || code == (xp_ ? relocate : place_event))
                moved_.insert(first == 0 ? event_id : first);
            if (!xp_ && (code == relocate || code == board_vehicle)) result_.has_vehicle = true;
            if (const auto map = vehicle_map(code, parameters); map && !xp_) result_.vehicle_maps.insert(*map);
            if (code != transfer || first != 0) continue;
            // Outside any branch, a transfer overrides those before it: they only set the scene.
            if (entry.value["indent"].integer_or(0) == 0) {
                if (last_unconditional) script.transfers[*last_unconditional].active = false;
                last_unconditional = script.transfers.size();
            }
            script.transfers.push_back(
                {game_->map_file_name(parameters.at(1).integer_or(0)), cell_in(parameters.at(2), parameters.at(3))});
        }
        return script;
    }

    void note_player_route(Datum route) {
        constexpr int jump = 14;
        constexpr int walk_through_walls = 37;
        for (const auto& step : entries_of(route["list"]))
            if (const int code = step.value["code"].integer_or(end); code == jump || code == walk_through_walls)
                player_leaves_the_ground_ = true;
    }

    void take_page(Object& object, Datum page, int index) {
        static constexpr std::array triggers{"action key", "player touch", "event touch", "autorun", "parallel"};
        static constexpr std::array passes{pass::ground, pass::walkers, pass::overhead};
        const Datum graphic = page[uses_json(game_->engine) ? "image" : "graphic"];
        const auto tile = static_cast<std::uint32_t>(graphic["tile_id"].integer_or(0));
        const bool shows_tile = tile > 0 && tile < tiles_->id_count;
        const bool tangible = !page["through"].truth();
        if (xp_) {
            const bool flat = shows_tile && tiles_->record.traits_of(tile).sort_rows == 0;
            object.pass = page["always_on_top"].truth() ? pass::overhead : flat ? pass::ground : pass::walkers;
            object.solid = tangible && !graphic["character_name"].text().empty();
        } else {
            object.pass = passes[std::clamp(page["priority_type"].integer_or(0), 0, 2)];
            object.solid = tangible && object.pass == pass::walkers;
        }
        object.is_floor = shows_tile && tangible && (xp_ || object.pass == pass::ground);
        const int trigger = std::clamp<int>(page["trigger"].integer_or(0), action_key, parallel);
        object.starts_scene = trigger == autorun || (trigger == parallel && !object.links.empty());
        object.properties = {{"page", index + 1}, {"trigger", triggers[trigger]}};

        if (shows_tile)
            stand(object, {tile}, {side_, side_}, 0);
        else
            show_character(object, graphic, graphic["direction"].integer_or(2), graphic["pattern"].integer_or(0));
        if (object.picture) object.picture->tint.a = std::clamp(graphic["opacity"].integer_or(255), 0, 255);
    }

    void stand(Object& object, Tile tile, Size size, int lift) const {
        const Point pivot{size.width / 2, size.height + lift};
        object.picture = PlacedTile{tile, {object.shape.position + to_vec2({side_ / 2, side_}), to_vec2(pivot)}};
    }

    void show_character(Object& object, Datum graphic, int direction, int pattern) {
        const std::string_view name = graphic["character_name"].text().substr(0, 1000);
        if (name.empty()) return;
        const std::string_view base = name.substr(name.find_last_of('/') + 1);
        const std::string_view signs = xp_ ? "" : base.substr(0, base.find_first_not_of("!$"));
        const bool alone = xp_ || signs.contains('$');
        const Size frames = xp_ ? Size{4, 4} : alone ? Size{3, 4} : Size{12, 8};
        const bool grounded = uses_json(game_->engine) ? signs.contains('!') : signs.starts_with('!');
        SheetPtr& sheet = sheets_[name];
        if (!sheet)
            sheet = game_->picture_or(
                *loader_, facts_of(game_->engine).character_folder, name, {frames.width * side_, frames.height * side_},
                [frames, grounded, side = side_] { return placeholder_characters(frames, side, grounded); });
        const Size size{sheet->size().width / frames.width, sheet->size().height / frames.height};
        if (size.empty() || std::max(size.width, size.height) > limits::tile_side) return;

        const int index = alone ? 0 : std::clamp(graphic["character_index"].integer_or(0), 0, 7);
        const int step = xp_ || pattern < 3 ? std::clamp(pattern, 0, 3) : 1;
        const Cell frame{3 * (index % 4) + step, 4 * (index / 4) + std::clamp(direction / 2 - 1, 0, 3)};
        const auto [known, is_new] = frames_.try_emplace({name, frame});
        if (is_new)
            known->second =
                result_.characters.add_tile(sheet, Rect::at({frame.x * size.width, frame.y * size.height}, size));
        stand(object, {tiles_->tileset->count() + known->second}, size, grounded ? 0 : facts_of(game_->engine).lift);
    }

    const Game* game_;
    const MapTiles* tiles_;
    Loader* loader_;
    bool xp_;
    int side_;
    std::set<int> party_;
    MapObjects result_;
    std::map<std::string_view, SheetPtr> sheets_;
    std::map<std::pair<std::string_view, Cell>, std::uint32_t> frames_;
    std::set<std::int64_t> moved_;  ///< Events that move or run by themselves, or that others move.
    /// By a jump or a walk through walls. Then walking says little about what can be reached.
    bool player_leaves_the_ground_ = false;
};

}  // namespace

MapObjects read_objects(const Game& game, const MapTiles& tiles, Datum map, std::optional<int> map_id, Loader& loader) {
    return ObjectReader(game, tiles, loader).read(map, map_id);
}

Traffic read_traffic(const DataFile& data) {
    const std::string extension = data.file().extension();
    Traffic traffic;
    CommandBudget budget;
    const auto read = [&](Datum commands, std::string_view kind, const Datum::Entry& owner) {
        for (const auto& [index, command] : budget.entries_of(commands)) {
            const int code = command["code"].integer_or(end);
            const Datum parameters = command["parameters"];
            if (const auto map = vehicle_map(code, parameters); map && extension != ".rxdata")
                traffic.vehicle_maps.push_back(map_file_name(*map, extension));
            if (code != transfer || parameters.at(0).integer() != 0) continue;
            traffic.transfers.push_back(
                {fmt::format("{} {} \"{}\"", kind, owner.key, owner.value["name"].text().substr(0, 1000)),
                 {.map = map_file_name(parameters.at(1).integer_or(0), extension),
                  .cell = cell_in(parameters.at(2), parameters.at(3)),
                  .active = false}});
        }
    };
    for (const Datum::Entry& entry : budget.entries_of(data.root())) {
        read(entry.value["list"], "common event", entry);
        for (const auto& page : budget.entries_of(entry.value["pages"])) read(page.value["list"], "troop", entry);
    }
    return traffic;
}

}  // namespace tw::rpg
