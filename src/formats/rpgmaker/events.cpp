#include "events.hpp"

#include <set>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "commands.hpp"
#include "placeholders.hpp"

namespace tw::rpg {

namespace {

/// These differ in XP.
constexpr int place_vehicle = 202;
constexpr int board_vehicle = 206;
int place_event(bool xp) { return xp ? 202 : 203; }
int move_route(bool xp) { return xp ? 209 : 205; }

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
    return code == place_vehicle && parameters.at(1).integer() == 0 ? parameters.at(2).integer() : std::nullopt;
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
        if (map_id && system["start_map_id"].integer() == map_id)
            add_from_system("start", "start", system).is_spawn = true;
        for (const std::string_view vehicle : {"boat", "ship", "airship"})
            if (map_id && system[vehicle]["start_map_id"].integer() == map_id) add_vehicle(vehicle, system[vehicle]);
        return finished(result_.all_effects);
    }

    MapObjects read_alone(Datum event, Tileset characters, const Effects& effects) {
        if (characters.count() > 0) result_.characters = std::move(characters);
        for (const auto& [number, art] : result_.characters.composed)
            frames_[frame_key(*result_.characters.sheets[art.pieces[0].sheet], art.pieces[0].source)] = number;
        add_event(event["id"].integer_or(0), event);
        return finished(effects);
    }

private:
    using FrameKey = std::tuple<std::string, int, int>;
    static FrameKey frame_key(const Sheet& sheet, Rect source) {
        return {sheet.file() ? sheet.file()->identity() : sheet.name(), source.x, source.y};
    }

    MapObjects finished(const Effects& effects) {
        for (Object& object : result_.objects)
            if (effects.lifts_player || effects.moved.contains(static_cast<int>(object.id))) object.needs_visit = false;
        return std::move(result_);
    }

    Object& add(Object object, Cell cell) {
        const auto side = static_cast<double>(side_);
        object.shape = {.position = {cell.x * side, cell.y * side}, .size = {side, side}};
        return result_.objects.emplace_back(std::move(object));
    }

