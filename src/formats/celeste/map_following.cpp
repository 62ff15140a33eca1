// What follows from a change to a map: rooms keep to the grid of tiles, and whatever names a room keeps naming it.
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "backdrops.hpp"
#include "entity_kinds.hpp"
#include "map_schema.hpp"

namespace tw::celeste {

namespace {

/// The game's own attributes that list entities, each as `room:id`.
constexpr std::string_view entity_lists = "conditionID strawberries keys";

/// A room's name before and after; `after` is empty if it is gone.
struct Renaming {
    std::string before;
    std::string after;
};

/// Each item of a list is a room's name, or one with `:` and an entity's id.
std::string with_room_renamed(std::string_view list, const Renaming& renaming) {
    std::vector<std::string> items;
    for (const std::string_view item : split(list, ',')) {
        if (item.substr(0, item.find(':')) != renaming.before)
            items.emplace_back(item);
        else if (!renaming.after.empty())
            items.push_back(renaming.after + std::string(item.substr(renaming.before.size())));
    }
    return fmt::to_string(fmt::join(items, ","));
}

void append_to_list(Draft& draft, const Address& address, std::string_view key, const std::string& name) {
    const std::string_view list = draft.at(address).text(key);
    draft.set(address, key, list.empty() ? name : fmt::format("{},{}", list, name));
}

/// A pattern such as `a-*` may fit only one of the two names.
void follow_in_styleground(Draft& draft, const Address& address, const Renaming& renaming) {
    const Record old = draft.at(address);
    for (const char* key : {"only", "exclude"})
        if (old[key].get<std::string>()) draft.set(address, key, with_room_renamed(old.text(key), renaming));
    if (renaming.after.empty()) return;
    const auto fitted = [&](const char* key) { return lists_room(old.text(key), renaming.before); };
    const auto fits = [&](const char* key) { return lists_room(draft.at(address).text(key), renaming.after); };
    for (const char* key : {"only", "exclude"})
        if (fitted(key) && !fits(key)) append_to_list(draft, address, key, renaming.after);
    if (!fitted("only") && fits("only") && !fits("exclude"))
        append_to_list(draft, address, "exclude", renaming.after);
    else if (!fitted("exclude") && fits("exclude") && (fitted("only") || !old.field("only")))
        draft.note({Severity::warning,
                    "not-followed",
                    {},
                    fmt::format(R"({} excludes "{}", which now hides it in {})", title_of(old), old.text("exclude"),
                                renaming.after)});
}

void follow_in_object(Draft& draft, const Address& address, const Record& object, const Renaming& renaming) {
    for (const Property& field : object.fields()) {
        const auto* list = field.value.get<std::string>();
        if (!list || !list->contains(renaming.before) || with_room_renamed(*list, renaming) == *list) continue;
        const bool is_stock = helper_of(object.text(name_field)).empty();
        if (is_stock && !renaming.after.empty() && (names_include(entity_lists, field.name) || field.name == "Level")) {
            draft.set(address, field.name, with_room_renamed(*list, renaming));
            continue;
        }
        // Only a helper's code knows what its attributes mean, and a room may well be called "3" or "red".
        const std::string key = fold_case(field.name);
        if (key.contains("room") || key.contains("level") || list->contains(renaming.before + ':'))
            draft.note({Severity::warning,
                        "not-followed",
                        {.room = address.steps.front().key},
                        fmt::format(R"(the {} of {} still names the room "{}")", field.name, title_of(object),
                                    renaming.before)});
    }
}

void follow_room_name(Draft& draft, const Address& root, const Renaming& renaming) {
    const Record map = draft.at(root);
    // Of two rooms with one name, the other now has it to itself.
    if (renaming.before.empty() || rooms_called(map, renaming.before) > 0) return;

    if (short_room_name(map.text(start_field)) == renaming.before) {
        draft.set(root, start_field, renaming.after);
        if (renaming.after.empty())
            draft.note(
                {Severity::warning, "not-followed", {}, "the map started in this room, so it has no StartLevel now"});
    }
    walk(map, root, [&](const Record& record, const Address& address) {
        if (is_styleground(record.kind())) follow_in_styleground(draft, address, renaming);
        if (has_entity_id(record.kind()) || &record.kind() == &kinds::element)
            follow_in_object(draft, address, record, renaming);
        return record.kind().part != Part::object;
    });
}

/// Only a merge gives an entity another id, and only those that a save remembers are listed.
void follow_entity_id(Draft& draft, const Address& entity, const Value& before) {
    if (!names_include("strawberry goldenBerry key dashBlock", draft.at(entity).text(name_field))) return;
    const std::string_view room = short_room_name(draft.at(entity.parent()).text("name"));
    const std::string old_item = fmt::format("{}:{}", room, spelled(before));
    const std::string new_item = fmt::format("{}:{}", room, spelled(draft.at(entity)["id"]));
    const Record map = draft.at(entity.root());
    walk(map, entity.root(), [&](const Record& record, const Address& address) {
        for (const Property& field : record.fields()) {
            if (!field.value.get<std::string>() || !names_include(entity_lists, field.name)) continue;
            std::vector<std::string_view> items = split(record.text(field.name), ',');
            std::ranges::replace(items, old_item, new_item);
            draft.set(address, field.name, fmt::to_string(fmt::join(items, ",")));
        }
        return record.kind().part != Part::object;
    });
}

/// The rooms that a side has renamed.
std::vector<Renaming> renamings(const Record& base, const Record& side) {
    const auto is_kept = [&](const Record& room) {
        return &room.kind() != &kinds::room || side.child(kinds::room, room.key());
    };
    std::vector<Renaming> found;
    if (std::ranges::all_of(base.children(), is_kept)) return found;
    const Revision revision = pair_by_key(base, side);
    for (const Revision& room : revision.children)
        if (room.before && room.after && !is_kept(*room.before))
            found.emplace_back(std::string(short_room_name(room.before->text("name"))),
                               std::string(short_room_name(room.after->text("name"))));
    return found;
}

void group_by_kind(Draft& draft, const Address& parent) {
    const Record old = draft.at(parent);
    const auto rank = [&](const Record& child) { return rank_in(old, child.kind()); };
    if (std::ranges::is_sorted(old.children(), {}, rank)) return;
    std::vector<Record> sorted(std::from_range, old.children());
    std::ranges::stable_sort(sorted, {}, rank);
    for (std::size_t index = 0; index < sorted.size(); ++index) draft.reorder(parent / sorted[index], index);
}

void crop_planes(Draft& draft, const Address& room, CellRect keep) {
    for (const RoomPlane& plane : room_planes) draft.crop(room / *draft.at(room).child(*plane.kind, plane.name), keep);
}

}  // namespace

void MapSchema::follow(Draft& draft, const Change& change) const {
    if (const auto* removal = std::get_if<Change::Remove>(&change.what);
        removal && &removal->record.kind() == &kinds::room)
        follow_room_name(draft, change.address.root(), {std::string(short_room_name(removal->record.text("name")))});
    const auto* set = std::get_if<Change::SetField>(&change.what);
    if (!set || !set->after) return;
    const Address address = change.address_after();
    const Kind& kind = draft.at(address).kind();
    const std::string& name = set->name();
    const Value& value = set->after->value;
    if (name != kind.key) draft.set(address, name, as_stored(value));
    if (name == kind.roles.type && spelled(value).empty())
        refuse("bad-value", {}, fmt::format("a {} needs a type", kind.name));

    if (&kind == &kinds::entity && name == kind.key && set->before)
        follow_entity_id(draft, address, set->before->value);
    if (has_entity_id(kind) && !set->before)
        if (const auto stock = new_stock_object(kind, draft.at(address).text(name_field), {});
            stock && !stock->field(name))
            draft.note({Severity::note,
                        "unknown-field",
                        {},
                        fmt::format("{} is not among the usual attributes of a {}", name, stock->text(name_field))});
    if (&kind != &kinds::room) return;

    if (name == "name") {
        const std::string text = spelled(value);
        if (short_room_name(text).empty() || text.find_first_of(",*") != std::string::npos)
            refuse("bad-value", {}, fmt::format(R"(a room cannot be called "{}")", text),
                   "Lists of rooms give a meaning to commas and stars.");
        if (rooms_called(draft.at(address.root()), text) > 1)
            refuse("bad-value", {}, fmt::format(R"(there is already a room "{}")", short_room_name(text)));
        follow_room_name(draft, address.root(),
                         {std::string(short_room_name(set->before ? spelled(set->before->value) : "")),
                          std::string(short_room_name(text))});
    } else if (names_include("x y width height", name)) {
        // The screen is 180 pixels high.
        if (const double number = value.number().value_or(0);
            std::fmod(number, tile_side) != 0 && !(name == "height" && number == 180))
            refuse("bad-value", {},
                   fmt::format("the {} of a room must be a multiple of {} pixels, not {}", name, tile_side, number));
        if (name == "width" || name == "height")
            crop_planes(draft, address, CellRect::at({}, *size_of(draft.at(address))));
    }
}

std::optional<Size> MapSchema::size_of(const Record& record) const {
    if (&record.kind() != &kinds::room) return std::nullopt;
    return Size{ceil_div(floor_to_int(record.number("width")), tile_side),
                ceil_div(floor_to_int(record.number("height")), tile_side)};
}

void MapSchema::resize(Draft& draft, const Address& address, CellRect keep) const {
    const Record room = draft.at(address);
    const std::optional<Size> size = size_of(room);
    if (!size) refuse("cannot-resize", {}, "only a room can be resized");
    const auto shift = [&](const Address& moved, const Record& record, Cell cells) {
        if (cells.x != 0) draft.set(moved, "x", as_stored(record.number("x") + cells.x * tile_side));
        if (cells.y != 0) draft.set(moved, "y", as_stored(record.number("y") + cells.y * tile_side));
    };
    shift(address, room, keep.origin());
    if (keep.width != size->width) draft.set(address, "width", keep.width * tile_side);
    if (keep.height != size->height) draft.set(address, "height", keep.height * tile_side);
    crop_planes(draft, address, keep);
    walk(room, address, [&](const Record& record, const Address& inner) {
        if (record.kind().part == Part::object || record.kind().part == Part::point)
            shift(inner, record, -keep.origin());
        return true;
    });
}

void MapSchema::mend(Draft& merged, const Record& base, const Record& ours, const Record& theirs) const {
    // One side may have named a room that the other has renamed.
    for (const Record* side : {&ours, &theirs})
        for (const Renaming& renaming : renamings(base, *side))
            if (rooms_called(merged.at({}), renaming.after) > 0) follow_room_name(merged, {}, renaming);
    group_by_kind(merged, {});
    const Record root = merged.at({});
    for (const Record& room : root.children()) group_by_kind(merged, Address{} / room);
}

}  // namespace tw::celeste
