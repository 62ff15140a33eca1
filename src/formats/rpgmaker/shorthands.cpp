// Settings that stand for several fields, for commands, or for something in another file.
#include <algorithm>

#include <fmt/format.h>

#include "blanks.hpp"
#include "commands.hpp"
#include "game.hpp"
#include "schema.hpp"

namespace tw::rpg {

namespace {

class Shorthand {
public:
    Shorthand(Draft& draft, const Site& site, std::string_view text) : draft_(&draft), site_(&site), text_(text) {}

    bool on_map(const Address& map, std::string_view key) {
        if (!std::ranges::contains(shorthands_of(draft_->at(map)), key)) return false;
        const std::optional<int> id = map_id_of(site_->file);
        if (!id)
            refuse("cannot-hold", {site_->file.display()},
                   fmt::format("only a map named like Map001 can have its {} set", key));
        if (key == "name" || key == "parent") {
            const Address infos = site_->require_open(*draft_, "MapInfos");
            const Address info =
                infos / *draft_->at(infos).child(kind::map_info,
                                                 std::to_string(map_called(draft_->at(infos), std::to_string(*id))));
            if (key == "name") return set(info, "name", text_);
            return set(info, "parent_id", text_.empty() || text_ == "0" ? 0 : map_called(draft_->at(infos), text_));
        }
        const std::optional<Cell> cell = parse_pair<Cell>(text_, ',');
        if (!cell) refuse("bad-value", {}, fmt::format("{} takes a cell such as 8,6, not \"{}\"", key, text_));
        require_on(draft_->at(map), *cell);
        const Address system = site_->require_open(*draft_, "System");
        const Record* start = draft_->at(system).child(kind::start, key == "start" ? "player" : key);
        if (!start) refuse("cannot-hold", {}, fmt::format("this project has no {}", key));
        const Address address = system / *start;
        return set(address, "map", *id) && set(address, "x", cell->x) && set(address, "y", cell->y);
    }

    /// `KEY` is for the first page, and `page2.KEY` for the second, which is added if it is the next.
    bool on_event(const Address& event, std::string_view key) {
        std::size_t number = 1;
        if (const std::size_t dot = key.find('.'); key.starts_with("page") && dot != std::string_view::npos) {
            number = parse_number<std::size_t>(key.substr(4, dot - 4)).value_or(0);
            key.remove_prefix(dot + 1);
        }
        const std::size_t count = draft_->at(event).children().size();
        if (number < 1 || number > count + 1)
            refuse("bad-value", {}, fmt::format("{} has {}", title_of(draft_->at(event)), counted(count, "page")),
                   fmt::format("Setting something on page{} adds that page.", count + 1));
        if (number > count) draft_->insert(event, blank_page(site_->engine));
        const Address page = event / draft_->at(event).children()[number - 1];
        if (set(page, key, text_) || on_page(page, key)) return true;
        std::vector<std::string> names;
        for (const FieldSpec& field : field_specs(*draft_, event, site_->engine))
            if (!field.is_read_only) names.push_back(field.title());
        names.append_range(shorthands_of(draft_->at(page)));
        for (const FieldSpec& field : field_specs(*draft_, page, site_->engine)) names.push_back(field.title());
        refuse("unknown-field", {}, fmt::format("{} has no field \"{}\"", title_of(draft_->at(event)), key),
               fmt::format("Its fields and its pages' are: {}.", listed(names, 80)));
    }

    bool on_page(const Address& page, std::string_view key) {
        if (key == "character") return set_character(page);
        if (key == "self_switch") return set_condition(page, "self_switch", "ch");
        if (key == "switch") return set_condition(page, "switch1", "id");
        if (!draft_->at(page).field("list")) return false;
        List commands = tidied_commands(draft_->at(page)["list"]);
        if (key == "message") {
            put_message(commands);
        } else if (key == "transfer") {
            put_transfer(page, commands);
        } else if (key == "turn_on") {
            commands.insert(commands.end() - 1, switch_command().line());
        } else if (key == "command") {
            commands.pop_back();
            commands.push_back(draft_->schema(page).parse_tree(text_));
        } else {
            return false;
        }
        draft_->set(page, "list", tidied_commands(commands));
        return true;
    }

private:
    /// As an Edit would set it. False if there is no such field.
    bool set(const Address& address, std::string_view name, const Value& given) {
        const Schema& schema = draft_->schema(address);
        const std::vector<FieldSpec> fields = schema.fields_of(*draft_, address);
        const auto found =
            std::ranges::find_if(fields, [&](const FieldSpec& one) { return one.name == name || one.label == name; });
        if (found == fields.end()) return false;
        const FieldSpec& field = *found;
        const bool is_typed_tree = field.type == FieldSpec::Type::tree && given.get<std::string>();
        const std::size_t logged = draft_->log().size();
        draft_->set(address, field.name,
                    is_typed_tree ? schema.parse_tree(spelled(given)) : require(field.admit(given)));
        if (draft_->log().size() > logged) schema.follow(*draft_, Change(draft_->log().back()));
        return true;
    }

    static void require_on(const Record& map, Cell cell) {
        const CellRect cells{0, 0, whole(map["width"]), whole(map["height"])};
        if (!cells.contains(cell))
            refuse("off-the-map", {},
                   fmt::format("{},{} is off that map, whose cells go from 0,0 to {},{}", cell.x, cell.y,
                               cells.width - 1, cells.height - 1));
    }

    bool set_condition(const Address& page, std::string_view condition, std::string_view part) {
        return (text_.empty() || set(page, fmt::format("condition.{}_{}", condition, part), text_)) &&
               set(page, fmt::format("condition.{}_valid", condition), !text_.empty());
    }

