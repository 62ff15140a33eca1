#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "field_specs.hpp"
#include "map_schema.hpp"
#include "rooms.hpp"
#include "stock_attributes.hpp"

namespace tw::celeste {

namespace {

constexpr std::string_view room_words =
    "music= alt_music= ambience= musicProgress= ambienceProgress= musicLayer1=true musicLayer2=true musicLayer3=true "
    "musicLayer4=true dark=false space=false underwater=false whisper=false disableDownTransition=false "
    "delayAltMusicFade=false c=0 cameraOffsetX=0 cameraOffsetY=0 "
    "windPattern=None|Left|Right|LeftStrong|RightStrong|LeftOnOff|RightOnOff|LeftOnOffFast|RightOnOffFast|Alternating|"
    "LeftGemsOnly|RightCrazy|Down|Up|Space";

constexpr std::string_view map_words =
    "meta/mode/StartLevel= meta/ForegroundTiles= meta/BackgroundTiles= meta/AnimatedTiles= meta/Sprites= "
    "meta/Portraits= meta/Icon= meta/Wipe= meta/ColorGrade= meta/CassetteSong= "
    "meta/IntroType=Respawn|WalkInRight|WalkInLeft|Jump|WakeUp|Fall|TempleMirrorVoid|ThinkForABit|None "
    "meta/Dreaming=false meta/Interlude=false meta/OverrideASideMeta=false meta/DarknessAlpha=0 meta/BloomBase=0 "
    "meta/BloomStrength=0 meta/TitleBaseColor= meta/TitleAccentColor= meta/TitleTextColor= "
    "meta/mode/Inventory=Default|CH6End|Core|OldSite|Prologue|TheSummit|Farewell meta/mode/HeartIsEnd=false "
    "meta/mode/SeekerSlowdown=false meta/mode/TheoInBubble=false meta/mode/audiostate/Music= "
    "meta/mode/audiostate/Ambience= Style/color=";

constexpr std::string_view styleground_words = "only=* exclude= flag= notflag= tag=";
constexpr std::string_view parallax_words =
    "texture= x=0 y=0 scrollx=1 scrolly=1 speedx=0 speedy=0 alpha=1 color=FFFFFF blendmode=alphablend|additive "
    "loopx=true loopy=true flipx=false flipy=false fadeIn=false instantIn=false instantOut=false fadex= fadey=";
constexpr std::string_view decal_words = "texture= scaleX=1 scaleY=1 rotation=0 color=ffffff depth=0 parallax=0";

/// Nothing unless it is the game's.
std::optional<std::string_view> stock_words(const Kind& kind, std::string_view name) {
    for (const std::string_view line : &kind == &kinds::entity ? stock_entities() : stock_triggers())
        if (line.starts_with(name) && (line.size() == name.size() || line[name.size()] == ' '))
            return line.substr(name.size());
    return std::nullopt;
}

void require_numbers(std::vector<FieldSpec>& fields, std::initializer_list<std::string_view> names,
                     FieldSpec::Type type, double least, double most) {
    for (const std::string_view name : names) {
        FieldSpec* present = find_field(fields, name);
        (present ? *present : fields.emplace_back()) =
            FieldSpec{.name = std::string(name), .type = type, .least = least, .most = most};
    }
}

void describe_map(std::vector<FieldSpec>& fields, const Record& map) {
    add_known_fields(fields, map_words);
    std::erase_if(fields, [](const FieldSpec& field) { return field.name == "_package"; });
    for (FieldSpec& field : fields) {
        const std::string bare = field.name == package_field ? "package" : field.name.substr(field.name.rfind('/') + 1);
        if (!std::ranges::contains(fields, bare, &FieldSpec::title)) field.label = bare;
    }
    find_field(fields, package_field)->is_optional = false;
    FieldSpec& start = *find_field(fields, start_field);
    start.is_open = false;
    start.choices = {{""}};
    for (const Record& room : map.children())
        if (&room.kind() == &kinds::room) start.choices.push_back({short_room_name(room.text("name"))});
}

void describe_object(std::vector<FieldSpec>& fields, const Record& record) {
    const std::optional<std::string_view> words = stock_words(record.kind(), record.text(name_field));
    add_known_fields(fields, words.value_or(""));
    if (!words || &record.kind() == &kinds::trigger) add_known_fields(fields, "width=0 height=0");
    std::erase_if(fields, [](const FieldSpec& field) { return field.name == "nodes"; });
    for (const char* name : {"width", "height"})
        if (FieldSpec* side = find_field(fields, name)) side->least = 0;
}

Record node_at(Vec2 position) {
    return Record(kinds::node, {{"x", as_stored(position.x)}, {"y", as_stored(position.y)}});
}

}  // namespace

Record new_room(std::string_view name, Rect area) {
    Record room(kinds::room,
                {{"name", name}, {"x", area.x}, {"y", area.y}, {"width", area.width}, {"height", area.height}});
    for (Property& field : usual_fields(room_words)) room.set(std::move(field));
    for (const RoomPlane& plane : room_planes) room.append(Record(*plane.kind, {{"name", plane.name}}));
    return room;
}

std::optional<Record> new_stock_object(const Kind& kind, std::string_view name, Vec2 position) {
    const bool is_backdrop = is_styleground(kind);
    const std::optional<std::string_view> words =
        is_backdrop ? (name == "parallax" ? parallax_words : "") : stock_words(kind, name);
    if (!words) return std::nullopt;
    Record record(kind, usual_fields(*words));
    record.set(name_field, name);
    if (is_backdrop) {
        // An `apply` only lends its children what it is given.
        for (Property& field : usual_fields(name == "apply" ? "" : styleground_words)) record.set(std::move(field));
        return record;
    }
    record.set("x", as_stored(position.x)).set("y", as_stored(position.y));
    if (&kind == &kinds::trigger) record.set("width", 16).set("height", 16);
    for (int i = 1; i <= record.number("nodes"); ++i)
        record.append(node_at(position + Vec2{record.number("width") + 16 * i, 0}));
    return record.unset("nodes");
}

std::vector<FieldSpec> MapSchema::fields_of(const Draft& draft, const Address& address) const {
    using enum FieldSpec::Type;
    const Record& record = draft.at(address);
    const Kind& kind = record.kind();
    std::vector<FieldSpec> fields = Schema::fields_of(draft, address);
    for (FieldSpec& field : fields) {
        field.is_read_only = field.is_read_only || kind.has_cells || field.name == holder_field ||
                             (field.name == name_field && kind.roles.type != name_field);
        field.is_optional = !field.is_read_only && field.name != kind.key && field.name != name_field;
        if (field.name == name_field) field.label = "kind";
    }

    constexpr double most_cells = limits::cell_coordinate / 2.0;
    constexpr double most_pixels = most_cells * tile_side;
    if (kind.part == Part::object || kind.part == Part::point)
        require_numbers(fields, {"x", "y"}, real, -most_pixels, most_pixels);
    if (&kind == &kinds::map) {
        describe_map(fields, record);
    } else if (&kind == &kinds::room) {
        std::erase_if(fields, [](const FieldSpec& field) { return field.name.contains('/'); });
        if (!find_field(fields, "name")) fields.push_back({.name = "name"});
        add_known_fields(fields, room_words);
        require_numbers(fields, {"x", "y"}, whole, -most_pixels, most_pixels);
        require_numbers(fields, {"width", "height"}, whole, tile_side, most_pixels);
    } else if (&kind == &kinds::filler) {
        require_numbers(fields, {"x", "y"}, whole, -most_cells, most_cells);
        require_numbers(fields, {"w", "h"}, whole, 1, most_cells);
    } else if (has_entity_id(kind)) {
        describe_object(fields, record);
    } else if (is_decal(kind)) {
        add_known_fields(fields, decal_words);
        for (const char* name : {"texture", "scaleX", "scaleY"}) find_field(fields, name)->is_optional = false;
        find_field(fields, "rotation")->inherited = 0;
    } else if (is_styleground(kind)) {
        add_known_fields(fields, styleground_words);
        if (const std::string_view name = record.text(name_field); name == "parallax" || name == "apply")
            add_known_fields(fields, parallax_words);
    }
    return fields;
}

std::optional<FieldSpec> MapSchema::new_field(const Draft& draft, const Address& address,
                                              const Property& wanted) const {
    using enum FieldSpec::Type;
    const Kind& kind = draft.at(address).kind();
    // What a helper's code reads cannot be known. Elsewhere a new name is more likely a slip, unless it has a type.
    const bool is_open = has_entity_id(kind) || is_styleground(kind) || &kind == &kinds::element;
    if (kind.has_cells || wanted.name.starts_with('_') || wanted.name == kind.key || wanted.name.contains('/') ||
        (!is_open && wanted.type.empty()))
        return std::nullopt;
    FieldSpec field = FieldSpec::like({&kind == &kinds::map ? "meta/" + wanted.name : wanted.name, wanted.value});
    field.is_optional = true;
    if (wanted.type.empty()) return field.type == tree || field.type == color ? std::nullopt : std::optional(field);
    for (const auto& [name, type] : {std::pair{"string", text}, {"int", whole}, {"float", real}, {"bool", flag}})
        if (wanted.type == name) {
            field.type = type;
            return field;
        }
    refuse("unknown-type", {}, fmt::format(R"(a Celeste attribute cannot be of type "{}")", wanted.type),
           "The types are: string, int, float, bool.");
}

bool MapSchema::assign_shorthand(Draft& draft, const Address& address, std::string_view key,
                                 std::string_view text) const {
    const Record record = draft.at(address);
    if (!std::ranges::contains(shorthands(record), key)) return false;
    if (key == "nodes")
        for (const Record& old : record.children()) draft.remove(address / old);
    if (trim(text).empty()) return true;
    for (const std::string_view pair : split(text, ';')) {
        const std::optional<Vec2> position = parse_pair<Vec2, double>(pair, ',');
        if (!position || std::max(std::abs(position->x), std::abs(position->y)) > limits::pixel_coordinate)
            refuse("bad-value", {}, fmt::format(R"("{}" is not the place of a node)", pair),
                   "Write X,Y in the room's pixels, with ; between several.");
        draft.insert(address, node_at(*position));
    }
    return true;
}

std::vector<std::string> MapSchema::shorthands(const Record& record) const {
    if (!has_entity_id(record.kind())) return {};
    return {"node", "nodes"};
}

std::string MapSchema::spell(const Record& record, std::uint32_t number) const {
    if (&record.kind() == &kinds::scenery) return std::to_string(std::int64_t{number} - 1);
    return number == 0 ? "0" : to_utf8(number);
}

}  // namespace tw::celeste