    /// Its id lies past any that an editor gives an event.
    Object& add_from_system(std::string_view name, std::string type, Datum record) {
        const std::int64_t id =
            std::max<std::int64_t>(10'000, result_.objects.empty() ? 0 : result_.objects.back().id) + 1;
        return add({.id = id, .name = std::string(name), .type = std::move(type)},
                   cell_in(record["start_x"], record["start_y"]));
    }

    void add_vehicle(std::string_view name, Datum record) {
        constexpr int facing_left = 4;
        Object& object = add_from_system(name, "vehicle", record);
        object.solid = name != "airship";
        object.pass = object.solid ? pass::walkers : pass::ground;
        show_character(object, record, facing_left, 1);
        result_.all_effects.has_vehicle = true;
    }

    bool holds_in_a_new_game(Datum condition) const {
        for (const std::string_view needed : {"switch1_valid", "switch2_valid", "self_switch_valid", "item_valid"})
            if (condition[needed].truth()) return false;
        if (condition["variable_valid"].truth() && condition["variable_value"].integer_or(0) > 0) return false;
        return !condition["actor_valid"].truth() || party_.contains(condition["actor_id"].integer_or(0));
    }

    void add_event(int id, Datum event) {
        Object& object = add({.id = id, .name = std::string(event["name"].text().substr(0, 1000)), .type = "event"},
                             cell_in(event["x"], event["y"]));
        const std::vector<Datum::Entry> pages = entries_of(event["pages"], 8);
        const Datum::Entry* active = nullptr;
        Effects effects;
        for (const Datum::Entry& page : pages)
            if (holds_in_a_new_game(page.value[uses_json(game_->engine) ? "conditions" : "condition"])) active = &page;
        for (const Datum::Entry& page : pages) {
            const int trigger = page.value["trigger"].integer_or(action_key);
            Script script = read_script(id, page.value["list"], effects);
            object.needs_visit = object.needs_visit || (trigger < autorun && script.does_something);
            if (trigger >= autorun || page.value["move_type"].integer_or(0) != 0) effects.moved.insert(id);
            for (Link& link : script.transfers) {
                link.on_touch = trigger != action_key;
                link.from_beside = xp_ || page.value["priority_type"].integer() == 1;
                link.active = link.active && &page == active && trigger < autorun;
                if (!std::ranges::contains(object.links, link) && object.links.size() < 256)
                    object.links.push_back(std::move(link));
            }
        }
        if (effects.moved.erase(id) > 0) object.needs_visit = false;
        result_.all_effects.add(effects);
        if (effects != Effects{}) result_.effects[id] = std::move(effects);
        std::ranges::stable_partition(object.links, &Link::active);
        if (active) take_page(object, active->value, active->key);
    }

    Script read_script(int event_id, Datum commands, Effects& effects) {
        Script script;
        std::optional<std::size_t> last_unconditional;
        for (const auto& entry : entries_of(commands)) {
            const int code = entry.value["code"].integer_or(code::end);
            script.does_something =
                script.does_something || (code != code::end && code != code::comment && code != code::comment_line);
            if (code < code::transfer || code > move_route(true)) continue;
            const Datum parameters = entry.value["parameters"];
            if (!parameters.is_list()) continue;
            const int first = parameters.at(0).integer_or(0);
            if (code == move_route(xp_) && first < 0 && lifts_player(parameters.at(1))) effects.lifts_player = true;
            if ((code == move_route(xp_) || code == place_event(xp_)) && first >= 0)
                effects.moved.insert(first == 0 ? event_id : first);
            if (!xp_ && (code == place_vehicle || code == board_vehicle)) effects.has_vehicle = true;
            if (const auto map = vehicle_map(code, parameters); map && !xp_) effects.vehicle_maps.insert(*map);
            if (code != code::transfer || first != 0) continue;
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

    bool lifts_player(Datum route) {
        constexpr int jump = 14;
        constexpr int walk_through_walls = 37;
        return std::ranges::any_of(entries_of(route["list"]), [](const Datum::Entry& step) {
            const int code = step.value["code"].integer_or(code::end);
            return code == jump || code == walk_through_walls;
        });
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
        object.picture = PlacedTile{tile, {to_vec2({side_ / 2, side_}), to_vec2(pivot)}};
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
        const Rect source = Rect::at({frame.x * size.width, frame.y * size.height}, size);
        const auto [known, is_new] = frames_.try_emplace(frame_key(*sheet, source));
        if (is_new) known->second = result_.characters.add_tile(sheet, source);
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
    std::map<FrameKey, std::uint32_t> frames_;
};

}  // namespace

MapObjects read_objects(const Game& game, const MapTiles& tiles, Datum map, std::optional<int> map_id, Loader& loader) {
    return ObjectReader(game, tiles, loader).read(map, map_id);
}

MapObjects read_event(const Game& game, const MapTiles& tiles, Datum event, Tileset characters, const Effects& effects,
                      Loader& loader) {
    return ObjectReader(game, tiles, loader).read_alone(event, std::move(characters), effects);
}

void Effects::add(const Effects& more) {
    moved.insert_range(more.moved);
    vehicle_maps.insert_range(more.vehicle_maps);
    has_vehicle = has_vehicle || more.has_vehicle;
    lifts_player = lifts_player || more.lifts_player;
}

Traffic read_traffic(const DataFile& data) {
    const std::string extension = data.file().extension();
    Traffic traffic;
    CommandBudget budget;
    const auto read = [&](Datum commands, std::string_view kind, const Datum::Entry& owner) {
        for (const auto& [index, command] : budget.entries_of(commands)) {
            const int code = command["code"].integer_or(code::end);
            const Datum parameters = command["parameters"];
            if (const auto map = vehicle_map(code, parameters); map && extension != ".rxdata")
                traffic.vehicle_maps.push_back(map_file_name(*map, extension));
            if (code != code::transfer || parameters.at(0).integer() != 0) continue;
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