    /// As in the editor, a character stands still on its middle frame, level with the player.
    bool set_character(const Address& page) {
        const std::size_t comma = text_.rfind(',');
        const bool has_index = comma != std::string_view::npos && parse_number<int>(text_.substr(comma + 1));
        const std::string_view name = has_index ? text_.substr(0, comma) : text_;
        if (!set(page, "graphic.character_name", name)) return false;
        set(page, "graphic.tile_id", 0);
        if (site_->engine == Engine::xp || name.empty()) return true;
        set(page, "graphic.character_index", has_index ? text_.substr(comma + 1) : "0");
        set(page, "graphic.pattern", 1);
        set(page, "priority_type", 1);
        return true;
    }

    static auto first_with(List& commands, const std::function<bool(const Command&)>& wanted) {
        return std::ranges::find_if(commands, [&](const Value& line) { return wanted(*Command::in(line)); });
    }

    /// In place of the first message, or else before the player is sent away.
    void put_message(List& commands) const {
        const auto is_text = [](const Command& command) {
            return command.code == code::message || command.code == code::message_line;
        };
        auto first = first_with(commands, is_text);
        if (first == commands.end())
            first = first_with(commands, [](const Command& command) {
                return command.indent == 0 && (command.code == code::transfer || command.code == code::end);
            });
        const Command old = *Command::in(*first);
        const auto last =
            std::find_if(first, commands.end(), [&](const Value& line) { return !is_text(*Command::in(line)); });
        List lines = message_commands(site_->engine, text_);
        for (Value& line : lines) {
            Command command = *Command::in(line);
            command.indent = old.indent;
            // The face and the window stay as they were.
            if (command.code == code::message && old.code == code::message && site_->engine != Engine::xp)
                command.parameters = old.parameters;
            line = command.line();
        }
        commands.insert(commands.erase(first, last), lines.begin(), lines.end());
    }

    /// The first transfer leads there instead, or else one is added. A page that did nothing becomes a doorstep.
    void put_transfer(const Address& page, List& commands) {
        const auto [map, cell, direction] = destination();
        const auto old = first_with(commands, [](const Command& command) { return command.code == code::transfer; });
        if (old == commands.end()) {
            if (commands.size() == 1 && whole(draft_->at(page)["trigger"]) == 0) set(page, "trigger", 1);
            commands.insert(commands.end() - 1,
                            transfer_command(site_->engine, map, cell, direction.value_or(0)).line());
            return;
        }
        Command command = *Command::in(*old);
        const List place =
            transfer_command(site_->engine, map, cell, direction.value_or(command.number(4).value_or(0))).parameters;
        command.parameters.resize(std::max(command.parameters.size(), place.size()), 0);
        std::copy_n(place.begin(), 5, command.parameters.begin());
        *old = command.line();
    }

    std::tuple<int, Cell, std::optional<int>> destination() const {
        std::vector<std::string_view> parts = split(text_, ',');
        std::optional<int> direction;
        for (const auto& [word, number] : {std::pair{"down", 2}, {"left", 4}, {"right", 6}, {"up", 8}})
            if (!parts.empty() && same_name(trim(parts.back()), word)) direction = number;
        if (direction) parts.pop_back();
        const std::optional<int> x = parts.size() < 3 ? std::nullopt : parse_number<int>(parts[parts.size() - 2]);
        const std::optional<int> y = parts.size() < 3 ? std::nullopt : parse_number<int>(parts.back());
        if (!x || !y)
            refuse("bad-value", {}, fmt::format("transfer takes MAP,X,Y and perhaps a direction, not \"{}\"", text_),
                   "MAP is an id or a name, as in transfer=2,8,11 or transfer=Bakery,8,11,up.");
        const std::string_view name = text_.substr(0, parts[parts.size() - 2].data() - text_.data() - 1);
        const std::optional<int> number = parse_number<int>(name);
        const auto target_of = [&](int id) { return site_->open(*draft_, map_file_name(id, {})); };
        // A bare copy of a map has no project to ask.
        const bool is_known = number && (target_of(*number) || !site_->open(*draft_, "MapInfos"));
        const int map = is_known ? *number : map_called(draft_->at(site_->require_open(*draft_, "MapInfos")), name);
        if (const std::optional<Address> target = target_of(map)) require_on(draft_->at(*target), {*x, *y});
        return {map, {*x, *y}, direction};
    }

    Command switch_command() const {
        constexpr int on = 0;
        if (const std::optional<int> id = parse_number<int>(text_); id && *id > 0) return {121, 0, {*id, *id, on}};
        if (!names_include("A B C D", text_) || text_.size() != 1)
            refuse("bad-value", {}, fmt::format("turn_on takes a switch's number, or A, B, C or D, not \"{}\"", text_));
        return {123, 0, {text_, on}};
    }

    Draft* draft_;
    const Site* site_;
    std::string_view text_;
};

}  // namespace

bool assign_shorthand(Draft& draft, const Address& address, const Site& site, std::string_view key,
                      std::string_view text) {
    const Kind& own = draft.at(address).kind();
    Shorthand shorthand(draft, site, text);
    if (&own == &kind::map) return shorthand.on_map(address, key);
    if (&own == &kind::event) return shorthand.on_event(address, key);
    return std::ranges::contains(shorthands_of(draft.at(address)), key) && shorthand.on_page(address, key);
}

std::vector<std::string> shorthands_of(const Record& record) {
    if (&record.kind() == &kind::map) return {"name", "parent", "start", "boat", "ship", "airship"};
    std::vector<std::string> names;
    if (&record.kind() == &kind::event || record.field("list")) names = {"message", "transfer", "turn_on", "command"};
    if (&record.kind() == &kind::event || &record.kind() == &kind::page)
        names.insert(names.end(), {"character", "switch", "self_switch"});
    return names;
}

}  // namespace tw::rpg
